"""A sign of enamel and lamps, and the crest that tops it."""

import numpy as np

from assets.sources.craft.canvas import Canvas
from assets.sources.craft.ornament import bulb, jewel
from assets.sources.craft.paints import GOLD_EDGE, gild, radial
from assets.sources.craft.shapes import Shape, mirrored, path, placed, spaced_along, stretched, stroke

_RUBY = "#b8162f", "#7a0a1f", "#3a0410", "#1c0208"


def marquee(canvas: Canvas, outline: Shape, rim: float) -> None:
    """Ruby enamel in a gold frame, with a row of lamps in the frame's channel."""
    canvas.fill(outline, GOLD_EDGE, grow=rim / 2 + 1.5)
    canvas.fill(outline, radial(340, 200, *_RUBY, y=-10))
    patch = canvas.patch(outline)
    beams = np.clip(np.cos(np.arctan2(patch.y, patch.x * 0.6) * 28) * 8, 0, 1)
    beams *= np.minimum(np.hypot(patch.x, patch.y) / 160, 1)
    canvas.blend(patch, "#ff6a3a", patch.cover * beams * 0.1)
    canvas.inner_shadow(outline, 15, 0.85)
    gild(canvas, stroke(outline, rim), rim * 0.22)
    canvas.fill(stroke(outline, rim * 0.46), "#58100c")
    canvas.inner_shadow(stroke(outline, rim * 0.46), 1, 0.6)
    for x, y in spaced_along(outline, 60):
        bulb(canvas, rim * 0.15, x, y)


def crest(canvas: Canvas, y: float, flip: int) -> None:
    """A fan of gold petals behind a ruby."""
    petal = path("M0 0 C-13 -19 -8 -30 0 -37 C8 -30 13 -19 0 0 Z")
    for angle in 81, 54, 27, 0:
        gild(canvas, placed(stretched(mirrored(placed(petal, degrees=angle)), 1, flip), y=y), 5)
    jewel(canvas, 14, 0, y)
