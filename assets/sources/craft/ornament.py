"""Suit signs, scrollwork, jewels and sparkles."""

import math

import numpy as np

from assets.sources.craft.canvas import Canvas
from assets.sources.craft.paints import gild, radial
from assets.sources.craft.shapes import (
    Shape,
    disc,
    mirrored,
    path,
    placed,
    polygon,
    star,
    stretched,
    stroke,
    union,
)

_STALK = path("M-1 10 L3 10 C4 32 9 43 20 50 L-1 50 Z")

# Each is 100 tall, centred on the origin.
SUITS = {
    "s": mirrored(union(path("M0 -50 C12 -28 45 -12 45 12 C45 37 12 41 0 17 Z"), _STALK)),
    "h": mirrored(path("M0 -26 C8 -57 48 -54 48 -20 C48 6 14 24 0 50 Z")),
    "d": path("M0 -52 Q17 -23 41 0 Q17 23 0 52 Q-17 23 -41 0 Q-17 -23 0 -52 Z"),
    "c": mirrored(union(disc(23, 0, -27), disc(23, 26, 11), disc(13), _STALK)),
}
LEAF = path("M0 0 C8 -11 24 -12 40 -3 C27 -2 18 10 0 0 Z")


def scroll(radius: float, width: float) -> Shape:
    """A tapering stem that leaves the origin heading right, and curls up into a ball."""
    t = np.linspace(0, 1, 90)
    heading = -(0.25 * t + 0.75 * t**3.2) * 3.3 * math.pi + 0.5
    line = np.cumsum(np.exp(1j * heading)) * radius / 11
    side = 1j * np.exp(1j * heading) * width * (0.2 + 0.3 * np.sin(math.pi * t**0.8))
    outline = np.concatenate([line + side, (line - side)[::-1]])
    return union(
        polygon(zip(outline.real, outline.imag, strict=True)), disc(width * 0.6, line[-1].real, line[-1].imag)
    )


def flourish(canvas: Canvas, y: float, flip: int) -> None:
    """Scrolls and leaves spreading both ways from (0, y): above it, or below if `flip` is -1."""
    parts = [
        placed(LEAF, 150, 13, 1.25, -4),
        placed(scroll(11, 6.5), 112, 8, degrees=6),
        placed(LEAF, 100, 7, 0.9, -28),
        placed(scroll(14, 8), 56, 2, degrees=4),
        placed(LEAF, 58, 2, 0.8, -42),
        placed(scroll(15, 8.5), 12, 0, degrees=2),
    ]
    for part in parts:
        gild(canvas, placed(stretched(mirrored(part), 1, flip), 0, y), 3.6)


def jewel(canvas: Canvas, radius: float, x: float, y: float) -> None:
    """A ruby cabochon in a gold collar."""
    stone = disc(radius, x, y)
    canvas.fill(
        stone,
        radial(
            radius * 1.4, radius * 1.4, "#ff6a6a", "#c80f2a", "#42020e", x=x + radius / 4, y=y + radius / 3
        ),
    )
    canvas.shadow(disc(radius * 0.24, x - radius * 0.3, y - radius * 0.38), radius * 0.08, 0, 0.95, "#fff")
    gild(canvas, stroke(stone, radius * 0.36), radius * 0.2)


def bulb(canvas: Canvas, radius: float, x: float, y: float) -> None:
    """A lit marquee lamp in its socket."""
    canvas.fill(disc(radius * 1.4, x, y), "#6b3604")
    canvas.shadow(disc(radius * 1.4, x, y), radius * 0.9, 0, 0.8, "#ffd45e")
    canvas.fill(disc(radius, x, y), radial(radius, radius, "#fff", "#fffdf0", "#ffe9a0", x=x, y=y))


def sparkle(canvas: Canvas, radius: float, x: float, y: float) -> None:
    canvas.shadow(disc(radius * 0.28, x, y), radius * 0.2, 0, 0.8, "#ffe9a8")
    canvas.shadow(placed(star(4, radius, radius * 0.09), x, y), 0.35, 0, 1, "#fff")
