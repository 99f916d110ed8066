"""The hands' plaques, the win plate, and the logo."""

from PIL import Image

from assets.sources.craft.canvas import Canvas
from assets.sources.craft.lettering import gild_letters, text
from assets.sources.craft.marquee import crest, marquee
from assets.sources.craft.ornament import SUITS, flourish, jewel, sparkle
from assets.sources.craft.paints import gild, vertical
from assets.sources.craft.shapes import (
    Shape,
    box,
    clipped,
    path,
    placed,
    stretched,
    stroke,
)

_ENAMELS = {"idle": ("#1b2a26", "#070d0c"), "bet": ("#173a5e", "#06101f"), "winner": ("#86101f", "#2c030b")}
_GLOWS = {"bet": (0.9, "#58c8ff"), "winner": (1.5, "#ffc93c")}


def plaque(state: str) -> Image.Image:
    canvas = Canvas(232, 96)
    face = box(214, 78, 14)
    if state == "idle":
        canvas.shadow(face, 2.2, 2, 0.7)
    else:
        canvas.shadow(box(218, 82, 16), 2.3, 0, *_GLOWS[state])
    canvas.fill(face, vertical(-39, 39, *_ENAMELS[state]))
    canvas.inner_shadow(face, 3, 0.5)
    canvas.fill(clipped(face, path("M-110 -40 L110 -40 110 -22 Q0 -20 -110 -4 Z")), "#fff", 0.035)
    canvas.fill(stroke(box(205, 69, 10), 0.6), "#e6c670", 0.3)
    rim = 4 if state == "winner" else 2.2
    gild(canvas, stroke(face, rim), rim / 2)
    return canvas.image()


def _cartouche() -> Shape:
    return path(
        "M0 -116 C90 -116 150 -102 236 -102 C236 -82 248 -70 268 -70 C268 -40 272 -18 284 0"
        "C272 18 268 40 268 70 C248 70 236 82 236 102 C150 102 90 116 0 116"
        "C-90 116 -150 102 -236 102 C-236 82 -248 70 -268 70 C-268 40 -272 18 -284 0"
        "C-272 -18 -268 -40 -268 -70 C-248 -70 -236 -82 -236 -102 C-150 -102 -90 -116 0 -116 Z"
    )


def you_won_plate() -> Image.Image:
    canvas = Canvas(620, 320)
    plate = _cartouche()
    canvas.shadow(stretched(plate, 1.02, 1.08), 6, 6, 0.85)
    for flip in 1, -1:
        flourish(canvas, -121 * flip, flip)
    marquee(canvas, plate, 22)
    for flip in 1, -1:
        crest(canvas, -116 * flip, flip)
        jewel(canvas, 14, 284 * flip, 0)
    for radius, x, y in (28, -240, -108), (18, 140, -117), (24, 273, 76):
        sparkle(canvas, radius, x, y)
    return canvas.image()


def logo() -> Image.Image:
    canvas = Canvas(640, 300)
    shield = placed(stretched(_cartouche(), 1.04, 0.94), y=12)
    canvas.shadow(shield, 5, 8, 0.8)
    flourish(canvas, -104, 1)
    marquee(canvas, shield, 18)
    for words, y, height in ("HEDGE", -20, 84), ("YOUR HAND", 64, 44):
        gild_letters(canvas, placed(text(words, height, 3), y=y), y - height / 2, height)
    crest(canvas, -101, 1)
    for x, y, suit in (-250, -4, "s"), (250, -4, "c"), (-250, 30, "h"), (250, 30, "d"):
        gild(canvas, placed(SUITS[suit], x, y, 0.25), 3)
    for radius, x, y in (22, -200, -61), (16, 128, 42):
        sparkle(canvas, radius, x, y)
    return canvas.image()
