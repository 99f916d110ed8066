"""Finds an area whose pixels flash together. Importing this loads numba.

A reel or a shower of coins changes each pixel that it crosses many times a second, but at times of the
pixel's own. In a flash, the same pixels change the same way at the same moments, again and again.
"""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from studio.flashes.transitions import SECOND_MS, TOO_MANY, Cells
from studio.particles.raster.compiling import kernel

_TOGETHER_MS = 15
"""Changes within one refresh of a 60 Hz screen are one change, however many frames a video gives them."""


class Change(NamedTuple):
    """Pixels that go one way together, over more than the area allowed."""

    ms: int
    way: int
    cells: Cells
    pixels: int
    """In the field that has most of them."""


class Unison:
    """For one kind of flash."""

    def __init__(self, field: tuple[int, int], most_pixels: float) -> None:
        """`field` is in cells. An area counts if it has more than `most_pixels` within one."""
        self._field, self._most = field, int(most_pixels)
        self._latest: deque[tuple[int, Cells, Cells]] = deque()
        self._changes: deque[Change] = deque()

    def flashing(self, ms: int, every: Cells, too_often: Cells) -> list[Change]:
        """The areas that have now changed together too often, each as the first of those changes."""
        while self._latest and ms - self._latest[0][0] >= _TOGETHER_MS:
            self._latest.popleft()
        while self._changes and ms - self._changes[0].ms >= SECOND_MS:
            self._changes.popleft()
        if not every.any():
            return []
        self._latest.append((ms, every, too_often))
        found, earlier = [], len(self._changes)
        for way in (1, -1):
            if change := self._change(ms, way, _going(way, [each[1] for each in self._latest])):
                self._changes.append(change)
                last = self._change(ms, way, _going(way, [each[2] for each in self._latest]))
                if first := last and self._traced(last, earlier, TOO_MANY - 1, {}):
                    found.append(first)
        return found

    def _traced(
        self, change: Change, before: int, wanted: int, tried: dict[tuple[int, int], int]
    ) -> Change | None:
        """What of `change` went back and forth `wanted` times already, in the first `before` changes."""
        if not wanted:
            return change
        for index, part in self._undone_by(change, before, wanted - 1):
            if part.pixels > tried.get((index, wanted), 0):
                tried[index, wanted] = part.pixels
                if first := self._traced(part, index, wanted - 1, tried):
                    return first
        return None

    def _undone_by(self, change: Change, before: int, least: int) -> Iterator[tuple[int, Change]]:
        """The latest first. Of the frames of one gradual change, the one in which most pixels take part."""
        best: tuple[int, Change] | None = None
        for index in range(before - 1, least - 1, -1):
            earlier, part = self._changes[index], None
            if earlier.way != change.way and earlier.ms < change.ms:
                part = self._change(earlier.ms, earlier.way, np.minimum(earlier.cells, change.cells))
            if part and (best is None or part.pixels > best[1].pixels):
                best = index, part
            elif best and not part:
                yield best
                best = None
        if best:
            yield best

    def _change(self, ms: int, way: int, cells: Cells) -> Change | None:
        pixels = _busiest(cells, np.zeros(cells.shape[1], np.int32), *self._field, self._most)
        return Change(ms, way, cells, pixels) if pixels > self._most else None


def _going(way: int, frames: list[Cells]) -> Cells:
    """How many pixels of each cell go this way, in any of the frames."""
    cells = np.zeros_like(frames[0])
    for each in frames:
        np.maximum(cells, each if way > 0 else -each, out=cells)
    return cells


@kernel
def _busiest(cells: Cells, columns: NDArray[np.int32], width: int, height: int, floor: int) -> int:
    """The most pixels in any field of `width` by `height` cells, or `floor` if that is more."""
    best = floor
    for y in range(len(cells)):
        entering, total = cells[y], np.int32(0)
        if y >= height:
            leaving = cells[y - height]
            for x in range(len(columns)):
                columns[x] = np.int32(columns[x] - leaving[x])
        for x in range(len(columns)):
            columns[x] = np.int32(columns[x] + entering[x])
            total = np.int32(total + columns[x])
        if total > best and y >= min(height, len(cells)) - 1:
            within = 0
            for x in range(len(columns)):
                within += columns[x] - (columns[x - width] if x >= width else 0)
                best = max(best, within)
    return best
