"""Between the time for which a clip has played, and the time of its keys."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, zip_longest

from studio.base.time import MS, NEVER, Ticks
from studio.project.clips.timing import Section

MOST_PASSES = 1000
"""Of a looping section, whose marks and sounds come in each."""


class Clock:
    def __init__(
        self, sections: Sequence[Section], lengths: Sequence[Ticks], waits: Sequence[Ticks] = ()
    ) -> None:
        """A section whose length is `NEVER` goes on for good. In its wait it loops on, or holds its end."""
        self._sections, self._lengths = sections, lengths
        spans = map(sum, zip_longest(lengths, waits, fillvalue=0))
        self.starts = [min(start, NEVER) for start in accumulate(spans, initial=0)]
        """Of each section, and then the clip's end."""
        self._key_starts = [*accumulate((each.ms for each in sections), initial=0.0)]

    def key_time(self, time: Ticks) -> float:
        if time >= self.starts[-1]:
            return self._key_starts[-1]
        number = bisect_right(self.starts, time := max(time, 0)) - 1
        section, since = self._sections[number], time - self.starts[number]
        if section.fill == "loop":
            return self._key_starts[number] + (since / MS % section.ms if section.ms else 0)
        if since >= self._lengths[number]:
            return math.nextafter(self._key_starts[number + 1], 0)
        return self._key_starts[number] + section.ms * since / self._lengths[number]

    def comings(self, key_ms: float) -> list[Ticks]:
        """When the clip passes that key time: once, or in a looping section in each pass."""
        if key_ms >= self._key_starts[-1]:
            return [self.starts[-1]] if key_ms == self._key_starts[-1] and self.starts[-1] < NEVER else []
        number = bisect_right(self._key_starts, key_ms) - 1
        section, into = self._sections[number], key_ms - self._key_starts[number]
        start, end = self.starts[number : number + 2]
        if section.fill == "loop":
            return [*range(start + round(into * MS), end, max(round(section.ms * MS), 1))[:MOST_PASSES]]
        length = self._lengths[number]
        comes = start < NEVER and (length < NEVER or not into)
        return [start + round(into / section.ms * length)] if comes else []
