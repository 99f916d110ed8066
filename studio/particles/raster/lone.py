"""Drawing a layer of one sprite with soft edges, such as a Big Win's rays, sooner than `bands` does.

With nothing to blend among themselves, its pixels go straight onto the canvas.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from studio.particles.raster import quads, rows, shading
from studio.particles.raster.compiling import kernel, step
from studio.particles.raster.sprites import ink_strips
from studio.particles.raster.texture import BLOCK

_BAND_ROWS, _TILE_COLUMNS = 32, 128
"""A turned picture is read at a slant, and a tile keeps what the next row reads in the cache."""
_REACH = BLOCK - 1.5
"""Within this many texels of a block that is not near ink, filtering finds none."""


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
        for tile in range(left, left + width, _TILE_COLUMNS):
            for y in range(band_top, min(band_top + _BAND_ROWS, top + height)):
                from_x, to_x = float(tile), float(min(tile + _TILE_COLUMNS, left + width) - 1)
                for low, high, slope in strips:
                    from_x, to_x = max(from_x, low + slope * y), min(to_x, high + slope * y)
                if from_x > to_x:
                    continue
                x, end = int(np.ceil(from_x)), int(to_x) + 1
                while x < end:
                    x, count = _next_run(sprite, frame, texels, x, end, y)
                    first: Any = np.int64(0)  # A bare 0 or False would have each step compiled again.
                    never = first != 0
                    rows.locate(table, row, count, sprite, frame, x, y, never)
                    rows.sample(table, row, count, frame, texels)
                    rows.tint(row, count, sprite["colour"], first)
                    shading.lay_row(canvas, (y - top) * stride + x - left, row, first, count, blend, never)
                    x += count


@step
def _next_run(
    sprite: Any, frame: Any, texels: NDArray[np.uint32], x: int, end: int, y: int
) -> tuple[int, int]:
    """Where a row next may meet ink, and for how many pixels. A ring of lamps is nearly all gaps."""
    pace = max(abs(sprite["u_per_x"]), abs(sprite["v_per_x"]))
    if frame["map_start"] == 0 or pace * quads.PIXELS > 2 * _REACH:
        return x, end - x
    stretch = max(int(2 * _REACH / (pace + 0.01)) // quads.PIXELS, 1) * quads.PIXELS
    last_column, last_row = (frame["width"] - 1) // BLOCK, (frame["height"] - 1) // BLOCK
    start = x
    while x < end:
        middle = x + (stretch - 1) / 2
        u = sprite["u"] + sprite["u_per_x"] * middle + sprite["u_per_y"] * y
        v = sprite["v"] + sprite["v_per_x"] * middle + sprite["v_per_y"] * y
        column, row = min(max(int(u) // BLOCK, 0), last_column), min(max(int(v) // BLOCK, 0), last_row)
        if not texels[np.uint64(frame["map_start"] + row * (last_column + 1) + column)]:
            if x > start:
                break
            start += stretch
        x += stretch
    return min(start, end), min(x, end) - min(start, end)
