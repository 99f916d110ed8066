"""A struck gold coin, shaded at any angle of its spin."""

import math
from functools import cache

import numpy as np
from PIL import Image
from scipy import ndimage

from assets.sources.craft.canvas import Canvas, Field, Patch
from assets.sources.craft.ornament import sparkle
from assets.sources.craft.paints import bevel, lit_gold, normals
from assets.sources.craft.shapes import around, box, cut, disc, star

_RADIUS = 29.0
_HALF_THICKNESS = 4.0
_SIZE = 64
# Well inside its frame: a spill has hundreds of coins, and larger ones bury the amount behind them.
_SPRITE_RADIUS = 19


@cache
def _die() -> tuple[Patch, Field]:
    """The face as four layers: its normal, and the shade that gathers beside the relief."""
    canvas = Canvas(_SIZE, _SIZE, 8, 1)
    height = np.zeros((_SIZE * 8, _SIZE * 8), np.float32)
    reliefs = [
        (cut(disc(_RADIUS + 0.5), disc(24)), 2.2),
        (around(disc(1.15, 0, 21), 24), 1.1),
        (star(5, 18, 8.2), 12),
    ]
    for shape, width in reliefs:
        patch = canvas.patch(shape, _SIZE)
        height += np.maximum(bevel(patch, width), 0) * (0.7 if width > 3 else 1)
    hollow = np.clip(patch.blurred(height, 1.3) - height, 0, 1)
    return patch, np.dstack([normals(height, patch.density), hollow])


def draw_coin(canvas: Canvas, radius: float, turn_degrees: float, lean_degrees: float, y: float = 0) -> None:
    """The coin turned about an axis that leans from the upright."""
    patch = canvas.patch(box(2.2 * radius, 2.2 * radius, y=y))
    sin, cos = math.sin(math.radians(turn_degrees)), math.cos(math.radians(turn_degrees))
    lean_sin, lean_cos = math.sin(math.radians(lean_degrees)), math.cos(math.radians(lean_degrees))
    zoom = radius / _RADIUS
    across = (patch.x * lean_cos + (patch.y - y) * lean_sin) / zoom
    along = ((patch.y - y) * lean_cos - patch.x * lean_sin) / zoom
    to_view = np.array([[lean_cos, -lean_sin, 0], [lean_sin, lean_cos, 0], [0, 0, 1]]) @ np.array(
        [[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]]
    )

    def cover(distance: Field, limit: float) -> Field:
        return np.asarray(np.clip((limit - distance) * zoom * patch.density + 0.5, 0, 1))

    body = np.hypot(np.maximum(np.abs(across) - _HALF_THICKNESS * abs(sin), 0) / cos, along)
    canvas.blend(patch, "#5a2c03", cover(body, _RADIUS + 1.2))

    latitude = np.arcsin(np.clip(along / _RADIUS, -1, 1))
    rim = np.dstack([-math.copysign(1, sin) * np.cos(latitude), np.sin(latitude), np.zeros_like(latitude)])
    milling = 0.43 + 0.17 * np.sin(latitude * 34)
    canvas.blend(patch, lambda _: lit_gold(rim @ to_view.T, milling), cover(body, _RADIUS))

    die, layers = _die()
    face_x = (across - _HALF_THICKNESS * sin) / cos
    where = [(along + _SIZE / 2) * die.density - 0.5, (face_x + _SIZE / 2) * die.density - 0.5]
    face = np.dstack([ndimage.map_coordinates(layers[..., i], where, order=1) for i in range(4)])
    glint = np.exp(-(((face_x + 0.6 * along + 12 + 0.55 * turn_degrees) / 10) ** 2))
    # Evened out between facing the light and facing away, so that no frame is dull or washed out.
    tone = 0.55 + 0.24 * glint - 0.003 * along - 0.8 * face[..., 3] + 0.2 * sin + 0.22 * sin**2
    canvas.blend(
        patch, lambda _: lit_gold(face[..., :3] @ to_view.T, tone), cover(np.hypot(face_x, along), _RADIUS)
    )


def spin_frames() -> dict[str, Image.Image]:
    """Half a turn, which loops because both faces are alike. It hurries through edge-on."""
    frames = {}
    for number, turn in enumerate((7, 22, 37, 53, 70, -70, -53, -37, -22, -7)):
        canvas = Canvas(_SIZE, _SIZE, 1, 6)
        draw_coin(canvas, _SPRITE_RADIUS, turn, 14)
        if turn == -22:
            sparkle(canvas, 15, -11, -13)
        frames[str(number)] = canvas.image()
    return frames
