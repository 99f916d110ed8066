"""Gradients, and polished gold lit from a height field."""

import numpy as np

from assets.sources.craft.canvas import Canvas, Field, Patch, Shader, rgb
from assets.sources.craft.shapes import Shape

GOLD = ("#2a1200", "#6b3604", "#b06e0e", "#e5a625", "#fbd356", "#fff0a6", "#fffef2")
GOLD_EDGE = "#2b1402"
_KEY_LIGHT = np.array([-0.42, -0.66, 0.62], np.float32)
_BOUNCE_LIGHT = np.array([0.55, 0.72, 0.42], np.float32)


def ramp(position: Field, *colours: str) -> Field:
    """Evenly spaced colours, looked up at positions from 0 to 1."""
    stops = np.linspace(0, 1, len(colours))
    channels = np.array([rgb(colour) for colour in colours]).T
    return np.stack([np.interp(position, stops, channel).astype(np.float32) for channel in channels], -1)


def vertical(top: float, bottom: float, *colours: str) -> Shader:
    return lambda patch: ramp((patch.y - top) / (bottom - top), *colours)


def radial(across: float, down: float, *colours: str, x: float = 0, y: float = 0) -> Shader:
    return lambda patch: ramp(np.hypot((patch.x - x) / across, (patch.y - y) / down), *colours)


def bevel(patch: Patch, width: float) -> Field:
    """The height of the shape when its edge is rounded over `width`."""
    rise = np.minimum(patch.depth() / width, 1)
    return patch.blurred(width * 0.62 * rise * (2 - rise), max(width * 0.07, 0.9 / patch.density))


def normals(height: Field, density: float) -> Field:
    down, across = np.gradient(height, 1 / density)
    vectors = np.stack([-across, -down, np.ones_like(height)], -1)
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def lit_gold(normal: Field, tone: Field) -> Field:
    """Gold under a key light and a warm bounce. `tone` is how bright a flat part is, from 0 to 1."""
    key = np.maximum(normal @ _KEY_LIGHT, 0)
    bounce = np.maximum(normal @ _BOUNCE_LIGHT, 0)
    return ramp(tone + 0.62 * (key - _KEY_LIGHT[2]) + 0.22 * key**20 + 0.36 * bounce**10, *GOLD)


def gold(width: float) -> Shader:
    """Bevelled gold, crossed by slanting reflections."""

    def shade(patch: Patch) -> Field:
        span = max(patch.x.size, patch.y.size) / patch.density
        tone = 0.56 + 0.13 * np.cos((patch.x + 0.7 * patch.y) / span * 15 + 1)
        return lit_gold(normals(bevel(patch, width), patch.density), tone)

    return shade


def gold_face(width: float, top: float, bottom: float) -> Shader:
    """Bevelled gold for lettering, which mirrors a bright sky above a warm horizon."""

    def shade(patch: Patch) -> Field:
        down = (patch.y - top) / (bottom - top)
        tone = np.interp(down, [0, 0.42, 0.6, 1], [0.88, 0.7, 0.49, 0.68])
        return lit_gold(normals(bevel(patch, width), patch.density), tone)

    return shade


def gild(canvas: Canvas, shape: Shape, width: float) -> None:
    """Lay raised gold, with the shadow that seats it."""
    canvas.shadow(shape, 0.3 + width * 0.35, width * 0.35, 0.85)
    canvas.fill(shape, gold(width))
