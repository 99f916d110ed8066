"""The reels' phases: start, loop, stops in order, and anticipation with its resolve."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from studio.base.time import Ticks
from studio.flow.slot.anticipation import Suspense, suspense_of
from studio.flow.slot.cabinet import Cabinet
from studio.flow.slot.reel_motion import fillers, landing, starting, turning
from studio.flow.slot.symbols import Moment
from studio.project.branches import resolves
from studio.project.symbols import State
from studio.rounds.slot import Spin
from studio.timeline.nodes import Node
from studio.timeline.phases import Draw


class Reels:
    """One spin of the reels, from the cabinet as it stood."""

    def __init__(self, cabinet: Cabinet) -> None:
        self._before, self._show = cabinet, cabinet.show
        self._began = self._show.now
        self._wind_up, self._stagger, self._pass = (
            self._show.duration(name, "spin_start") for name in ("wind_up_ms", "stagger_ms", "pass_ms")
        )

    def start(self) -> None:
        self._before.cast.settle()
        with self._show.phase("spin_start"):
            self._before.sound_spin()
            self._show.play(self._wind_up + self._stagger * (len(self._before.board) - 1), self.spinning())

    def spinning(self) -> Draw:
        cabinet, since = self._before, self._show.now - self._began
        strips = fillers(cabinet)

        def moving(at: Moment) -> Iterator[Node]:
            for reel, strip in enumerate(strips()):
                age = 0 if reel in cabinet.held_reels else since + at.elapsed - reel * self._stagger
                yield from turning(
                    cabinet, at, reel, starting(age, self._wind_up, self._speed(cabinet)), strip
                )

        return cabinet.drawing(moving)

    def stop(self, cabinet: Cabinet, spin: Spin) -> None:
        """`cabinet` holds the board that they stop on."""
        suspense = suspense_of(spin, cabinet.rules, cabinet.in_feature)
        turning_reels = [reel for reel in range(len(cabinet.board)) if reel not in cabinet.held_reels]
        for anticipates, group in groupby(turning_reels, lambda reel: reel in suspense.reels):
            if anticipates:
                for reel in group:
                    self._anticipate(cabinet, reel, suspense)
            else:
                self._stop_in_order(cabinet, list(group), suspense)
        if suspense.reels:
            _resolve(cabinet, suspense)

    def _speed(self, cabinet: Cabinet) -> float:
        return max(cabinet.grid.shape) / max(self._pass, 1)

    def _stop_in_order(self, cabinet: Cabinet, reels: list[int], suspense: Suspense) -> None:
        with self._show.phase("reel_stop"):
            gap = self._show.duration("gap_ms")
            self._land(cabinet, {reel: self._pass + turn * gap for turn, reel in enumerate(reels)}, suspense)

    def _anticipate(self, cabinet: Cabinet, reel: int, suspense: Suspense) -> None:
        with self._show.phase("anticipation", reel, reel=reel) as phase:
            middle, wait = cabinet.grid.reel_spot("symbols", reel), self._show.duration("reel_ms")
            phase.focus = middle.x, middle.y
            self._land(cabinet, {reel: wait}, suspense, min(self._show.duration("slow_down_ms"), wait))

    def _land(
        self, cabinet: Cabinet, times: Mapping[int, Ticks], suspense: Suspense, slow_down: Ticks = 0
    ) -> None:
        """Reels before those in `times` stand still, and later ones spin on."""
        show, speed, since = self._show, self._speed(cabinet), self._show.now - self._began
        bounce, first = show.duration("bounce_ms"), min(times)
        length = max(times.values()) + bounce
        anticipating = first in suspense.reels
        waiting = [cell for cell in suspense.symbols if cell[0] < first and anticipating]
        standing: State = "wait" if anticipating else "idle"
        strips = fillers(cabinet)

        def moving(at: Moment) -> Iterator[Node]:
            for reel, strip in enumerate(strips()):
                if reel < first or reel in cabinet.held_reels:
                    for cell in ((reel, row) for row in range(len(cabinet.board[reel]))):
                        yield from cabinet.symbol(at, cell, "anticipate" if cell in waiting else standing)
                elif reel in times:
                    turn = landing(at.elapsed - times[reel], speed, slow_down, bounce)
                    yield from turning(cabinet, at, reel, turn, strip)
                else:
                    # Well past the board's own symbols, so that none of them is seen early.
                    turn = starting(since + at.elapsed + 2 * self._pass, 0, speed)
                    yield from turning(cabinet, at, reel, turn, strip)
            if anticipating:
                yield from cabinet.reel_clip(at, "reel_anticipate", first)

        show.mark("reel_land", *times.values())
        show.mark(
            "bonus_land",
            *(time for reel, time in times.items() if any(each == reel for each, _ in suspense.symbols)),
        )
        cabinet.land(times)
        cabinet.play(moving, length)


def _resolve(cabinet: Cabinet, suspense: Suspense) -> None:
    if suspense.lands and resolves(cabinet.show.project, "hit"):
        with cabinet.show.phase("anticipation_win"):
            cabinet.react(suspense.symbols, "hit")
    elif not suspense.lands and resolves(cabinet.show.project, "miss"):
        with cabinet.show.phase("anticipation_miss"):
            cabinet.react(suspense.symbols, "miss", "beside_miss")
