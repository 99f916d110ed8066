"""An emitter layer in one playing of its clip: when it emits, how keys change it, and when it arrives."""

import zlib
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, Protocol

from studio.base.time import NEVER, SECOND, Ticks, frame_at, frame_start, from_ms
from studio.particles.changes import Change
from studio.particles.preset import Preset, longest_life_ms
from studio.project.clips.properties import EMITTER_SETTING, PROPERTIES, WITHOUT_A_FIELD
from studio.timeline.clips.clock import Clock
from studio.timeline.clips.curves import Curve

_PAST_ROUNDING = 1000
"""Ticks after a key, by when it has surely come."""
_FIRST_HORIZON = 512
"""Keys are read for this many steps at first, and then twice as many, since a clip may have no end."""
LONGEST_FLIGHT = 60 * SECOND
"""Arrivals are counted for this long from an emitter's start."""


class Keyed(Protocol):
    clock: Clock
    length: Ticks
    seed: int

    @property
    def curves(self) -> dict[str, dict[str, dict[str, Curve]]]: ...
    def value(self, layer: str, name: str, time: Ticks) -> Any: ...
    def after_mark(self, mark: str, ms: float) -> list[Ticks]: ...


class Emission(NamedTuple):
    """A stretch of emitting, which is a fresh emitter."""

    seed: int
    start: Ticks
    stop: Ticks
    stop_step: int | None


class EmitterLayer:
    def __init__(self, run: Keyed, name: str, preset: Preset, rate: int, pace: int) -> None:
        """`pace` multiplies its time scale."""
        self.preset, self.rate = preset, rate
        self._run, self._name, self._pace = run, name, pace
        keyed = [key for key in run.curves.get(name, ()) if key.startswith(EMITTER_SETTING)]
        self._keyed = sorted({*keyed, EMITTER_SETTING + "timeScale"} if pace != 1 else keyed)
        self._changes: dict[tuple[Emission, int], tuple[Change, ...]] = {}

    @cached_property
    def emissions(self) -> list[Emission]:
        run, moments = self._run, {0, self._run.length}
        for mark, curve in run.curves.get(self._name, {}).get("emitting", {}).items():
            for ms in curve.times:
                moments.update(run.after_mark(mark, ms) if mark else run.clock.comings(ms))
        stretches: list[tuple[Ticks, Ticks]] = []
        for start, end in pairwise(sorted(time for time in moments if time <= run.length)):
            if run.value(self._name, "emitting", min(start + _PAST_ROUNDING, (start + end) // 2)):
                joined = stretches.pop()[0] if stretches and stretches[-1][1] == start else start
                stretches.append((joined, end))
        return [
            Emission(
                zlib.crc32(f"{run.seed}|{self._name}|{number}".encode()),
                start,
                stop,
                None if stop >= NEVER else frame_at(stop - start, self.rate),
            )
            for number, (start, stop) in enumerate(stretches)
        ]

    @cached_property
    def coasting(self) -> Ticks:
        """How long a particle may outlive a stop."""
        stretch = 1.0
        for key, longest in (("lifespan", max), ("timeScale", min)):
            name = EMITTER_SETTING + key
            if curves := self._run.curves.get(self._name, {}).get(name):
                limit = longest(PROPERTIES[name].limits)
                # An ease can overshoot its keys, and tracks on marks multiply.
                is_plain = [*curves] == [""] and not curves[""].track.shake
                most = longest(1, *curves[""].values) if is_plain else limit
                stretch *= 2 * (max(most, 1) if longest is max else 1 / max(most, limit))
        return from_ms(longest_life_ms(self.preset, self.rate) * stretch)

    def horizon(self, emission: Emission, step: int) -> int:
        """How many steps to work out in order to show this one. It seldom changes."""
        end = min(emission.stop + self.coasting, self._run.length)
        return min(max(_FIRST_HORIZON, 1 << step.bit_length()), frame_at(end - emission.start, self.rate) + 1)

    def times(self, emission: Emission, steps: int) -> Iterator[tuple[int, Ticks]]:
        return ((step, emission.start + frame_start(step, self.rate)) for step in range(steps))

    def changes(self, emission: Emission, steps: int) -> tuple[Change, ...]:
        if (emission, steps) not in self._changes:
            self._changes[emission, steps] = tuple(self._read(emission, steps, self._keyed))
        return self._changes[emission, steps]

    def _read(self, emission: Emission, steps: int, names: Iterable[str]) -> Iterator[Change]:
        latest = {name: WITHOUT_A_FIELD[name] for name in names}
        for step, time in self.times(emission, steps if latest else 0):
            for name, before in latest.items():
                (low, high), key = PROPERTIES[name].limits, name.removeprefix(EMITTER_SETTING)
                value = min(max(self._run.value(self._name, name, time), low), high)
                latest[name] = value = value * self._pace if key == "timeScale" else value
                if value != before:
                    yield Change(step, key, value)

    @cached_property
    def arrivals(self) -> list[Ticks]:
        """When each particle's life ends, in order, for those that the clip lasts for."""
        from studio.particles.arrivals import TIMING_KEYS, arrived_counts

        names = [name for name in self._keyed if name.removeprefix(EMITTER_SETTING) in TIMING_KEYS]
        arrivals: list[Ticks] = []
        for emission in self.emissions:
            end = min(emission.stop + self.coasting, self._run.length, emission.start + LONGEST_FLIGHT)
            if emission.start > self.emissions[0].start + LONGEST_FLIGHT:
                break
            steps = frame_at(end - emission.start, self.rate)
            changes = tuple(self._read(emission, steps + 1, names))
            counts = arrived_counts(self.preset, emission.seed, self.rate, emission.stop_step, changes, steps)
            for (_, time), (before, now) in zip(
                self.times(emission, len(counts)), pairwise([0, *counts]), strict=True
            ):
                arrivals += [time] * (now - before)
        return sorted(arrivals)

    def arrived(self, time: Ticks) -> float:
        """The share that has."""
        return bisect_right(self.arrivals, time) / len(self.arrivals) if self.arrivals else 1
