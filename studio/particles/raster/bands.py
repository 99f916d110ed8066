"""Drawing sprites into a layer, one band of rows at a time.

Sprites go front to back, so pixels that can change no more are skipped. A band stays in the processor's
cache while it is cleared, drawn and finished, and threads share the work by taking the next free band.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from studio.particles.raster import quads
from studio.particles.raster.blend import BLENDS
from studio.particles.raster.sprites import BOTTOM, LEFT, RIGHT, TOP, kernel
from studio.particles.raster.texture import AXES

QUAD_PIXELS = 4
_BAND_ROWS = 32
_ADD, _MULTIPLY, _SCREEN = BLENDS["ADD"], BLENDS["MULTIPLY"], BLENDS["SCREEN"]
_ALPHA, _RGB, _WHITE = 0xFF000000, 0x00FFFFFF, 0xFFFFFFFF
_FIXED_ONE = 2.0**32


@kernel
def _rgb(quad: Any) -> Any:
    return quads.minus(quad, quads.solid(_ALPHA))


@kernel
def _inverse(quad: Any) -> Any:
    return quads.minus(quads.solid(_WHITE), quad)


@kernel
def _darkness(quad: Any) -> Any:
    """How much a colour takes from what it multiplies, and back again. Darknesses combine as SCREEN does."""
    return quads.minus(quads.alphas(quad), _rgb(quad))


@kernel
def _tinted(texel: Any, colour: int, tint_fill: bool) -> Any:
    if tint_fill:
        # Phaser's shader mixes by the texel's alpha, so some of the art's own colour stays at soft edges.
        cover = quads.alphas(texel)
        return quads.plus(quads.times(_rgb(texel), _inverse(cover)), quads.times(quads.solid(colour), cover))
    return texel if colour == _WHITE else quads.times(texel, quads.solid(colour))


@kernel
def _behind(front: Any, source: Any, blend: int) -> Any:
    if blend == _ADD:
        return quads.plus(front, source)
    if blend == _MULTIPLY:
        source = _darkness(source)
    hidden = front if blend in (_SCREEN, _MULTIPLY) else quads.alphas(front)
    return quads.plus(front, quads.times(source, _inverse(hidden)))


@kernel
def _finished(quad: Any, blend: int) -> Any:
    """Valid premultiplied pixels, in which no channel is above alpha."""
    if blend == _MULTIPLY:
        return _darkness(quad)
    brightest = quads.larger(quads.larger(quads.reds(quad), quads.greens(quad)), quads.blues(quad))
    return quads.larger(_rgb(quad) if blend == _ADD else quad, quads.minus(brightest, quads.solid(_RGB)))


@kernel
def _strip(sprite: Any, frame: Any, axis: int) -> tuple[float, float, float]:
    """Where rows cross the ink's extent along one axis: from and to which x at y = 0, and the slope."""
    by_u, by_v = AXES[axis]
    at_zero = by_u * sprite["u"] + by_v * sprite["v"]
    per_x = by_u * sprite["u_per_x"] + by_v * sprite["v_per_x"]
    per_y = by_u * sprite["u_per_y"] + by_v * sprite["v_per_y"]
    smoothing = frame["hard_edged"] * (by_u / sprite["pixels_per_u"] + abs(by_v) / sprite["pixels_per_v"]) / 2
    # A level strip is given the slightest tilt, which puts its ends far outside the canvas.
    x_per = 1 / per_x if abs(per_x) > 1e-15 else 1e15
    one = (frame["low"][axis] - smoothing - at_zero) * x_per
    other = (frame["high"][axis] + smoothing - at_zero) * x_per
    return min(one, other), max(one, other), -per_y * x_per


