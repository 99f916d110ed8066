"""The wheel: its face, rim, hub, flapper and stand, and the lights that are laid over them."""

import math

import numpy as np
from PIL import Image

from assets.sources.craft.canvas import Canvas
from assets.sources.craft.lettering import gild_letters, text
from assets.sources.craft.ornament import jewel, sparkle
from assets.sources.craft.paints import GOLD_EDGE, gild, gold, radial, vertical
from assets.sources.craft.shapes import (
    Shape,
    around,
    box,
    clipped,
    cut,
    disc,
    path,
    placed,
    polygon,
    star,
    stroke,
)

SEGMENTS = "40 1 - 5 2 ×2 1 - 10 2 20 1 - 5 2 ×3 1 - 10 -".split()  # noqa: SIM905
"""Clockwise from the top. A dash pays nothing."""
_DEGREES = 360 / len(SEGMENTS)
_RADIUS, _LAMP_RADIUS, _LAMPS = 262, 279, 40
_ENAMELS = {
    "-": ("#0a0d1c", "#1b2340", "#2b3660"),
    "1": ("#06245e", "#0f58c8", "#2c93f5"),
    "2": ("#03361f", "#0b8a48", "#27c46c"),
    "5": ("#2c0a58", "#6a1fc0", "#a04cf0"),
    "10": ("#5e1c02", "#d2560a", "#ff8d1e"),
    "20": ("#560a3a", "#c4157e", "#ff4aac"),
    "40": ("#4a020c", "#c00a22", "#ff3040"),
    "×": ("#03303a", "#058f9e", "#1fd6d6"),
}


def _wedge() -> Shape:
    """The segment at the top."""
    half = 300 * math.tan(math.radians(_DEGREES / 2))
    return clipped(polygon([(0, 0), (-half, -300), (half, -300)]), disc(_RADIUS))


def _on_circle(radius: float, degrees: float) -> tuple[float, float]:
    return radius * math.sin(math.radians(degrees)), -radius * math.cos(math.radians(degrees))


def _segment(label: str) -> Image.Image:
    """Upright, so that every number is lit from above when it wins."""
    canvas = Canvas(540, 540, 1.75, 1)
    canvas.fill(_wedge(), radial(_RADIUS, _RADIUS, *_ENAMELS[label[0] if "×" in label else label]), grow=0.6)
    canvas.inner_shadow(_wedge(), 4, 0.4)
    if label == "-":
        canvas.fill(placed(star(4, 17, 6), y=-208), "#56649c")
    else:
        height = 48 if len(label) == 1 else 36
        gild_letters(canvas, placed(text(label, height, -7), y=-208), -208 - height / 2, height)
        for y, size in (-156, 11), (-129, 8.5), (-107, 6.5):
            is_special = "×" in label or int(label) >= 20
            gild(canvas, placed(star(5, size, size * 0.45) if is_special else disc(size * 0.42), y=y), 3)
    return canvas.image()


def wheel_face() -> Image.Image:
    canvas = Canvas(540, 540, 1.75, 2)
    gild(canvas, around(box(3, _RADIUS, y=-_RADIUS / 2), len(SEGMENTS)), 1.5)
    for number in range(len(SEGMENTS)):
        gild(canvas, disc(6, *_on_circle(_RADIUS - 13, number * _DEGREES)), 6)
    spokes = canvas.image().rotate(_DEGREES / 2, Image.Resampling.BICUBIC)
    face, segments = Image.new("RGBA", spokes.size), {label: _segment(label) for label in SEGMENTS}
    for number, label in enumerate(SEGMENTS):
        face.alpha_composite(segments[label].rotate(-number * _DEGREES, Image.Resampling.BICUBIC))
    return Image.alpha_composite(face, spokes)


def blurred(face: Image.Image) -> Image.Image:
    """As it is seen at full speed."""
    small = face.convert("RGBa").resize((540, 540), Image.Resampling.LANCZOS)
    turns = [np.asarray(small.rotate(each, Image.Resampling.BILINEAR)) for each in np.linspace(-5, 5, 41)]
    return Image.frombytes("RGBa", small.size, np.mean(turns, 0).astype(np.uint8).tobytes()).convert("RGBA")


