"""The two ways for symbols to leave and arrive: on reels that spin, or by dropping."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from studio.base.time import Ticks
from studio.flow.parts.reels.cabinet import Cabinet
from studio.flow.parts.reels.reel_motion import LIFTING_SHARE, landing, starting, turning
from studio.flow.parts.reels.symbols import Moment
from studio.project.flow.parts.reels import Motion
from studio.rounds.slot import Symbol
from studio.timeline.motion import eased, hump, progress
from studio.timeline.nodes import Node

ROW_LAG = 0.3
"""The part of a fall by which a reel's top symbol follows its bottom one."""


class Column(NamedTuple):
    """A reel, or some of its rows, in one frame."""

    cabinet: Cabinet
    at: Moment
    reel: int
    rows: range
    strip: Sequence[Symbol]
    passing: Ticks
    """How long a symbol takes to cross the window at full speed."""
    speed: float
    """In rows a tick."""


class Spin:
    passes = 1
    """How many times as long as a symbol's pass at full speed it takes to arrive."""

    def __init__(self, motion: Motion) -> None:
        self.motion = motion

    def leaving(self, column: Column, age: Ticks, wind_up: Ticks) -> Iterator[Node]:
        cabinet, at, reel, rows, strip, _, speed = column
        return turning(cabinet, at, reel, starting(age, wind_up, speed, self.motion), strip, rows)

    def between(self, column: Column, age: Ticks) -> Iterator[Node]:
        """Once the old symbols have gone, and before the new ones come."""
        return self.leaving(column, age, 0)

    def arriving(self, column: Column, elapsed: Ticks, slow_down: Ticks, bounce: Ticks) -> Iterator[Node]:
        """Around a landing at `elapsed` 0."""
        cabinet, at, reel, rows, strip, _, speed = column
        return turning(
            cabinet, at, reel, landing(elapsed, speed, slow_down, bounce, self.motion), strip, rows
        )


class Drop(Spin):
    passes = 2  # From rest, and at full speed only in the end.

    def leaving(self, column: Column, age: Ticks, wind_up: Ticks) -> Iterator[Node]:
        lifting = round(wind_up * LIFTING_SHARE)
        lift = self.motion.lift * progress(age, lifting, self.motion.lift_ease)
        parts = self._fallen(column, (age - lifting) / self._fall(column))
        return _dropped(column, [(len(column.rows) + lift) * part - lift for part in parts])

    def between(self, column: Column, age: Ticks) -> Iterator[Node]:
        return iter(())

    def arriving(self, column: Column, elapsed: Ticks, slow_down: Ticks, bounce: Ticks) -> Iterator[Node]:
        count = len(column.rows)
        if elapsed >= 0:
            hop = self.motion.bounce * hump(progress(elapsed, bounce, self.motion.bounce_ease))
            return _dropped(column, [-hop * (count - row) / count for row in range(count)])
        parts = self._fallen(column, 1 + elapsed / max(self._fall(column), slow_down))
        return _dropped(column, [count * (part - 1) for part in parts])

    def _fall(self, column: Column) -> Ticks:
        return self.passes * max(column.passing, 1)

    def _fallen(self, column: Column, part: float) -> list[float]:
        """For each row. The bottom one leads."""
        last = len(column.rows) - 1
        lag = ROW_LAG if last else 0
        lags = (lag * (last - row) / max(last, 1) for row in range(last + 1))
        return [eased((part - each) / (1 - lag), self.motion.drop_ease) for each in lags]


def _dropped(column: Column, drops: Sequence[float]) -> Iterator[Node]:
    cabinet, at, reel, rows, *_ = column
    window = cabinet.grid.window(reel, rows)
    for row, drop in zip(rows, drops, strict=True):
        if rows.start - 1 < row + drop < rows.stop:
            yield from cabinet.symbol(at, (reel, row), drop=drop, window=window if drop else None)


def style_of(motion: Motion) -> Spin:
    return (Drop if motion.style == "drop_in" else Spin)(motion)
