"""One spin of the reels: the start, the loop, stops in order, and anticipation."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from studio.base.time import Ticks
from studio.flow.parts.reels.anticipation import Suspense, suspense_of
from studio.flow.parts.reels.cabinet import Action, Cabinet
from studio.flow.parts.reels.reel_motion import fillers
from studio.flow.parts.reels.styles import Column, Spin
from studio.flow.parts.reels.symbols import Moment
from studio.flow.scene import Look
from studio.project.flow.parts.reels import Anticipation
from studio.project.symbols import State
from studio.rounds.slot import Board, Symbol
from studio.timeline.nodes import Node


class Spinning:
    def __init__(self, cabinet: Cabinet, style: Spin, wind_up: Ticks, stagger: Ticks, passing: Ticks) -> None:
        """From the cabinet as it stood."""
        self._before, self._show, self._style = cabinet, cabinet.show, style
        self._began, self._wind_up, self._stagger, self._pass = self._show.now, wind_up, stagger, passing
        self._landed: frozenset[int] = frozenset()
        self._is_aimed = False
        self.suspense = Suspense((), (), False)
        self.anticipated = False

    def start(self) -> None:
        before = self._before
        before.cast.settle()
        before.sound_spin()
        before.cast.scene.play(self._wind_up + self._stagger * (len(before.board) - 1))

    def aim(
        self, board: Board, setting: Anticipation, anticipates: bool, hint: Sequence[Any], free: bool
    ) -> None:
        found = suspense_of(board, hint, setting, free)
        self.suspense, self._is_aimed = found if anticipates else found._replace(reels=()), True

    def turning(self, cabinet: Cabinet) -> list[int]:
        """Until they are aimed, they count as turning even if all are held."""
        still = self._landed | cabinet.held_reels if self._is_aimed or self._landed else ()
        return [reel for reel in range(len(cabinet.board)) if reel not in still]

    def stops(self, cabinet: Cabinet) -> list[dict[str, Any]]:
        found: list[dict[str, Any]] = []
        for slow, group in groupby(self.turning(cabinet), self.suspense.reels.__contains__):
            found += [
                {"reels": reels, "slow": slow}
                for reels in ([[each] for each in group] if slow else [[*group]])
            ]
        return found

    def look(self, cabinet: Cabinet) -> Look:
        if self._landed:
            return cabinet.look(self._landing(cabinet, {}))
        before, since = self._before, self._show.now - self._began
        strips = fillers(before)

        def moving(at: Moment) -> Iterator[Node]:
            for reel, strip in enumerate(strips()):
                age = 0 if reel in before.held_reels else since + at.elapsed - reel * self._stagger
                yield from self._style.leaving(self._column(before, at, reel, strip), age, self._wind_up)

        return before.look(moving)

    def stop(self, cabinet: Cabinet, reels: Sequence[int], gap: Ticks, bounce: Ticks) -> None:
        """`cabinet` holds the board that they stop on."""
        first = self._pass * self._style.passes
        self._land(cabinet, {reel: first + turn * gap for turn, reel in enumerate(reels)}, bounce)

    def anticipate(self, cabinet: Cabinet, reel: int, wait: Ticks, slow_down: Ticks, bounce: Ticks) -> None:
        middle = cabinet.grid.reel_spot("symbols", reel)
        self._show.current.focus, self.anticipated = (middle.x, middle.y), True
        self._land(cabinet, {reel: wait}, bounce, slow_down, reel)

    def _column(self, cabinet: Cabinet, at: Moment, reel: int, strip: Sequence[Symbol]) -> Column:
        shape = cabinet.grid.shape
        return Column(
            cabinet, at, reel, range(shape[reel]), strip, self._pass, max(shape) / max(self._pass, 1)
        )

    def _land(
        self,
        cabinet: Cabinet,
        times: Mapping[int, Ticks],
        bounce: Ticks,
        slow_down: Ticks = 0,
        slow: int | None = None,
    ) -> None:
        show, bonus_reels = self._show, {reel for reel, _ in self.suspense.symbols}
        moving = self._landing(cabinet, times, bounce, slow_down, slow)
        show.mark("reel_land", *times.values())
        show.mark("bonus_land", *(time for reel, time in times.items() if reel in bonus_reels))
        cabinet.land(times)
        self._landed |= times.keys()
        cabinet.play(moving, max(times.values()) + bounce)

    def _landing(
        self,
        cabinet: Cabinet,
        times: Mapping[int, Ticks],
        bounce: Ticks = 0,
        slow_down: Ticks = 0,
        slow: int | None = None,
    ) -> Action:
        """Reels that have landed stand still, those in `times` land, and the others spin on."""
        since, landed, bonuses = self._show.now - self._began, self._landed, self.suspense.symbols
        strips = fillers(cabinet)

        def moving(at: Moment) -> Iterator[Node]:
            waiting = () if slow is None else [cell for cell in bonuses if cell[0] < slow]
            standing: State = "idle" if slow is None else "wait"
            for reel, strip in enumerate(strips()):
                column = self._column(cabinet, at, reel, strip)
                if reel in landed or reel in cabinet.held_reels:
                    for cell in ((reel, row) for row in range(len(cabinet.board[reel]))):
                        yield from cabinet.symbol(at, cell, "anticipate" if cell in waiting else standing)
                elif reel in times:
                    yield from self._style.arriving(column, at.elapsed - times[reel], slow_down, bounce)
                else:
                    # Well past the board's own symbols, so that none of them is seen early.
                    yield from self._style.between(column, since + at.elapsed + 2 * self._pass)
            if slow is not None:
                yield from cabinet.reel_clip(at, "reel_anticipate", slow)

        return moving
