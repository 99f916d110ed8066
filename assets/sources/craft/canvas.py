"""A picture built up from shapes, in game pixels with the origin at its centre."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor
from PySide6.QtGui import QColor, QImage, QPainter
from scipy import ndimage

from assets.sources.craft.shapes import Shape, placed

Field: TypeAlias = NDArray[np.floating[Any]]


@dataclass(frozen=True)
class Patch:
    """The samples around one shape: how much of each it covers, and where each is."""

    cover: Field
    x: Field
    y: Field
    density: float
    window: tuple[slice, slice]

    def blurred(self, field: Field, radius: float) -> Field:
        return np.asarray(ndimage.gaussian_filter(field, radius * self.density, truncate=3))

    def depth(self) -> Field:
        """The distance from the shape's edge, positive inside it."""
        inside = self.cover > 0.5
        inward = np.asarray(ndimage.distance_transform_edt(inside), np.float32)
        outward = np.asarray(ndimage.distance_transform_edt(~inside), np.float32)
        return np.asarray((np.where(inside, inward - 1, -outward) + self.cover) / self.density)


Shader: TypeAlias = Callable[[Patch], Field]
Paint: TypeAlias = str | Shader


def rgb(colour: str) -> Field:
    return np.array(ImageColor.getrgb(colour), np.float32) / 255


class Canvas:
    def __init__(self, width: int, height: int, scale: float = 2, oversample: int = 2) -> None:
        self._size = round(width * scale), round(height * scale)
        self._density = scale * oversample
        self._premultiplied = np.zeros(
            (self._size[1] * oversample, self._size[0] * oversample, 4), np.float32
        )

    def patch(self, shape: Shape, margin: float = 1) -> Patch:
        rows, columns = self._premultiplied.shape[:2]
        shape = placed(shape, columns / 2, rows / 2, self._density)
        pad = margin * self._density + 2
        area = shape.boundingRect().adjusted(-pad, -pad, pad, pad).toAlignedRect()
        left, top = max(area.left(), 0), max(area.top(), 0)
        right, bottom = min(area.right() + 1, columns), min(area.bottom() + 1, rows)
        image = QImage(right - left, bottom - top, QImage.Format.Format_Alpha8)
        image.fill(0)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(shape.translated(-left, -top), QColor("black"))
        cover = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1)[:, : image.width()]
        x = (np.arange(left, right, dtype=np.float32) + 0.5 - columns / 2) / self._density
        y = (np.arange(top, bottom, dtype=np.float32) + 0.5 - rows / 2) / self._density
        window = slice(top, bottom), slice(left, right)
        return Patch(cover.astype(np.float32) / 255, x[None, :], y[:, None], self._density, window)

    def blend(self, patch: Patch, paint: Paint, alpha: Field) -> None:
        colour = rgb(paint) if isinstance(paint, str) else np.clip(paint(patch), 0, 1)
        target = self._premultiplied[patch.window]
        weight = np.clip(alpha, 0, 1)[..., None]
        target *= 1 - weight
        target[..., :3] += colour * weight
        target[..., 3:] += weight

    def fill(self, shape: Shape, paint: Paint, opacity: float = 1, grow: float = 0) -> None:
        patch = self.patch(shape, max(grow, 0) + 1)
        cover = np.clip((patch.depth() + grow) * patch.density + 0.5, 0, 1) if grow else patch.cover
        self.blend(patch, paint, cover * opacity)

    def shadow(
        self, shape: Shape, blur: float, drop: float = 0, opacity: float = 0.6, colour: str = "#000"
    ) -> None:
        """A soft copy of the shape: a shadow, or in a light colour a glow."""
        patch = self.patch(placed(shape, y=drop), 3 * blur)
        self.blend(patch, colour, patch.blurred(patch.cover, blur) * opacity)

    def inner_shadow(self, shape: Shape, blur: float, opacity: float = 0.6, colour: str = "#000") -> None:
        patch = self.patch(shape, 3 * blur)
        self.blend(patch, colour, 2 * (1 - patch.blurred(patch.cover, blur)) * patch.cover * opacity)

    def image(self) -> Image.Image:
        """The finished picture, with straight alpha."""
        width, height = self._size
        block = self._premultiplied.shape[0] // height
        pixels = self._premultiplied.reshape(height, block, width, block, 4).mean(axis=(1, 3))
        pixels[..., :3] /= np.maximum(pixels[..., 3:], 1e-6)
        levels = np.rint(np.clip(pixels, 0, 1) * 255).astype(np.uint8)
        levels[levels[..., 3] == 0] = 0
        return Image.fromarray(levels)
