"""The one master clock. The picture and the sound both follow it, and neither can slow it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeAlias

from studio.base.time import NEVER, SECOND, Ticks

LoopRange: TypeAlias = tuple[Ticks, Ticks]

MIN_SPEED = 0.1
MAX_SPEED = 4.0


def real_time() -> Ticks:
    # Before Python 3.13, `monotonic` moves in steps of 16 ms on Windows. This is monotonic too.
    return time.perf_counter_ns() * SECOND // 10**9


@dataclass(frozen=True)
class Course:
    """Where the playhead goes from `origin`, which it left at the real time `since`, if it is left alone."""

    origin: Ticks
    since: Ticks
    playing: bool = False
    speed: float = 1.0
    loop: LoopRange | None = None
    bounds: LoopRange = (0, NEVER)

    def at(self, elapsed: Ticks) -> Ticks:
        """The playhead after `elapsed` real time."""
        position = self.origin
        if self.playing:
            position += round(elapsed * self.speed)
            if loop := self._loop_in_bounds():
                first, end = loop
                # From the near side the playhead runs into the loop; from the far side it starts it afresh.
                if self.speed > 0 and position >= end:
                    position = first + (position - max(end, self.origin)) % (end - first)
                elif self.speed < 0 and position < first:
                    position = first + (position - min(first, self.origin)) % (end - first)
        return min(max(position, self.bounds[0]), self.bounds[1])

    @property
    def end(self) -> Ticks:
        """Where playing forwards wraps or stops."""
        return (self._loop_in_bounds() or self.bounds)[1]

    def _loop_in_bounds(self) -> LoopRange | None:
        if self.loop is None:
            return None
        first, end = max(self.loop[0], self.bounds[0]), min(self.loop[1], self.bounds[1])
        return (first, end) if first < end else None


class Clock:
    """Starts paused at 0. At a bound it waits there, still `playing`, and goes on if the bound moves."""

    def __init__(self, source: Callable[[], Ticks] = real_time) -> None:
        self._source = source
        self.course = Course(origin=0, since=source())

    def now(self) -> Ticks:
        return self.course.at(self.elapsed())

    def elapsed(self) -> Ticks:
        """Real time since the present course began."""
        return self._source() - self.course.since

    def play(self) -> None:
        if not self.playing:
            self.course = replace(self._from_here(), playing=True)

    def pause(self) -> None:
        self.course = replace(self._from_here(), playing=False)

    def seek(self, time: Ticks) -> None:
        first, last = self.bounds
        self.course = replace(self.course, origin=min(max(time, first), last), since=self._source())

    @property
    def playing(self) -> bool:
        return self.course.playing

    @property
    def speed(self) -> float:
        """Negative is backwards. Its size is kept between `MIN_SPEED` and `MAX_SPEED`."""
        return self.course.speed

    @speed.setter
    def speed(self, speed: float) -> None:
        size = min(max(abs(speed), MIN_SPEED), MAX_SPEED)
        if (speed := -size if speed < 0 else size) != self.speed:
            self.course = replace(self._from_here(), speed=speed)

    @property
    def loop(self) -> LoopRange | None:
        """Its end is exclusive. It holds the playhead only while playing."""
        return self.course.loop

    @loop.setter
    def loop(self, loop: LoopRange | None) -> None:
        self._amend(replace(self.course, loop=loop))

    @property
    def bounds(self) -> LoopRange:
        return self.course.bounds

    @bounds.setter
    def bounds(self, bounds: LoopRange) -> None:
        self._amend(replace(self.course, bounds=bounds))

    def _from_here(self) -> Course:
        since = self._source()
        return replace(self.course, origin=self.course.at(since - self.course.since), since=since)

    def _amend(self, amended: Course) -> None:
        """Change the road ahead. The course, and so the sound, restarts only to avoid a jump."""
        here = self._from_here()
        if amended.at(here.since - amended.since) != here.origin:
            amended = replace(amended, origin=here.origin, since=here.since)
        first, last = amended.bounds
        if not first <= here.origin <= last:
            amended = replace(amended, origin=min(max(here.origin, first), last), since=here.since)
        self.course = amended
