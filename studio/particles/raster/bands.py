"""Drawing sprites on a canvas, one band of rows at a time.

Sprites go front to back, so pixels that can change no more are skipped. A band stays in the processor's
cache while it is cleared, drawn and laid on the canvas, and threads share the work by taking the next
free band.

Inner loops index with unsigned numbers, which spares numba's check for negative ones.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from studio.particles.raster import quads, shading
from studio.particles.raster.compiling import kernel, step
from studio.particles.raster.shading import AT, SLOT, TEXEL, U, V
from studio.particles.raster.sprites import ink_strips

_BAND_ROWS = 32


def working_space(width: int) -> tuple[NDArray[np.uint32], NDArray[np.int64], NDArray[np.int32]]:
    """One thread's `pixels`, `open_rows` and `queue` for a layer of this width."""
    columns = width // quads.PIXELS
    return (
        np.empty(width * _BAND_ROWS + quads.PIXELS, np.uint32),
        np.empty(columns, np.int64),
        np.empty(columns * _BAND_ROWS * SLOT, np.int32),
    )


@kernel
def draw_bands(
    sprites: NDArray[np.void],
    boxes: NDArray[np.void],
    frames: NDArray[np.void],
    texels: NDArray[np.uint32],
    layer: tuple[int, int],
    canvas: NDArray[np.uint32],
    stride: int,
    clip: tuple[int, int, int, int],
    mask: NDArray[np.uint32],
    mask_stride: int,
    blend: int,
    tint_fill: bool,
    next_band: NDArray[np.int64],
    pixels: NDArray[np.uint32],
    open_rows: NDArray[np.int64],
    queue: NDArray[np.int32],
) -> None:
    """Draw bands of `clip` (left, top, width, height) until none is left.

    `layer` is the left and width of all the sprites, and `clip` lies within it. `canvas` starts at the
    corner of `clip`. So does `mask`, unless it is empty: the sprites are seen through its alpha, and it has
    a quad to spare. For each column of quads, `open_rows` has a bit for each row that may still change.
    """
    left, width = layer
    clip_left, top, clip_width, height = clip
    settled = shading.settled_bits(blend)
    while True:
        band_top = top + quads.take_next(next_band) * _BAND_ROWS
        band_bottom = min(band_top + _BAND_ROWS, top + height)
        if band_top >= band_bottom:
            return
        for at in range(0, (band_bottom - band_top) * width, quads.PIXELS):
            quads.store(pixels, at, quads.solid(0))
        for column in range(len(open_rows)):
            open_rows[column] = (1 << band_bottom - band_top) - 1

        for index in range(len(boxes)):
            box = boxes[index]
            if max(box["top"], band_top) >= min(box["bottom"], band_bottom):
                continue
            rows = np.int64(0)  # A bare 0 has a type of its own, for which `_enqueue` would be compiled too.
            for column in range(_column(box["left"] - left), _column(box["right"] - 1 - left) + 1):
                rows |= open_rows[np.uint64(column)]
            if rows == 0:
                continue
            sprite = sprites[index]
            frame = frames[sprite["frame"]]
            band = (left, band_top, band_bottom, width)
            end = _enqueue(queue, sprite, frame, box, band, rows, open_rows, pixels, settled)
            shading.sample(queue, end, sprite, frame, texels)
            shading.tint(queue, end, sprite["colour"], tint_fill)
            if frame["hard_edged"]:
                shading.smooth_edges(queue, end, sprite, frame)
            shading.blend_behind(queue, end, pixels, blend)
        for y in range(band_top, band_bottom):
            start = (y - band_top) * width + clip_left - left
            if len(mask):
                shading.mask_row(pixels, start, mask, (y - top) * mask_stride, clip_width)
            shading.lay_row(canvas, (y - top) * stride, pixels, start, clip_width, blend, tint_fill)


@step
def _column(x: int) -> int:
    return x // quads.PIXELS


@step
def _enqueue(
    queue: NDArray[np.int32],
    sprite: Any,
    frame: Any,
    box: Any,
    band: tuple[int, int, int, int],
    rows: np.int64,
    open_rows: NDArray[np.int64],
    pixels: NDArray[np.uint32],
    settled: int,
) -> int:
    """Queue the band's quads that the sprite's ink may change, and give the end of the queue."""
    left, top, bottom, width = band
    strips = ink_strips(sprite, frame)
    # Positions are stepped with 16 more bits of fraction than they are queued with, so they never drift.
    fine = TEXEL * 2.0**16
    u_step = int(sprite["u_per_x"] * quads.PIXELS * fine)
    v_step = int(sprite["v_per_x"] * quads.PIXELS * fine)
    end = 0
    for y in range(max(top, box["top"]), min(bottom, box["bottom"])):
        row_bit = 1 << y - top
        if rows & row_bit == 0:
            continue
        from_x, to_x = float(box["left"]), float(box["right"] - 1)
        for low, high, slope in strips:
            from_x, to_x = max(from_x, low + slope * y), min(to_x, high + slope * y)
        if from_x > to_x:
            continue
        first, last = _column(int(np.ceil(from_x)) - left), _column(int(to_x) - left)
        x = left + first * quads.PIXELS
        u = int((sprite["u"] + sprite["u_per_x"] * x + sprite["u_per_y"] * y + 0.5) * fine)
        v = int((sprite["v"] + sprite["v_per_x"] * x + sprite["v_per_y"] * y + 0.5) * fine)
        for column in range(first, last + 1):
            at = (y - top) * width + column * quads.PIXELS
            if quads.has_bits(pixels, at, settled):
                open_rows[np.uint64(column)] &= ~row_bit
            else:
                queue[np.uint64(end + AT)] = at
                queue[np.uint64(end + U)] = u >> 16
                queue[np.uint64(end + V)] = v >> 16
                end += SLOT
            u += u_step
            v += v_step
    return end
