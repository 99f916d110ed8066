"""The reels' phases: start, loop, stops in order, and anticipation with its resolve."""

import math
from collections.abc import Iterator, Mapping
from itertools import groupby

from studio.base.time import Ticks
from studio.flow.slot.anticipation import Suspense, suspense_of
from studio.flow.slot.cabinet import DIMMED, Cabinet
from studio.flow.slot.reel_motion import fillers, landing, starting, turning
from studio.rounds.slot import Cell, Spin
from studio.timeline.motion import between, hump, progress
from studio.timeline.nodes import Node
from studio.timeline.phases import Draw

WAITING_SWELL, RESOLVE_SWELL, SHAKE_DEGREES = 0.1, 0.25, 12


class Reels:
    """One spin of the reels, from the cabinet as it stood."""

    def __init__(self, cabinet: Cabinet) -> None:
        self._before, self._show = cabinet, cabinet.show
        self._began = self._show.now
        self._wind_up, self._stagger, self._pass = (
            self._show.duration(name, "spin_start") for name in ("wind_up_ms", "stagger_ms", "pass_ms")
        )

    def start(self) -> None:
        with self._show.phase("spin_start"):
            self._show.play(self._wind_up + self._stagger * (len(self._before.board) - 1), self.spinning())

    def spinning(self) -> Draw:
        cabinet, since = self._before, self._show.now - self._began
        strips = fillers(cabinet)

        def moving(elapsed: Ticks) -> Iterator[Node]:
            for reel, strip in enumerate(strips()):
                age = 0 if reel in cabinet.held_reels else since + elapsed - reel * self._stagger
                yield from turning(cabinet, reel, starting(age, self._wind_up, self._speed(cabinet)), strip)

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
        strips = fillers(cabinet)

        def moving(elapsed: Ticks) -> Iterator[Node]:
            beat = hump(progress(elapsed, length), 3)
            for reel, strip in enumerate(strips()):
                if reel < first or reel in cabinet.held_reels:
                    for cell in ((reel, row) for row in range(len(cabinet.board[reel]))):
                        if cell in waiting:
                            yield cabinet.glow(cell)
                            yield from cabinet.symbol(cell, scale=1 + WAITING_SWELL * beat)
                        else:
                            yield from cabinet.symbol(cell, alpha=2 * DIMMED if anticipating else 1)
                elif reel in times:
                    yield from turning(
                        cabinet, reel, landing(elapsed - times[reel], speed, slow_down, bounce), strip
                    )
                else:
                    # Well past the board's own symbols, so that none of them is seen early.
                    yield from turning(
                        cabinet, reel, starting(since + elapsed + 2 * self._pass, 0, speed), strip
                    )
            if anticipating:
                yield cabinet.reel_glow(first, between(0.75, 1, beat))

        show.mark("reel_land", *times.values())
        show.mark(
            "bonus_land",
            *(time for reel, time in times.items() if any(each == reel for each, _ in suspense.symbols)),
        )
        show.play(length, cabinet.drawing(moving))


def _resolve(cabinet: Cabinet, suspense: Suspense) -> None:
    setting = cabinet.rules.anticipation
    style = setting.win_resolve if suspense.lands else setting.miss_resolve
    if style != "none":
        with cabinet.show.phase("anticipation_win" if suspense.lands else "anticipation_miss"):
            cabinet.play(lambda part: react(cabinet, suspense.symbols, style, part))


def react(
    cabinet: Cabinet, cells: tuple[Cell, ...], style: str, part: float, beats: int = 1
) -> Iterator[Node]:
    """The whole board, with `cells` pulsing, shaking or dimming, and back at rest by the end."""
    strength = hump(part, beats)
    # Locked prizes lie on a glow that would show through them.
    faded = 1 if style == "dim" or cabinet.locked else between(1, DIMMED, min(hump(part) * 4, 1))
    yield from cabinet.symbols(without=cells, alpha=faded)
    for cell in dict.fromkeys(cells):
        if style == "dim":
            yield from cabinet.symbol(cell, alpha=between(1, DIMMED, strength))
            continue
        yield cabinet.glow(cell, min(hump(part) * 4, 1))
        if style == "shake":
            yield from cabinet.symbol(cell, angle=SHAKE_DEGREES * strength * math.sin(part * 8 * math.pi))
        else:
            yield from cabinet.symbol(cell, scale=1 + RESOLVE_SWELL * strength)