@kernel
def draw_bands(
    sprites: NDArray[np.void],
    boxes: NDArray[np.int32],
    frames: NDArray[np.void],
    texels: NDArray[np.uint32],
    pixels: NDArray[np.uint32],
    layer: tuple[int, int, int, int],
    blend: int,
    tint_fill: bool,
    next_band: NDArray[np.int64],
    open_rows: NDArray[np.int64],
) -> None:
    """Draw bands of `layer` (left, top, width, height) until none is left.

    `open_rows` is this thread's own. For each column of quads it holds a bit for each row of the band
    that may still change.
    """
    left, top, width, height = layer
    full = _RGB if blend == _ADD else _WHITE if blend in (_SCREEN, _MULTIPLY) else _ALPHA
    while True:
        band_top = top + quads.take_next(next_band) * _BAND_ROWS
        if band_top >= top + height:
            return
        band_bottom = min(band_top + _BAND_ROWS, top + height)
        band = range((band_top - top) * width, (band_bottom - top) * width, QUAD_PIXELS)
        for at in band:
            quads.store(pixels, at, quads.solid(0))
        for column in range(len(open_rows)):
            open_rows[column] = -1

        for index in range(len(sprites)):
            if boxes[index, TOP] >= band_bottom or boxes[index, BOTTOM] <= band_top:
                continue
            wanted = 0
            for column in range((boxes[index, LEFT] - left) >> 2, (boxes[index, RIGHT] - left + 3) >> 2):
                wanted |= open_rows[np.uint64(column)]
            if wanted & (1 << _BAND_ROWS) - 1 == 0:
                continue

            sprite = sprites[index]
            frame = frames[sprite["frame"]]
            strips = (
                _strip(sprite, frame, 0),
                _strip(sprite, frame, 1),
                _strip(sprite, frame, 2),
                _strip(sprite, frame, 3),
            )
            start, stride, colour, hard_edged = (
                frame["start"],
                frame["width"] + 2,
                sprite["colour"],
                frame["hard_edged"],
            )
            u_step, v_step = int(sprite["u_per_x"] * _FIXED_ONE), int(sprite["v_per_x"] * _FIXED_ONE)
            last_u, last_v = (frame["width"] + 1 << 16) - 1, (frame["height"] + 1 << 16) - 1
            middle_u, middle_v = frame["width"] + 1 << 31, frame["height"] + 1 << 31
            size_u, size_v = sprite["pixels_per_u"] / _FIXED_ONE, sprite["pixels_per_v"] / _FIXED_ONE
            half_u, half_v = (
                frame["width"] * sprite["pixels_per_u"] / 2,
                frame["height"] * sprite["pixels_per_v"] / 2,
            )
            inner_u, inner_v = (
                int((half_u - 0.5) / size_u) - 3 * abs(u_step) // 2,
                int((half_v - 0.5) / size_v) - 3 * abs(v_step) // 2,
            )
            for y in range(max(band_top, boxes[index, TOP]), min(band_bottom, boxes[index, BOTTOM])):
                row_bit = 1 << y - band_top
                if wanted & row_bit == 0:
                    continue
                from_x, to_x = float(boxes[index, LEFT]), boxes[index, RIGHT] - 0.75
                for low, high, slope in strips:
                    from_x, to_x = max(from_x, low + slope * (y + 0.5)), min(to_x, high + slope * (y + 0.5))
                if from_x >= to_x:
                    continue
                first, last = int(from_x + 0.5) - left >> 2, int(to_x - 0.5) - left >> 2
                x = left + first * QUAD_PIXELS + 0.5
                u = (
                    int(
                        (sprite["u"] + sprite["u_per_x"] * x + sprite["u_per_y"] * (y + 0.5) + 0.5 + 1 / 256)
                        * _FIXED_ONE
                    )
                    - 4 * u_step
                )
                v = (
                    int(
                        (sprite["v"] + sprite["v_per_x"] * x + sprite["v_per_y"] * (y + 0.5) + 0.5 + 1 / 256)
                        * _FIXED_ONE
                    )
                    - 4 * v_step
                )
                row = (y - top) * width
                for column in range(first, last + 1):
                    u += 4 * u_step
                    v += 4 * v_step
                    at = row + column * QUAD_PIXELS
                    if quads.has_bits(pixels, at, full):
                        open_rows[np.uint64(column)] &= ~row_bit
                        continue
                    texel = quads.sample(
                        texels,
                        start,
                        stride,
                        (u >> 16, u_step >> 16, last_u),
                        (v >> 16, v_step >> 16, last_v),
                    )
                    source = _tinted(texel, colour, tint_fill)
                    if hard_edged and (
                        abs(u + (3 * u_step >> 1) - middle_u) > inner_u
                        or abs(v + (3 * v_step >> 1) - middle_v) > inner_v
                    ):
                        source = quads.times(
                            source, quads.coverage((u - middle_u - 2**24) * size_u, u_step * size_u, half_u)
                        )
                        source = quads.times(
                            source, quads.coverage((v - middle_v - 2**24) * size_v, v_step * size_v, half_v)
                        )
                    quads.store(pixels, at, _behind(quads.load(pixels, at), source, blend))

        if tint_fill or blend in (_ADD, _MULTIPLY):
            for at in band:
                quads.store(pixels, at, _finished(quads.load(pixels, at), blend))
