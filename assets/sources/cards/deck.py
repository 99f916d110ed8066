"""The fifty-two faces, the back, and the mark on the felt where a card will lie."""

from PIL import Image

from assets.sources.cards.courts import draw_court
from assets.sources.craft.canvas import Canvas
from assets.sources.craft.lettering import text
from assets.sources.craft.ornament import LEAF, SUITS
from assets.sources.craft.paints import gild, gold, radial, vertical
from assets.sources.craft.shapes import (
    around,
    box,
    clipped,
    cut,
    disc,
    mirrored,
    path,
    placed,
    star,
    stretched,
    stroke,
    union,
)

_FRAME = 112, 152
_CARD = box(100, 140, 8)
_INKS = {"s": "#15151e", "c": "#15151e", "h": "#cf1228", "d": "#cf1228"}
_COURT_FRAME = cut(box(84, 126, 4), around(box(40, 66, 4, -41, -47), 2))

_CORNERS = [(x, y) for x in (-13.0, 13.0) for y in (-45.0, 45.0)]
_SIX = [*_CORNERS, (-13, 0), (13, 0)]
_EIGHT = [*_CORNERS, *((x, y / 3) for x, y in _CORNERS)]
_PIPS: dict[str, list[tuple[float, float]]] = {
    "2": [(0, -36), (0, 36)],
    "3": [(0, -40), (0, 0), (0, 40)],
    "4": _CORNERS,
    "5": [*_CORNERS, (0, 0)],
    "6": _SIX,
    "7": [*_SIX, (0, -22.5)],
    "8": [*_SIX, (0, -22.5), (0, 22.5)],
    "9": [*_EIGHT, (0, 0)],
    "T": [*_EIGHT, (0, -30), (0, 30)],
}


def _blank() -> Image.Image:
    canvas = Canvas(*_FRAME)
    canvas.shadow(_CARD, 1.7, 1.2, 0.65)
    canvas.fill(_CARD, "#b9b2a2")
    canvas.fill(box(99, 139, 7.5), vertical(-70, 70, "#ffffff", "#fdfbf5", "#f0ebdd"))
    return canvas.image()


def _face(blank: Image.Image, rank: str, suit: str) -> Image.Image:
    ink, sign = _INKS[suit], SUITS[suit]
    half, whole = Canvas(*_FRAME), Canvas(*_FRAME)
    if rank in "JQK":
        draw_court(half, rank, suit, _COURT_FRAME)
        whole.fill(stroke(_COURT_FRAME, 0.9), "#b98a2c")
        whole.fill(box(64, 3.4, 1), "#251a26")
        whole.fill(box(63, 2.4, 1), gold(1))
    elif rank == "A":
        whole.fill(stroke(disc(31), 0.8), "#c89a3a")
        whole.fill(around(disc(0.8, 0, 28), 40), "#c89a3a")
        sprig = mirrored(union(placed(LEAF, 3, 0, 0.36, 5), star(2, 5, 3)))
        whole.fill(around(placed(sprig, y=-37), 2), "#c89a3a")
        whole.fill(placed(sign, 0, 2 if suit == "h" else -1, 0.42), ink)
    else:
        size = 0.27 if rank in "23" else 0.175 if rank in "9T" else 0.195
        for x, y in _PIPS[rank]:
            whole.fill(placed(sign, x, y, size, 180 if y > 0 else 0), ink)
    index = text("10", 22, -12) if rank == "T" else text(rank, 22)
    half.fill(placed(stretched(index, min(21.5 / index.boundingRect().width(), 1)), -35.5, -52.5), ink)
    half.fill(placed(sign, -36, -28, 0.16), ink)
    card, upper = blank.copy(), half.image()
    for layer in upper, upper.transpose(Image.Transpose.ROTATE_180), whole.image():
        card.alpha_composite(layer)
    return card


def card_back() -> Image.Image:
    canvas = Canvas(*_FRAME)
    canvas.fill(box(91, 131, 4.5), radial(70, 90, "#b3162f", "#7d0c20", "#4c0614"))
    panel = box(80, 120, 2)
    lattice = path("".join(f"M{x - 40} -60 L{x + 40} 60" for x in range(-72, 73, 12)))
    canvas.fill(clipped(mirrored(stroke(lattice, 0.5)), panel), "#f0b850", 0.45)
    canvas.fill(stroke(box(82, 122, 2.5), 1.4), gold(0.7))
    rosette = stretched(star(8, 33, 25), 1, 1.2)
    canvas.fill(rosette, "#4c0614")
    gild(canvas, stroke(rosette, 1.5), 0.8)
    gild(canvas, stroke(disc(20), 2), 1)
    gild(canvas, placed(star(4, 13, 4), degrees=45), 3)
    gild(canvas, star(4, 18, 5.5), 4)
    return Image.alpha_composite(_blank(), canvas.image())


def deck() -> dict[str, Image.Image]:
    blank = _blank()
    return {rank + suit: _face(blank, rank, suit) for suit in "shdc" for rank in "23456789TJQKA"} | {
        "back": card_back()
    }


def card_slot() -> Image.Image:
    canvas = Canvas(*_FRAME)
    outline = box(98, 138, 8)
    canvas.fill(outline, "#00140c", 0.16)
    canvas.fill(stroke(outline, 1.4), "#e9cd7c", 0.5)
    canvas.fill(stroke(box(90, 130, 5), 0.6), "#e9cd7c", 0.22)
    canvas.fill(star(4, 13, 4), "#e9cd7c", 0.2)
    return canvas.image()
