"""A chest, a coin, a ribbon and a badge, which suit any game."""

from pathlib import Path

from PIL import Image

from assets.sources.craft.canvas import Canvas
from assets.sources.craft.ornament import jewel, sparkle
from assets.sources.craft.packing import write_atlas
from assets.sources.craft.paints import GOLD_EDGE, gild, gold, radial, vertical
from assets.sources.craft.shapes import (
    Shape,
    around,
    box,
    clipped,
    disc,
    mirrored,
    path,
    placed,
    star,
    stroke,
    union,
)

_RUBY = "#e2304a", "#b0122e", "#6e0a1e", "#3a0410"


def _panel(canvas: Canvas, shape: Shape, top: float, bottom: float, *colours: str) -> None:
    """Lacquer, bound with two straps and a rim of gold."""
    canvas.fill(shape, GOLD_EDGE, grow=4.5)
    canvas.fill(shape, vertical(top, bottom, *colours))
    canvas.inner_shadow(shape, 6, 0.6)
    for x in -42, 42:
        gild(canvas, clipped(box(13, 200, x=x), shape), 3)
    gild(canvas, stroke(shape, 7), 3)


def chest(is_open: bool) -> Image.Image:
    canvas = Canvas(190, 190)
    canvas.shadow(box(156, 14, 7, y=68), 4, 2, 0.7)
    if is_open:
        lid = path("M-66 4 L-76 -50 Q-76 -70 -52 -72 L52 -72 Q76 -70 76 -50 L66 4 Z")
        canvas.fill(lid, GOLD_EDGE, grow=4.5)
        canvas.fill(lid, radial(95, 85, "#f2a52a", "#7a1218", "#3a0410", "#1c0208", y=8))
        gild(canvas, stroke(lid, 7), 3)
        for row, y in enumerate((-8, 0)):
            for x in range(-45 - 9 * row, 55, 18):
                gild(canvas, disc(11, x, y + abs(x) / 9), 4)
    _panel(canvas, box(144, 62, 5, y=35), 4, 66, *_RUBY[1:])
    if not is_open:
        lid = path("M-74 4 L-74 -14 Q-74 -52 -40 -52 L40 -52 Q74 -52 74 -14 L74 4 Z")
        _panel(canvas, lid, -52, 4, "#ff7a80", *_RUBY[:3])
        sparkle(canvas, 17, -52, -46)
    gild(canvas, path("M-17 -6 L17 -6 17 20 Q12 32 0 37 Q-12 32 -17 20 Z"), 4)
    canvas.fill(union(disc(5, 0, 9), box(4.5, 14, 2, y=17)), GOLD_EDGE)
    return canvas.image()


def medal(*enamel: str) -> Image.Image:
    canvas = Canvas(300, 300)
    canvas.fill(disc(144), GOLD_EDGE, grow=3)
    canvas.fill(disc(144), gold(9))
    gild(canvas, around(disc(3.6, 0, 127), 44), 3)
    canvas.fill(disc(114), radial(150, 150, *enamel, x=-20, y=-35))
    canvas.inner_shadow(disc(114), 8, 0.7)
    gild(canvas, stroke(disc(114), 6), 3)
    for y in -76, 76:
        for x, size in (-34, 10), (0, 16), (34, 10):
            gild(canvas, placed(star(5, size, size * 0.45), x, y * (1 - abs(x) / 400)), 4)
    return canvas.image()


def ribbon() -> Image.Image:
    canvas = Canvas(700, 170, 1.5)
    tails = mirrored(path("M250 -30 L340 -30 314 18 340 66 250 66 Z"))
    face = box(580, 108, 6, y=-10)
    canvas.shadow(union(tails, face), 4, 5, 0.7)
    canvas.fill(tails, vertical(-30, 66, *_RUBY[1:]))
    gild(canvas, stroke(tails, 4), 2)
    canvas.fill(mirrored(path("M250 44 L290 44 250 66 Z")), "#22020a")
    canvas.fill(face, radial(380, 130, *_RUBY, y=-30))
    canvas.inner_shadow(face, 7, 0.6)
    canvas.fill(stroke(box(560, 88, 3, y=-10), 1), "#ffd98a", 0.5)
    gild(canvas, stroke(face, 7), 3)
    for x in -290, 290:
        jewel(canvas, 11, x, -10)
    sparkle(canvas, 20, -220, -63)
    return canvas.image()


def badge() -> Image.Image:
    canvas = Canvas(140, 140)
    canvas.shadow(disc(60), 2.5, 3, 0.8)
    canvas.fill(rosette := star(20, 63, 55), GOLD_EDGE, grow=1.5)
    canvas.fill(rosette, gold(4))
    canvas.fill(disc(47), radial(62, 62, "#2f62d8", "#16308a", "#070f34", y=-16))
    canvas.inner_shadow(disc(47), 4, 0.7)
    gild(canvas, stroke(disc(47), 4), 2)
    return canvas.image()


def build_props(folder: Path) -> None:
    write_atlas({"closed": chest(is_open=False), "open": chest(is_open=True)}, folder / "chest.json")
    faces = {"front": medal(*_RUBY), "back": medal("#3f78f0", "#1c3ca6", "#0e1e66", "#060c30")}
    write_atlas(faces, folder / "medal.json")
    for draw in ribbon, badge:
        draw().save(folder / f"{draw.__name__}.png")
