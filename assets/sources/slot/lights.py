"""White lights for the symbols' clips, which tint them and add them to what lies behind."""

from collections.abc import Callable

import numpy as np
from PIL import Image

from assets.sources.craft.canvas import Field

_SIDE = 192


def _light(strength: Callable[[Field, Field, Field], Field]) -> Image.Image:
    """`strength` is given x, y and the distance from the middle, each of which is 1 at an edge."""
    x, y = np.meshgrid(*[(np.arange(_SIDE) + 0.5) / _SIDE * 2 - 1] * 2)
    pixels = np.full((_SIDE, _SIDE, 4), 255, np.uint8)
    pixels[..., 3] = np.round(255 * np.clip(strength(x, y, np.hypot(x, y)), 0, 1))
    return Image.fromarray(pixels)


def _bell(distance: Field, width: float) -> Field:
    return np.exp(-((distance / width) ** 2))


def _within(reach: Field) -> Field:
    return np.clip((1 - reach) * 5, 0, 1)


def _rays(x: Field, y: Field, reach: Field) -> Field:
    turn = np.arctan2(y, x)
    beams = np.clip(np.cos(turn * 12) * 1.6 + 0.3, 0, 1) * (0.8 + 0.2 * np.cos(turn * 6))
    strength: Field = (1.7 * beams + 0.5) * np.clip(1 - reach, 0, 1) ** 1.1
    return strength


def _twinkle(x: Field, y: Field, reach: Field) -> Field:
    arms = sum(
        _bell(across / np.clip(1 - abs(along), 1e-3, 1) ** 2, 0.11) for across, along in ((x, y), (y, x))
    )
    return (arms + _bell(reach, 0.16) + 0.3 * _bell(reach, 0.42)) * _within(reach)


def lights() -> dict[str, Image.Image]:
    return {
        "halo": _light(lambda _x, _y, reach: 1.25 * _bell(reach, 0.6) * _within(reach)),
        "rays": _light(_rays),
        "ring": _light(lambda _x, _y, reach: _bell(reach - 0.86, 0.035) + 0.4 * _bell(reach - 0.77, 0.1)),
        "shine": _light(lambda x, _y, _reach: 0.85 * _bell(x - 0.15, 0.3) + 0.6 * _bell(x + 0.55, 0.09)),
        "twinkle": _light(_twinkle),
    }
