"""Still content and stencils in the form that the rasteriser takes. Importing this loads numba."""

import cmath
import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QTransform

from studio.art.picture import Picture, Pixels, Sheet
from studio.particles.raster.layer import Box, Mask, Rasteriser
from studio.particles.raster.texture import Texture
from studio.particles.state import ParticleState
from studio.timeline.nodes import Fill, Label, Node, Stencil, Still, Stroke
from ui.drawing.pixmaps import CACHE_BYTES, PASSING_BYTES, Pixmaps
from ui.drawing.placing import detail_of, is_slanted, sprite_transform, transform_of

_WHITE = 0xFFFFFF
_SOLID_SIDE = 128
"""Of the white square that is stretched over a rectangle. A sprite's box is a texel too large."""
_MOST_SOLID_SIDE = 1024


class Textured(NamedTuple):
    """Sprites, and the way from their pixels to the picture's."""

    sprites: ParticleState
    texture: Texture
    transform: QTransform

    def place(self, rasteriser: Rasteriser, within: Box, alpha: float = 1, tint: int = _WHITE) -> Box | None:
        way = self.transform
        return rasteriser.place(
            self.sprites,
            self.texture,
            x=way.dx(),
            y=way.dy(),
            scale=1,
            size=within[2:],
            axes=(way.m11(), way.m12(), way.m21(), way.m22()),
            alpha=min(alpha, 1),
            tint=tint,
            within=within,
        )


class Textures:
    def __init__(self, pixmaps: Pixmaps, density: float, size: tuple[int, int]) -> None:
        self.stage = Box(0, 0, *size)
        self._pixmaps, self._density = pixmaps, density
        self._kept: LRUCache[object, Texture] = LRUCache(CACHE_BYTES, _weight)
        self._passing: LRUCache[object, Texture] = LRUCache(
            PASSING_BYTES, lambda texture: min(_weight(texture), PASSING_BYTES // 4)
        )
        self._solid = _texture(np.full((_SOLID_SIDE, _SOLID_SIDE, 4), 255, np.uint8))
        self._rasteriser = Rasteriser()

    def of(self, placed: Node | Stencil, content: Still) -> Textured:
        zoom = placed.zoom * self._density
        if isinstance(content, Fill) and not content.radius:
            if is_slanted(placed):
                return self._smooth_edged(placed, content)
            way = transform_of(placed, self._density, zoom / _SOLID_SIDE).scale(content.width, content.height)
            return Textured(_one(content.color), self._solid, way)
        # A picture that is shown larger than its file is quickest to sample as it is.
        detail = min(detail_of(placed), self._pixmaps.own_detail(content, zoom))
        sprite = self._pixmaps.sprite(content, zoom, detail=detail)
        pixmap, cache = sprite.pixmap, self._passing if isinstance(content, Label | Stroke) else self._kept
        is_light = isinstance(placed, Node) and placed.blend == "add"
        if (texture := cache.get(key := (pixmap.cacheKey(), is_light))) is None:
            image = pixmap.toImage().convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
            pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4).copy()
            if is_light:  # Black adds nothing, so the square around rays on black is no part of their ink.
                pixels[..., 3] = np.maximum(np.maximum(pixels[..., 0], pixels[..., 1]), pixels[..., 2])
            texture = cache[key] = _texture(pixels)
        way = sprite_transform(placed, sprite, self._density)
        return Textured(_one(_WHITE), texture, way.translate(pixmap.width() // 2, pixmap.height() // 2))

    def _smooth_edged(self, placed: Node | Stencil, fill: Fill) -> Textured:
        """About a texel to a pixel, within a clear border that filtering blends its edges into."""
        zoom = placed.zoom * self._density
        sides = fill.width * placed.scale_x, fill.height * placed.scale_y
        columns, rows = (min(2 * max(round(abs(side) * zoom / 2), 1), _MOST_SOLID_SIDE) for side in sides)
        if (texture := self._passing.get(key := ("solid", columns, rows))) is None:
            pixels = np.pad(np.full((rows, columns, 4), 255, np.uint8), ((1, 1), (1, 1), (0, 0)))
            texture = self._passing[key] = _texture(pixels)
        way = transform_of(placed, self._density, zoom).scale(fill.width / columns, fill.height / rows)
        return Textured(_one(fill.color), texture, way)

    def seen_of(self, node: Node, box: Box) -> tuple[Box | None, Mask | None]:
        """The part of `box` that the node's stencils and window leave, and how much of each pixel in it."""
        seen: Box | None = box
        shapes = []
        for stencil in (*node.stencils, *self._window(node)):
            if seen is None:
                break
            if isinstance(shape := stencil.shape, Fill) and not (shape.radius or is_slanted(stencil)):
                seen = seen.within(self._upright(stencil))
            else:
                shapes.append(self.of(stencil, shape))
                reach = shapes[-1].place(self._rasteriser, seen)
                seen = reach and seen.within(reach)
        mask = None
        for each in shapes if seen else ():
            assert seen
            before, mask = mask, Mask(np.zeros((seen.height + 4, seen.width, 4), np.uint8), seen)
            if len(shapes) > 1:  # A lone one is placed already.
                each.place(self._rasteriser, seen)
            self._rasteriser.paint(mask.pixels, seen[:2], seen, "NORMAL", False, before)
        return seen, mask

    def _upright(self, stencil: Stencil) -> Box:
        width, height = stencil.shape.width, stencil.shape.height
        way = transform_of(stencil, self._density, stencil.zoom * self._density)
        area = way.mapRect(QRectF(-width / 2, -height / 2, width, height))
        left, top, right, bottom = map(round, (area.left(), area.top(), area.right(), area.bottom()))
        return Box(left, top, right - left, bottom - top)

    def _window(self, node: Node) -> list[Stencil]:
        if not node.window:
            return []
        top, bottom = node.window
        middle = complex(node.x, node.y) + cmath.rect(
            (top + bottom) / 2 - node.y, math.radians(node.angle + 90)
        )
        across = 2 * (self.stage.width + self.stage.height) / self._density
        return [Stencil(Fill(across, bottom - top, _WHITE), middle.real, middle.imag, angle=node.angle)]


def _texture(pixels: Pixels) -> Texture:
    texture = Texture(Sheet({"": Picture(pixels, pixels.shape[1], pixels.shape[0])}))
    texture.require(np.zeros(1, np.int32))
    return texture


def _weight(texture: Texture) -> int:
    return min(texture.texels.nbytes, CACHE_BYTES // 2)


@lru_cache(maxsize=256)
def _one(tint: int) -> ParticleState:
    zero, one, first = np.zeros(1), np.ones(1), np.zeros(1, np.int32)
    return ParticleState(zero, zero, one, one, zero, one, np.full(1, float(tint)), first, first)
