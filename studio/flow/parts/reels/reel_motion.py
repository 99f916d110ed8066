"""How a reel, or one cell of it, turns and lands. Distances are in rows, downwards."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from studio.base.time import Ticks
from studio.flow.parts.reels.cabinet import Cabinet
from studio.flow.parts.reels.symbols import Moment
from studio.project.flow.parts.reels import Motion
from studio.project.symbols import State
from studio.rounds.slot import Symbol
from studio.timeline.motion import hump, progress
from studio.timeline.nodes import Node

LIFTING_SHARE = 0.55
"""The part of the wind-up in which the reel rises."""


class Turn(NamedTuple):
    """How far the cabinet's symbols are from their places, with the strip running on above and below."""

    rows: float
    blurred: bool = False


def starting(elapsed: Ticks, wind_up: Ticks, speed: float, motion: Motion) -> Turn:
    """Lift, gather speed, then run. `speed` is in rows a tick."""
    lifting = round(wind_up * LIFTING_SHARE)
    if elapsed < lifting:
        return Turn(-motion.lift * progress(elapsed, lifting, motion.lift_ease))
    gathering, since = wind_up - lifting, elapsed - lifting
    run = since * since / (2 * gathering) if since < gathering else since - gathering / 2
    return Turn(speed * run - motion.lift, blurred=since > gathering / 2)


def landing(elapsed: Ticks, speed: float, slow_down: Ticks, bounce: Ticks, motion: Motion) -> Turn:
    """Around a landing at `elapsed` 0. Before it, the reel brakes evenly for `slow_down`."""
    if elapsed >= 0:
        overshoot = motion.bounce * hump(progress(elapsed, bounce, motion.bounce_ease))
        return Turn(overshoot * (0.4 if slow_down else 1))
    left = -elapsed
    to_go = left * left / (2 * slow_down) if left < slow_down else left - slow_down / 2
    return Turn(-speed * to_go, blurred=left > slow_down / 2)


@cache
def _plain(name: str) -> Symbol:
    return Symbol(name=name)


def fillers(cabinet: Cabinet) -> Callable[[], list[Sequence[Symbol]]]:
    """Each reel's, made when first drawn: most shots of a layout never are."""
    made: list[Sequence[Symbol]] = []

    def strips() -> list[Sequence[Symbol]]:
        made[:] = made or [filler(cabinet, reel) for reel in range(len(cabinet.board))]
        return made

    return strips


def filler(cabinet: Cabinet, reel: int) -> Sequence[Symbol]:
    """What passes by as a reel spins: its strip, or else the board's own ordinary symbols."""
    if reel < len(cabinet.strips) and cabinet.strips[reel]:
        return [_plain(name) for name in cabinet.strips[reel]]
    names = sorted({each.name for column in cabinet.board for each in column if each == _plain(each.name)})
    return [_plain(name) for name in names or [cabinet.board[0][0].name]]


def turning(
    cabinet: Cabinet, at: Moment, reel: int, turn: Turn, strip: Sequence[Symbol], rows: range
) -> Iterator[Node]:
    """A reel's symbols, or those of some of its rows, seen through their window."""
    if turn.rows == 0:
        for row in rows:
            yield from cabinet.symbol(at, (reel, row))
        return
    state: State = "spin" if turn.blurred else "idle"
    window, first = cabinet.grid.window(reel, rows), math.floor(rows.start - turn.rows)
    for place, row in enumerate(range(first, first + len(rows) + 1)):
        symbol = None if row in rows else strip[(row + 3 * reel + rows.start) % len(strip)]
        name = f"turning[{reel}][{rows.start + place}]{rows.start}"
        yield from cabinet.symbol(
            at, (reel, row), state, other=symbol, drop=turn.rows, name=name, window=window
        )
