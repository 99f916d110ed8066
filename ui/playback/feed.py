"""Chooses the samples that keep a device, which has a crystal of its own, in step with the clock."""

from collections import deque
from collections.abc import Callable
from statistics import median_low
from typing import TypeAlias

from studio.audio.samples import SAMPLE, SAMPLE_RATE, Samples, sample_step, silence
from studio.base.time import Ticks
from ui.playback.clock import Clock

Source: TypeAlias = Callable[[Ticks, int, float], Samples]
"""`(start, count, speed)` to samples."""

_MS = SAMPLE_RATE // 1000
_LATEST_START = 150 * _MS
"""Up to this late, a course is still played from its very first sample."""
_STALL = 40 * _MS
"""A sudden lag of this much is a stall, and is dropped at once."""
_AUDIBLE = 30 * _MS
"""A steady error of this much is put right even in the middle of a sound."""
_SLIGHT = 4 * _MS
"""A steady error of this much is put right in the next silence, where nobody can hear it."""
_READINGS = 24
"""A device reports its buffer in coarse steps, so an error is steady only as the median of this many."""


class Feed:
    """The sound of the clock's present course, block after block."""

    def __init__(self, clock: Clock, source: Source) -> None:
        self._clock = clock
        self._source = source
        self.since = clock.course.since
        elapsed = clock.elapsed() // SAMPLE
        self._next = 0 if elapsed <= _LATEST_START else elapsed
        self._wait = 0
        self._lags: deque[int] = deque(maxlen=_READINGS)
        self._last_lag = elapsed - self._next

    def horizon(self) -> Ticks:
        """The time of the next sample to be taken, or the playhead's if that has passed it."""
        return self._clock.course.at(max(self._next * SAMPLE, self._clock.elapsed()))

    def take(self, count: int, queued: int) -> Samples:
        """The next `count` samples, for a device that has `queued` to play before them."""
        lag = self._clock.elapsed() // SAMPLE + queued + self._wait - self._next
        self._lags.append(lag)
        if lag - self._last_lag > _STALL:
            self._correct(lag)
        else:
            self._last_lag = lag
        steady = median_low(self._lags) if len(self._lags) == _READINGS else 0
        if abs(steady) > _AUDIBLE or (abs(steady) > _SLIGHT and self._silent_around(abs(steady))):
            self._correct(steady)
        waited = min(self._wait, count)
        block = silence(count)
        block[waited:] = self._render(self._next, count - waited)
        self._wait -= waited
        self._next += count - waited
        return block

    def _correct(self, lag: int) -> None:
        """Late sound is dropped and early sound waits: nothing plays twice, so the horizon never retreats."""
        self._next += max(lag, 0)
        self._wait += max(-lag, 0)
        self._lags.clear()
        self._last_lag = 0

    def _silent_around(self, reach: int) -> bool:
        return not self._render(max(self._next - reach, 0), 2 * reach).any()

    def _render(self, first: int, count: int) -> Samples:
        course = self._clock.course
        block = silence(count)
        done = 0
        while done < count and (start := course.at((first + done) * SAMPLE)) < course.end:
            until_end = -((start - course.end) // sample_step(course.speed))
            length = min(count - done, until_end)
            block[done : done + length] = self._source(start, length, course.speed)
            done += length
        return block
