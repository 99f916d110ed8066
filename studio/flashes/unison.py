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
    """For one kind of flash.

    Under a flash, what moves takes different pixels out of each change. So blocks of cells are followed too:
    in a block motion cancels out, and the flash is left.
    """

    def __init__(self, field: tuple[int, int], most_pixels: float, block: int) -> None:
        """`field` and `block` are in cells. An area counts with over `most_pixels` in one field."""
        self._block = block
        self._in_cells = _Search(field, int(most_pixels))
        self._in_blocks = _Search((max(field[0] // block, 1), max(field[1] // block, 1)), int(most_pixels))

    def flashing(self, ms: int, every: Cells, too_often: Cells) -> list[Change]:
        """The areas that have now changed together too often, each as the first of those changes."""
        if not every.any():
            return []
        found = self._in_cells.flashing(ms, every, too_often)
        in_blocks = self._in_blocks.flashing(ms, self._blocks(every), self._blocks(too_often))
        return found or [each._replace(cells=self._within(each.cells, too_often)) for each in in_blocks]

    def _blocks(self, cells: Cells) -> Cells:
        blocks = np.zeros([-(-side // self._block) for side in cells.shape], np.int16)
        _add_up(cells, blocks, self._block)
        return blocks

    def _within(self, blocks: Cells, cells: Cells) -> Cells:
        """The cells that move, in the blocks that have much of the flash."""
        spread = (blocks > blocks.max() // 4).repeat(self._block, 0).repeat(self._block, 1)
        return np.where(spread[: cells.shape[0], : cells.shape[1]], np.abs(cells), 0)


class _Search:
    def __init__(self, field: tuple[int, int], most_pixels: int) -> None:
        self._field, self._most = field, most_pixels
        self._latest: deque[tuple[int, Cells, Cells]] = deque()
        self._changes: deque[Change] = deque()

    def flashing(self, ms: int, every: Cells, too_often: Cells) -> list[Change]:
        while self._latest and ms - self._latest[0][0] >= _TOGETHER_MS:
            self._latest.popleft()
        while self._changes and ms - self._changes[0].ms >= SECOND_MS:
            self._changes.popleft()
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
def _add_up(cells: Cells, blocks: Cells, side: int) -> None:
    for y in range(len(cells)):
        for x in range(blocks.shape[1]):
            part, total = cells[y, x * side : (x + 1) * side], np.int16(0)
            for index in range(len(part)):
                total = np.int16(total + part[index])
            blocks[y // side, x] += total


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
