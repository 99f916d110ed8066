"""An emitter's particles as one layer of pixels.

The scene paints a layer in the composition mode that matches its blend: NORMAL is SourceOver, ADD is Plus,
MULTIPLY is Multiply, SCREEN is Screen and ERASE is DestinationOut.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from studio.art.picture import Picture, Pixels, Sheet
from studio.particles.raster import quads
from studio.particles.raster.bands import draw_bands, working_space
from studio.particles.raster.blend import BLENDS
from studio.particles.raster.sprites import BOX, SPRITE, place_sprites
from studio.particles.raster.texture import Texture
from studio.particles.state import ParticleState

__all__ = ["Layer", "Rasteriser", "Texture", "warm_up"]

_THREADS = min(os.cpu_count() or 1, 4)
_AREA_PER_THREAD = 100_000
"""Fewer pixels than this are drawn sooner than another thread wakes."""

_pool = ThreadPoolExecutor(_THREADS, "rasteriser")


class Layer(NamedTuple):
    """Premultiplied pixels and their place on the canvas, good until their rasteriser next draws.

    `pixels` is C-contiguous, so its stride is `4 * width` bytes. `left` and `width` are multiples of four:
    on a canvas whose width is not, the layer may pass the right edge by up to three pixels.
    """

    pixels: Pixels
    left: int
    top: int
    width: int
    height: int


class Rasteriser:
    """Draws layers into buffers that it reuses. Give each emitter on the stage its own."""

    def __init__(self) -> None:
        self._pixels = np.empty(0, np.uint32)
        self._sprites = np.empty(0, SPRITE)
        self._boxes = np.empty(0, BOX)

    def draw(
        self,
        state: ParticleState,
        texture: Texture,
        *,
        x: float,
        y: float,
        scale: float,
        size: tuple[int, int],
        blend: str = "NORMAL",
        tint_fill: bool = False,
        alpha: float = 1.0,
    ) -> Layer | None:
        """The layer around the particles that show on a canvas of `size`, or None if none does.

        A particle at (px, py) is drawn at (x + px * scale, y + py * scale).
        """
        if len(self._sprites) < len(state):
            self._sprites = np.empty(2 * len(state), SPRITE)
            self._boxes = np.empty(2 * len(state), BOX)
        # Arguments of one exact type keep numba to one compiled version.
        columns = (state.x, state.y, state.scale_x, state.scale_y, state.angle, state.alpha, state.tint)
        count, area, (left, top, right, bottom) = place_sprites(
            tuple(np.require(column, np.float64, ("C", "W")) for column in columns),
            np.require(state.frame, np.int32, ("C", "W")),
            texture.frames,
            (float(x), float(y), float(scale), float(alpha)),
            (int(size[0]), int(size[1])),
            self._sprites,
            self._boxes,
        )
        if count == 0:
            return None

        left -= left % quads.PIXELS
        width, height = right - left + -right % quads.PIXELS, bottom - top
        if len(self._pixels) < width * height:
            self._pixels = np.empty(2 * width * height, np.uint32)
        pixels = self._pixels[: width * height]
        job = (self._sprites[:count], self._boxes[:count], texture.frames, texture.texels, pixels)
        place, next_band = (left, top, width, height), np.zeros(1, np.int64)

        def work() -> None:
            draw_bands(*job, place, BLENDS[blend], bool(tint_fill), next_band, *working_space(width))

        others = [_pool.submit(work) for _ in range(min(_THREADS, area // _AREA_PER_THREAD) - 1)]
        work()
        for other in others:
            if not other.cancel():
                other.result()
        return Layer(pixels.view(np.uint8).reshape(height, width, 4), left, top, width, height)


def warm_up() -> None:
    """Compile the kernels, or load them from numba's cache. One particle reaches all of them."""
    texture = Texture(Sheet({"dot": Picture(np.full((1, 1, 4), 255, np.uint8), 1, 1)}))
    one, first = np.ones(1), np.zeros(1, np.int32)
    state = ParticleState(one, one, one, one, one, one, one, first, first)
    Rasteriser().draw(state, texture, x=0, y=0, scale=1, size=(4, 4))
