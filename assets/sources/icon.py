"""The application's icon: a coin in the spotlight, on a stage."""

import numpy as np
from PIL import Image

from assets.sources.craft.canvas import Canvas, Field, Patch
from assets.sources.craft.coin import draw_coin
from assets.sources.craft.ornament import sparkle
from assets.sources.craft.paints import gild, radial, ramp
from assets.sources.craft.shapes import box, clipped, disc, mirrored, path, placed, stretched, stroke


def _velvet(patch: Patch) -> Field:
    folds = np.cos((124 - np.abs(patch.x)) / (190 - patch.y) * 95)
    return ramp(0.55 + 0.3 * folds - patch.y / 700, "#3a0410", "#9c1028", "#e03346")


def icon() -> Image.Image:
    canvas = Canvas(256, 256, 1, 3)
    tile = box(236, 236, 52)
    canvas.fill(tile, radial(150, 160, "#6a3a5a", "#27132e", "#0c0612"))
    canvas.fill(clipped(tile, box(256, 60, y=98)), radial(130, 46, "#ffd98a", "#9a5620", "#2a1208", y=84))
    curtains = clipped(
        tile, mirrored(path("M8 -120 L120 -120 120 84 92 84 Q94 50 102 28 C60 0 22 -60 8 -120 Z"))
    )
    canvas.shadow(clipped(curtains, box(210, 210, 52)), 4, 0, 0.7)
    canvas.fill(curtains, _velvet)
    canvas.shadow(placed(stretched(disc(52), 1, 0.14), y=84), 3, 0, 0.8)
    canvas.shadow(disc(76, y=6), 8, 0, 0.5, "#ffc040")
    draw_coin(canvas, 74, -22, 0, y=6)
    gild(canvas, stroke(tile, 7), 3.5)
    sparkle(canvas, 26, -44, -46)
    return canvas.image()
