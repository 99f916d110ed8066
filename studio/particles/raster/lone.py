"""Drawing a layer of one sprite with soft edges, such as a Big Win's rays, sooner than `bands` does.

With nothing to blend among themselves, its pixels go straight onto the canvas.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from studio.particles.raster import quads, shading
from studio.particles.raster.compiling import kernel, step
from studio.particles.raster.shading import TEXEL
from studio.particles.raster.sprites import ink_strips

_BAND_ROWS = 16
_FINE = TEXEL * 2.0**16
"""Positions are stepped with 16 more bits of fraction than they are used with, so they never drift."""


def working_space(width: int) -> tuple[NDArray[np.int32], NDArray[np.uint32]]:
    """One thread's `table` and `row` for a layer of this width."""
    return np.empty(width + quads.PIXELS, np.int32), np.empty(width + 2 * quads.PIXELS, np.uint32)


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
                _locate(table, row, count, sprite, frame, x, y)
                _sample(table, row, count, frame, texels)
                if sprite["colour"] != 0xFFFFFFFF:
                    colour = quads.solid(sprite["colour"])
                    for at in range(0, count, quads.PIXELS):
                        quads.store(row, at, quads.times(quads.load(row, at), colour))
                first: Any = np.int64(0)  # A bare 0 would have `lay_row` compiled again.
                shading.lay_row(canvas, (y - top) * stride + x - left, row, first, count, blend, False)


@step
def _locate(
    table: NDArray[np.int32], row: NDArray[np.uint32], count: int, sprite: Any, frame: Any, x: int, y: int
) -> None:
    """Put each pixel's texel in `table`, and its fractions in `row`."""
    u = int((sprite["u"] + sprite["u_per_x"] * x + sprite["u_per_y"] * y + 0.5) * _FINE)
    v = int((sprite["v"] + sprite["v_per_x"] * x + sprite["v_per_y"] * y + 0.5) * _FINE)
    u_step, v_step = int(sprite["u_per_x"] * _FINE), int(sprite["v_per_x"] * _FINE)
    last_u, last_v = (frame["width"] + 1) * TEXEL - 1, (frame["height"] + 1) * TEXEL - 1
    stride = frame["width"] + 2
    for at in range(0, count, quads.PIXELS):
        across = quads.positions((u + at * u_step) >> 16, u_step >> 16, last_u)
        down = quads.positions((v + at * v_step) >> 16, v_step >> 16, last_v)
        quads.store(table, at, quads.indices(across, down, stride))
        quads.store(row, at, quads.fractions(across, down))


@step
def _sample(
    table: NDArray[np.int32], row: NDArray[np.uint32], count: int, frame: Any, texels: NDArray[np.uint32]
) -> None:
    start, stride = frame["start"], frame["width"] + 2
    for at in range(0, count, quads.PIXELS):
        quads.store(row, at, shading.filtered(texels, start, stride, table, at, quads.load(row, at)))
