"""The stretch of time that is in view."""

from typing import NamedTuple, Self

from studio.base.time import MS, NEVER, SECOND, Ticks
from studio.timeline.timeline import Timeline

TITLES_WIDTH = 78
ZOOM_STEP = 1.5
_FINEST = MS / 8
"""Ticks to a pixel."""
_OPEN_PAGE = 30 * SECOND


def extent(timeline: Timeline, playhead: Ticks) -> tuple[Ticks, Ticks]:
    """All that there is to see, with a margin. Play by hand grows by a page at a time."""
    if timeline.end == NEVER:
        return timeline.start, (max(timeline.awaited_from, playhead, 0) // _OPEN_PAGE + 1) * _OPEN_PAGE
    length = max(timeline.end - timeline.start, SECOND)
    return timeline.start - length // 200, timeline.start + length + length // 40


class View(NamedTuple):
    start: Ticks
    scale: float
    """Ticks to a pixel."""
    right: int
    left: int = TITLES_WIDTH

    @property
    def length(self) -> Ticks:
        return self.ticks(max(self.right - self.left, 1))

    @property
    def end(self) -> Ticks:
        return self.start + self.length

    def ticks(self, pixels: float) -> Ticks:
        return round(pixels * self.scale)

    def x_of(self, time: Ticks) -> float:
        return self.left + (time - self.start) / self.scale

    def near_x(self, time: Ticks) -> float:
        """Kept to just beyond the sides, for drawing."""
        return min(max(self.x_of(time), self.left - 20), self.right + 20)

    def time_at(self, x: float) -> Ticks:
        return self.start + self.ticks(x - self.left)

    def showing(self, start: Ticks, end: Ticks) -> Self:
        return self._replace(start=start, scale=max((end - start) / max(self.right - self.left, 1), _FINEST))

    def pinned(self, time: Ticks, x: float) -> Self:
        return self._replace(start=time - self.ticks(x - self.left))

    def zoomed(self, factor: float, x: float) -> Self:
        return self._replace(scale=max(self.scale / factor, _FINEST)).pinned(self.time_at(x), x)

    def within(self, start: Ticks, end: Ticks) -> Self:
        if self.length >= end - start:
            return self.showing(start, end)
        return self._replace(start=min(max(self.start, start), end - self.length))
