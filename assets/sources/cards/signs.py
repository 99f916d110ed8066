"""The hands' plaques, the win plate with its rays, and the logo."""

import numpy as np
from PIL import Image

from assets.sources.craft.canvas import Canvas
from assets.sources.craft.lettering import gild_letters, text
from assets.sources.craft.ornament import LEAF, SUITS, jewel, scroll, sparkle
from assets.sources.craft.paints import GOLD_EDGE, gild, radial, vertical
from assets.sources.craft.shapes import (
    Shape,
    around,
    box,
    clipped,
    disc,
    mirrored,
    path,
    placed,
    stretched,
    stroke,
    union,
)

_RUBY = "#b8162f", "#7a0a1f", "#3a0410", "#1c0208"


def plaque(state: str) -> Image.Image:
    canvas = Canvas(232, 96)
    face = box(214, 78, 14)
    if state == "idle":
        canvas.shadow(face, 2.2, 2, 0.7)
    else:
        canvas.shadow(
            box(218, 82, 16),
            2.3,
            0,
            1.5 if state == "winner" else 0.9,
            "#ffc93c" if state == "winner" else "#58c8ff",
        )
    colours = {
        "idle": ("#1b2a26", "#070d0c"),
        "bet": ("#173a5e", "#06101f"),
        "winner": ("#86101f", "#2c030b"),
    }
    canvas.fill(face, vertical(-39, 39, *colours[state]))
    canvas.inner_shadow(face, 3, 0.5)
    canvas.fill(clipped(face, path("M-110 -40 L110 -40 110 -22 Q0 -20 -110 -4 Z")), "#fff", 0.035)
    canvas.fill(stroke(box(205, 69, 10), 0.6), "#e6c670", 0.3)
    rim = 4 if state == "winner" else 2.2
    gild(canvas, stroke(face, rim), rim / 2)
    return canvas.image()


def _flourish(canvas: Canvas, y: float, scale: float, flip: int) -> None:
    """Scrolls and leaves spreading both ways from (0, y)."""
    parts = [
        placed(LEAF, 128, 14, 1.5, 6),
        placed(scroll(15, 7), 82, 6, degrees=2),
        placed(LEAF, 62, 2, 1.2, -20),
        placed(scroll(19, 9), 8, -2, degrees=-4),
    ]
    for part in parts:
        gild(canvas, placed(stretched(mirrored(part), 1, flip), 0, y, scale), 3.6 * scale)


def _cartouche() -> Shape:
    quarter = path(
        "M0 -122 C90 -122 150 -106 232 -106 C232 -84 246 -72 268 -72 C268 -40 274 -18 288 0 L0 0 Z"
    )
    half = mirrored(quarter)
    return union(half, stretched(half, 1, -1))


def you_won_plate() -> Image.Image:
    canvas = Canvas(620, 320)
    plate = _cartouche()
    canvas.shadow(plate, 7, 7, 0.85)
    for flip in 1, -1:
        _flourish(canvas, -130 * flip, 1, flip)
    canvas.fill(plate, GOLD_EDGE, grow=9.5)
    canvas.fill(plate, radial(330, 190, *_RUBY, y=-10))
    patch = canvas.patch(plate)
    beams = np.clip(np.cos(np.arctan2(patch.y, patch.x * 0.6) * 28) * 8, 0, 1)
    canvas.blend(
        patch, "#ff7a4a", patch.cover * beams * 0.09 * np.minimum(np.hypot(patch.x, patch.y) / 160, 1)
    )
    canvas.inner_shadow(plate, 12, 0.75)
    inner = stretched(plate, 0.945, 0.885)
    gild(canvas, stroke(inner, 1.8), 0.9)
    gild(canvas, stroke(plate, 16, sharp=True), 7)
    for step in range(64):
        point = plate.pointAtPercent(step / 64)
        canvas.shadow(disc(4.5, point.x(), point.y()), 2.5, 0, 0.7, "#fff0b0")
        canvas.fill(disc(3.9, point.x(), point.y()), "#7a4206")
        canvas.fill(
            disc(3, point.x(), point.y()),
            radial(3.4, 3.4, "#fff", "#fffbe0", "#ffd560", x=point.x(), y=point.y()),
        )
    for angle in 75, 50, 25, 0:
        gild(
            canvas,
            placed(
                mirrored(placed(path("M0 0 C-12 -20 -7 -30 0 -36 C7 -30 12 -20 0 0 Z"), degrees=angle)),
                y=-121,
            ),
            5,
        )
    jewel(canvas, 14, 0, -122)
    jewel(canvas, 13, 0, 126)
    for x in -286, 286:
        jewel(canvas, 12, x, 0)
    for radius, x, y in (24, -232, -108), (17, 128, -120), (20, 262, 74):
        sparkle(canvas, radius, x, y)
    return canvas.image()


def win_rays() -> Image.Image:
    canvas = Canvas(900, 900, 1, 1)
    patch = canvas.patch(box(900, 900))
    reach, angle = np.minimum(np.hypot(patch.x, patch.y) / 448, 1), np.arctan2(patch.y, patch.x)
    beams = np.clip(0.4 + 1.4 * np.cos(angle * 18), 0, 1) * (0.8 + 0.2 * np.cos(angle * 9))
    beams += 0.4 * np.clip(-np.cos(angle * 18), 0, 1) ** 14
    alpha = (0.3 + 0.7 * beams + 0.8 * (1 - reach) ** 2) * (1 - reach**2) ** 1.6
    canvas.blend(patch, radial(450, 450, "#fffbe0", "#ffe27c", "#ffc23a", "#ff9d1e"), alpha)
    return canvas.image()


def logo() -> Image.Image:
    canvas = Canvas(640, 300)
    shield = placed(stretched(_cartouche(), 1.03, 0.9), y=10)
    canvas.shadow(shield, 6, 5, 0.8)
    _flourish(canvas, -106, 0.95, 1)
    canvas.fill(shield, radial(340, 180, *_RUBY))
    canvas.inner_shadow(shield, 10, 0.7)
    gild(canvas, stroke(shield, 9, sharp=True), 4.5)
    for words, y, height in ("HEDGE", -24, 86), ("YOUR HAND", 62, 46):
        gild_letters(canvas, placed(text(words, height, 3), y=y), y - height / 2, height)
    gild(canvas, placed(around(placed(LEAF, 0, -8, 0.7, -90), 12), y=-110), 3)
    jewel(canvas, 22, 0, -110)
    gild(canvas, placed(SUITS["s"], 0, -111, 0.27), 3)
    for x, suit in (-258, "h"), (258, "d"), (0, "c"):
        gild(canvas, placed(SUITS[suit], x, 10 if x else 121, 0.26 if x else 0.36), 4)
    for radius, x, y in (22, -196, -66), (16, 120, -62):
        sparkle(canvas, radius, x, y)
    return canvas.image()
