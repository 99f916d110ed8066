"""Enlarging a picture. Each of its rows is widened once, and the new rows are mixed from two of those."""

import numpy as np
from numpy.typing import NDArray

from studio.particles.raster import quads
from studio.particles.raster.compiling import kernel

Taps = tuple[NDArray[np.int32], NDArray[np.uint32]]
"""For each new pixel, the nearer of two source pixels, and the other's weight in all four bytes."""


def warm_up() -> None:
    both, target = taps(0, quads.PIXELS, 2, 2), np.empty(quads.PIXELS * (quads.PIXELS + 2), np.uint32)
    enlarge(np.zeros(4, np.uint32), 2, *both, *both, target)


def taps(first: float, count: int, zoom: float, length: int) -> Taps:
    places = ((first + 0.5 + np.arange(count)) / zoom - 0.5) * 256
    near, weights = np.divmod(np.rint(places).clip(0, (length - 1) * 256 - 1).astype(np.int32), 256)
    return near, weights.astype(np.uint32) * 0x01010101


@kernel
def enlarge(
    source: NDArray[np.uint32],
    source_width: int,
    columns: NDArray[np.int32],
    column_weights: NDArray[np.uint32],
    rows: NDArray[np.int32],
    row_weights: NDArray[np.uint32],
    target: NDArray[np.uint32],
) -> None:
    """`target` has two rows to spare, for the latest even and odd source rows that were widened."""
    width, height, widened = len(columns), len(rows), -1
    for y in range(height):
        for row in range(max(rows[y], widened + 1), rows[y] + 2):
            for x in range(0, width, quads.PIXELS):
                quad = quads.fetch(source, row * source_width, columns, x, quads.load(column_weights, x))
                quads.store(target, (height + row % 2) * width + x, quad)
            widened = row
        upper, lower = (height + rows[y] % 2) * width, (height + 1 - rows[y] % 2) * width
        weight = quads.solid(row_weights[y])
        for x in range(0, width, quads.PIXELS):
            quad = quads.mix(quads.load(target, upper + x), quads.load(target, lower + x), weight)
            quads.store(target, y * width + x, quad)
