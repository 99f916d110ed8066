"""The logo, the big win's plate, and the board that tells the rules."""

from PIL import Image

from assets.sources.craft.canvas import Canvas
from assets.sources.craft.lettering import gild_letters, text
from assets.sources.craft.marquee import crest, marquee
from assets.sources.craft.ornament import flourish, sparkle
from assets.sources.craft.paints import gild, vertical
from assets.sources.craft.shapes import box, cut, disc, placed, star, stroke, union


def _ticket(canvas: Canvas, half_width: float, half_height: float) -> None:
    """A fairground ticket, with a bite out of each corner."""
    corners = (disc(34, x * half_width, y * half_height) for x in (-1, 1) for y in (-1, 1))
    ticket = cut(box(2 * half_width, 2 * half_height), union(*corners))
    canvas.shadow(ticket, 6, 9, 0.85)
    flourish(canvas, -half_height - 9, 1)
    marquee(canvas, ticket, 20)
    crest(canvas, -half_height - 4, 1)
    sparkle(canvas, 24, 50 - half_width, -half_height - 4)


def logo() -> Image.Image:
    canvas = Canvas(640, 300)
    _ticket(canvas, 296, 104)
    for words, y, height in ("CARNIVAL", -34, 58), ("WHEEL", 44, 66):
        gild_letters(canvas, placed(text(words, height, 2), y=y), y - height / 2, height)
    for x in -218, 218:
        gild(canvas, placed(star(5, 23, 10), x, 42), 8)
    return canvas.image()


def popup_plate() -> Image.Image:
    canvas = Canvas(620, 340)
    _ticket(canvas, 285, 120)
    return canvas.image()


def panel() -> Image.Image:
    """For a nine-slice."""
    canvas = Canvas(120, 60, 1, 4)
    face = box(114, 54, 14)
    canvas.fill(face, vertical(-27, 27, "#0b2430", "#030a12"), 0.94)
    gild(canvas, stroke(face, 3), 1.5)
    return canvas.image()
