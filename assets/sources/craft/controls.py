"""The HUD: its bar, meters and buttons."""

from PIL import Image

from assets.sources.craft.canvas import Canvas
from assets.sources.craft.paints import GOLD, gild, vertical
from assets.sources.craft.shapes import box, disc, stroke, union


def hud_bar() -> Image.Image:
    canvas = Canvas(1280, 64, 1.5, 1)
    canvas.fill(box(1280, 64), vertical(-32, 32, "#332b30", "#1a1519", "#0e0b0e", "#070507"))
    canvas.fill(box(1280, 3.4, y=-30.3), "#000")
    canvas.fill(box(1280, 2, y=-31), vertical(-32, -30, GOLD[5], GOLD[3], GOLD[2]))
    return canvas.image()


def meter() -> Image.Image:
    canvas = Canvas(200, 48)
    well = box(197, 45, 9)
    canvas.fill(well, vertical(-22, 22, "#020102", "#120e12"))
    canvas.inner_shadow(well, 2, 0.8)
    canvas.fill(stroke(well, 1.2), vertical(-22, 22, "#5c431a", "#b98f3e"))
    return canvas.image()


def button(enabled: bool) -> Image.Image:
    canvas = Canvas(168, 56)
    face = box(158, 46, 23)
    colours = ("#f2434f", "#c3122b", "#870a1d", "#b5152a") if enabled else ("#4d484c", "#353135", "#262326")
    canvas.shadow(face, 1.2, 1.4, 0.9)
    canvas.fill(face, vertical(-23, 23, *colours))
    canvas.inner_shadow(face, 2.5, 0.5)
    gloss = canvas.patch(box(142, 19, 9.5, y=-10))
    canvas.blend(gloss, "#fff", gloss.cover * -gloss.y * (0.018 if enabled else 0.006))
    gild(canvas, stroke(face, 4), 2)
    if not enabled:
        canvas.fill(stroke(face, 4), "#3a3538", 0.75)
    return canvas.image()


def small_button(plus: bool) -> Image.Image:
    canvas = Canvas(40, 40)
    canvas.fill(disc(17), vertical(-17, 17, "#4a4148", "#1c171b", "#0d0a0d"))
    gild(canvas, stroke(disc(16.6), 2.4), 1.2)
    bar = box(16, 3.8, 1.2)
    canvas.fill(union(bar, box(3.8, 16, 1.2)) if plus else bar, vertical(-8, 8, GOLD[5], GOLD[4]))
    return canvas.image()