def wheel_rim() -> Image.Image:
    """With the hub, and the gloss and shade that stay still as the face turns."""
    canvas = Canvas(620, 620, 1.5, 2)
    canvas.inner_shadow(disc(_RADIUS + 2), 6, 0.6)
    glass = canvas.patch(disc(_RADIUS))
    canvas.blend(glass, "#fff", glass.cover * 0.13 * np.exp(-(((glass.x + glass.y + 190) / 90) ** 2)))
    canvas.blend(glass, "#02030c", glass.cover * np.clip((glass.y + glass.x * 0.4) / 900, 0, 1))
    ring = cut(disc(298), disc(_RADIUS - 2))
    canvas.fill(ring, GOLD_EDGE, grow=1.5)
    canvas.fill(ring, gold(6))
    canvas.fill(channel := stroke(disc(_LAMP_RADIUS), 21), vertical(-290, 290, "#a8122a", "#560814"))
    canvas.inner_shadow(channel, 2, 0.7)
    for number in range(_LAMPS):
        x, y = _on_circle(_LAMP_RADIUS, number * 360 / _LAMPS)
        gild(canvas, disc(8, x, y), 2)
        canvas.fill(disc(5.6, x, y), radial(8, 8, "#ffe9b0", "#c98a2c", "#6b3604", x=x - 1, y=y - 2))
    canvas.shadow(disc(80), 6, 5, 0.8)
    gild(canvas, star(20, 88, 72), 5)
    canvas.fill(disc(64), radial(80, 80, "#e2304a", "#9c0f28", "#3a0410", x=-10, y=-18))
    canvas.inner_shadow(disc(64), 5, 0.7)
    gild(canvas, stroke(disc(64), 6), 3)
    gild(canvas, star(5, 48, 21), 20)
    sparkle(canvas, 20, -44, -46)
    return canvas.image()


def wheel_lamps() -> Image.Image:
    """Every fourth lamp, lit. Turned a lamp at a time, they chase round the rim."""
    canvas = Canvas(620, 620, 1, 1)
    for number in range(0, _LAMPS, 4):
        x, y = _on_circle(_LAMP_RADIUS, number * 360 / _LAMPS)
        canvas.shadow(disc(12, x, y), 6, 0, 0.9, "#ffb83c")
        canvas.shadow(disc(6.5, x, y), 1, 0, 1, "#fffdf0")
    return canvas.image()


def winner_shade() -> Image.Image:
    canvas = Canvas(540, 540, 1, 2)
    canvas.fill(cut(disc(_RADIUS), _wedge()), "#02030c")
    return canvas.image()


def winner_light() -> Image.Image:
    canvas = Canvas(140, 300, 1.5, 1)
    wedge = placed(_wedge(), y=131)
    canvas.fill(wedge, "#ffe9a8", 0.14)
    canvas.shadow(stroke(wedge, 10), 6, 0, 1, "#ffc23c")
    canvas.shadow(stroke(wedge, 3.5), 0.7, 0, 1, "#fffdf0")
    return canvas.image()


def flapper() -> Image.Image:
    """It hangs from the picture's centre."""
    canvas = Canvas(70, 140)
    tongue = path("M0 -21 C14 -21 22 -10 21 2 C20 16 7 36 0 58 C-7 36 -20 16 -21 2 C-22 -10 -14 -21 0 -21 Z")
    canvas.shadow(tongue, 3, 4, 0.9)
    canvas.fill(tongue, GOLD_EDGE, grow=2)
    canvas.fill(tongue, gold(9))
    jewel(canvas, 11, 0, 0)
    return canvas.image()


def wheel_stand() -> Image.Image:
    canvas = Canvas(460, 260, 1.5)
    canvas.shadow(box(400, 20, 10, y=106), 7, 2, 0.9)
    post = path("M-70 -125 L70 -125 C74 -20 100 50 160 78 L-160 78 C-100 50 -74 -20 -70 -125 Z")
    for shape, top, bottom in (post, -125, 78), (box(400, 34, 8, y=92), 75, 109):
        canvas.fill(shape, vertical(top, bottom, "#22020a", "#a8122a", "#560814"))
        canvas.inner_shadow(shape, 6, 0.6)
        gild(canvas, stroke(shape, 6), 3)
    for x, y, size in (0, 22, 26), (-56, 42, 13), (56, 42, 13):
        gild(canvas, placed(star(5, size, size * 0.45), x, y), size / 3)
    return canvas.image()
