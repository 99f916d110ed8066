"""Where a node's content lies in the picture, for Qt and for the rasteriser alike."""

import math

from PySide6.QtGui import QTransform

from studio.timeline.nodes import Node, Stencil
from ui.drawing.sprites import Sprite

_MOST_DETAIL = 8


def is_slanted(placed: Node | Stencil) -> bool:
    return bool(placed.angle or placed.shear)


def transform_of(placed: Node | Stencil, density: float, scale: float = 1) -> QTransform:
    """For content that is centred on 0, 0 and already has its `zoom` and the `density`, but for `scale`."""
    place = QTransform.fromTranslate(placed.x * density, placed.y * density).rotate(placed.angle)
    if placed.shear:
        place.shear(placed.shear, 0)
    return place.scale(placed.scale_x * scale, placed.scale_y * scale)


def sprite_transform(placed: Node | Stencil, sprite: Sprite, density: float) -> QTransform:
    """From the sprite's pixels to the picture's."""
    place = transform_of(placed, density, sprite.enlargement).translate(sprite.corner.x(), sprite.corner.y())
    if placed.scale_x * sprite.enlargement == placed.scale_y * sprite.enlargement == 1 and not is_slanted(
        placed
    ):
        # On whole pixels it stays sharp, and Qt copies it instead of filtering it.
        return QTransform.fromTranslate(math.floor(place.dx() + 0.5), math.floor(place.dy() + 0.5))
    return place


def detail_of(placed: Node | Stencil) -> int:
    """How many times finer its content is made to stay sharp. A pop passes through only a few of these."""
    scale = max(abs(placed.scale_x), abs(placed.scale_y))
    return 1 if scale < 1.5 else min(1 << int(math.log2(scale / 0.75)), _MOST_DETAIL)
