"""The logo, the popups' plate and the counters' plaque."""

import numpy as np
from PIL import Image

from assets.sources.craft.canvas import Canvas
from assets.sources.craft.ornament import flourish, sparkle
from assets.sources.craft.paints import GOLD, GOLD_EDGE, gild, radial, vertical
from assets.sources.craft.shapes import (
    Shape,
    box,
    cut,
    disc,
    mirrored,
    path,
    placed,
    spaced_along,
    star,
    stretched,
    stroke,
    union,
)
from assets.sources.slot.materials import (
    MOONSTONE,
    NIGHT,
    SAPPHIRE,
    TURQUOISE,
    cabochon,
    clouds,
    cut_star,
    gold_words,
    outlined_gold,
    polished,
)


def _tablet() -> Shape:
    quarter = path(
        "M0 -120 C70 -120 110 -104 236 -104 L236 -90 254 -90 254 -66 C274 -50 280 -24 280 1 L0 1 Z"
    )
    return union(mirrored(quarter), stretched(mirrored(quarter), 1, -1))


def _night_enamel(canvas: Canvas, outline: Shape, rim: float) -> None:
    """A starry sky in a gold frame, whose channel is set with stars."""
    canvas.fill(outline, GOLD_EDGE, grow=rim / 2 + 1.5)
    canvas.fill(outline, radial(340, 200, *NIGHT))
    patch = canvas.patch(outline)
    canvas.blend(patch, "#b040e0", patch.cover * np.clip(0.08 + 0.08 * clouds(patch, 80, 2, 1.6), 0, 1))
    beams = np.clip(np.cos(np.arctan2(patch.y, patch.x * 0.6) * 28) * 8, 0, 1)
    canvas.blend(
        patch, "#8a7cff", patch.cover * beams * 0.09 * np.minimum(np.hypot(patch.x, patch.y) / 160, 1)
    )
    for x, y, radius in np.random.default_rng(4).uniform((-250, -95, 0.4), (250, 95, 1.1), (90, 3)):
        canvas.fill(disc(radius, x, y), "#e4dcff", 0.6)
    canvas.inner_shadow(outline, 14, 0.8)
    gild(canvas, stroke(outline, rim), rim * 0.22)
    canvas.fill(stroke(outline, rim * 0.48), "#14207c")
    canvas.inner_shadow(stroke(outline, rim * 0.48), 1, 0.6)
    for x, y in spaced_along(outline, 64):
        canvas.shadow(disc(rim * 0.15, x, y), rim * 0.12, 0, 0.9, "#6cd0ff")
        canvas.fill(placed(star(4, rim * 0.26, rim * 0.08), x, y), "#fff")


def _crest(canvas: Canvas, reach: float, y: float) -> None:
    canvas.shadow(disc(reach * 0.62, 0, y), 3, 2, 0.9)
    cut_star(canvas, [reach, reach * 0.66, reach * 0.84, reach * 0.66] * 4, reach * 0.46, GOLD, 1j * y)
    cabochon(canvas, SAPPHIRE, reach * 0.34, 0, y)


def _moons(canvas: Canvas, x: float, y: float) -> None:
    """A crescent at each end, opening outwards round a star."""
    for side in -1, 1:
        moon = placed(stretched(cut(disc(29), disc(23, 12)), side), side * x, y)
        canvas.shadow(moon, 2, 2, 0.9)
        canvas.fill(moon, polished(8, MOONSTONE, 0.6))
        outlined_gold(canvas, stroke(moon, 2.2), 1.1)
        cut_star(canvas, [15, 8] * 4, 4.5, GOLD, complex(side * (x + 12), y))


def popup_plate() -> Image.Image:
    canvas = Canvas(620, 320)
    canvas.shadow(stretched(_tablet(), 1.02, 1.08), 6, 6, 0.85)
    for flip in 1, -1:
        flourish(canvas, -122 * flip, flip)
    _night_enamel(canvas, _tablet(), 20)
    for y in -121, 121:
        _crest(canvas, 35, y)
    _moons(canvas, 277, 0)
    for radius, x, y in (26, -238, -110), (18, 140, -114), (22, 256, 92):
        sparkle(canvas, radius, x, y)
    return canvas.image()


def logo() -> Image.Image:
    canvas = Canvas(640, 300)
    shield = placed(stretched(_tablet(), 1.02, 0.95), y=12)
    canvas.shadow(shield, 5, 6, 0.8)
    flourish(canvas, -105, 1)
    _night_enamel(canvas, shield, 16)
    _moons(canvas, 286, 12)
    gold_words(canvas, "TEMPLE OF", 48, -38, 400)
    gold_words(canvas, "STARS", 90, 47, 450)
    _crest(canvas, 38, -108)
    for radius, x, y in (24, -200, 6), (18, 160, -60), (16, 214, 84):
        sparkle(canvas, radius, x, y)
    return canvas.image()


def panel() -> Image.Image:
    canvas = Canvas(176, 112)
    face = union(box(160, 74, 7), box(142, 92, 7))
    canvas.shadow(face, 2.2, 2, 0.9)
    canvas.fill(face, vertical(-46, 46, *NIGHT[1:]))
    canvas.inner_shadow(face, 4, 0.6)
    gild(canvas, stroke(face, 4.4), 2.2)
    for y in -46, 46:
        cut_star(canvas, [9, 17] * 2, 5, GOLD, 1j * y)
    for x in -79, 79:
        cabochon(canvas, TURQUOISE, 4.6, x)
    return canvas.image()
