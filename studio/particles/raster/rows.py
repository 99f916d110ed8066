"""The stages that one row of a lone sprite or of a triangle passes through, each a short loop of its own."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from studio.particles.raster import quads, shading
from studio.particles.raster.blend import BLENDS
from studio.particles.raster.compiling import step
from studio.particles.raster.shading import TEXEL

_FINE = TEXEL * 2.0**16
"""Positions are stepped with 16 more bits of fraction than they are used with, so they never drift."""
_MULTIPLY = BLENDS["MULTIPLY"]


def working_space(width: int) -> tuple[NDArray[np.int32], NDArray[np.uint32]]:
    """One thread's `table` and `row` for a layer of this width."""
    return np.empty(width + quads.PIXELS, np.int32), np.empty(width + 2 * quads.PIXELS, np.uint32)


@step
def locate(
    table: NDArray[np.int32],
    row: NDArray[np.uint32],
    count: int,
    sprite: Any,
    frame: Any,
    x: int,
    y: int,
    is_blocky: bool,
) -> None:
    """Put each pixel's texel in `table`, and its fractions in `row`."""
    border = 1.0 if is_blocky else 0.5
    u = int((sprite["u"] + sprite["u_per_x"] * x + sprite["u_per_y"] * y + border) * _FINE)
    v = int((sprite["v"] + sprite["v_per_x"] * x + sprite["v_per_y"] * y + border) * _FINE)
    u_step, v_step = int(sprite["u_per_x"] * _FINE), int(sprite["v_per_x"] * _FINE)
    last_u, last_v = (frame["width"] + 1) * TEXEL - 1, (frame["height"] + 1) * TEXEL - 1
    stride = frame["width"] + 2
    for at in range(0, count, quads.PIXELS):
        across = quads.positions((u + at * u_step) >> 16, u_step >> 16, last_u)
        down = quads.positions((v + at * v_step) >> 16, v_step >> 16, last_v)
        quads.store(table, at, quads.indices(across, down, stride))
        quads.store(row, at, quads.solid(0) if is_blocky else quads.fractions(across, down))


@step
def sample(
    table: NDArray[np.int32], row: NDArray[np.uint32], count: int, frame: Any, texels: NDArray[np.uint32]
) -> None:
    start, stride = frame["start"], frame["width"] + 2
    for at in range(0, count, quads.PIXELS):
        quads.store(row, at, shading.filtered(texels, start, stride, table, at, quads.load(row, at)))


@step
def tint(row: NDArray[np.uint32], count: int, colour: int, dark: int) -> None:
    """What is white takes `colour`, and what is black takes `dark`."""
    light = quads.solid(colour)
    if dark:
        for at in range(0, count, quads.PIXELS):
            texel = quads.load(row, at)
            shadow = quads.times(shading.darkness(texel), quads.solid(dark))
            quads.store(row, at, quads.plus(quads.times(texel, light), shadow))
    elif colour != 0xFFFFFFFF:
        for at in range(0, count, quads.PIXELS):
            quads.store(row, at, quads.times(quads.load(row, at), light))


@step
def lay(band: NDArray[np.uint32], to: int, row: NDArray[np.uint32], count: int, blend: int) -> None:
    """In whole quads, so `band` has one to spare at each row's end."""
    if blend == _MULTIPLY:
        for at in range(0, count, quads.PIXELS):
            quads.store(row, at, shading.darkness(quads.load(row, at)))
    quads.store(row, count, quads.solid(0))
    first: Any = np.int64(0)  # A bare 0 would have `lay_row` compiled again.
    shading.lay_row(band, to, row, first, count + -count % quads.PIXELS, blend, False)
