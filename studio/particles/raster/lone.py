"""Drawing a layer of one sprite with soft edges, such as a Big Win's rays, sooner than `bands` does.

With nothing to blend among themselves, its pixels go straight onto the canvas.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from studio.particles.raster import quads, rows, shading
from studio.particles.raster.compiling import kernel
from studio.particles.raster.sprites import ink_strips

_BAND_ROWS = 16


@kernel
def draw_lone(
    sprites: NDArray[np.void],
    frames: NDArray[np.void],
    texels: NDArray[np.uint32],
    canvas: NDArray[np.uint32],
    stride: int,
    clip: tuple[int, int, int, int],
    blend: int,
    next_band: NDArray[np.int64],
    table: NDArray[np.int32],
    row: NDArray[np.uint32],
) -> None:
    """As `draw_bands`."""
    left, top, width, height = clip
    sprite = sprites[0]
    frame = frames[sprite["frame"]]
    strips = ink_strips(sprite, frame)
    while True:
        band_top = top + quads.take_next(next_band) * _BAND_ROWS
        if band_top >= top + height:
            return
        for y in range(band_top, min(band_top + _BAND_ROWS, top + height)):
            from_x, to_x = float(left), float(left + width - 1)
            for low, high, slope in strips:
                from_x, to_x = max(from_x, low + slope * y), min(to_x, high + slope * y)
            if from_x <= to_x:
                x = int(np.ceil(from_x))
                count = int(to_x) + 1 - x
                first: Any = np.int64(0)  # A bare 0 or False would have each step compiled again.
                never = first != 0
                rows.locate(table, row, count, sprite, frame, x, y, never)
                rows.sample(table, row, count, frame, texels)
                rows.tint(row, count, sprite["colour"], first)
                shading.lay_row(canvas, (y - top) * stride + x - left, row, first, count, blend, never)
