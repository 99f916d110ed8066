"""The king, queen and jack: half a figure each, which the card shows twice."""

from assets.sources.craft.canvas import Canvas, Paint
from assets.sources.craft.ornament import LEAF, SUITS
from assets.sources.craft.paints import vertical
from assets.sources.craft.shapes import (
    Shape,
    around,
    box,
    clipped,
    disc,
    mirrored,
    path,
    placed,
    stroke,
    union,
)

_INK = "#251a26"
_SKIN = "#fbdfc0"
_IVORY = "#fffaf0"
_RED = "#c4162c"
_GOLD = vertical(-62, 0, "#ffdd75", "#dd9f25", "#fbd566", "#d99a22")
_ROBES = {"s": ("#1f3a78", _RED), "h": (_RED, "#1f3a78"), "d": ("#d2401e", "#1c5a6e"), "c": ("#14604a", _RED)}
_HAIR = {"s": "#4a3a48", "h": "#d98f2e", "d": "#a04c1e", "c": "#6e4226"}


class _Figure:
    def __init__(self, canvas: Canvas, suit: str) -> None:
        self.canvas, self.suit = canvas, suit
        self.robe, self.lining = _ROBES[suit]
        self.hair = _HAIR[suit]

    def part(self, shape: Shape, paint: Paint) -> None:
        self.canvas.fill(stroke(shape, 1.1), _INK)
        self.canvas.fill(shape, paint)

    def lines(self, commands: str, width: float = 0.5, paint: Paint = _INK) -> None:
        """Lines on the right of the figure, and their twins on the left."""
        self.canvas.fill(mirrored(stroke(path(commands), width)), paint)

    def body(self) -> None:
        self.part(mirrored(path("M0 -25 L8 -24 C22 -21 30 -16 32 0 L0 0 Z")), self.robe)
        self.lines("M22 -18 Q26 -10 26 -1", 1.8, _GOLD)
        self.part(mirrored(path("M0 -22 L12 -22 7 0 0 0 Z")), self.lining)
        self.part(mirrored(path("M8 -24 L18 -21.5 Q17 -9 12 0 L6 0 Q10 -12 8 -24 Z")), _IVORY)
        for x, y in (13, -18), (12.5, -11.5), (10.5, -5):
            self.canvas.fill(mirrored(placed(SUITS["d"], x, y, 0.032)), _INK)
        self.canvas.fill(placed(SUITS[self.suit], 0, -7.5, 0.08), _GOLD)

    def face(self, lips: float) -> None:
        self.part(box(8, 11, 3, y=-24), "#efc5a0")
        self.part(mirrored(path("M0 -46 L9 -46 9 -36 C9 -29 4 -24 0 -24 Z")), _SKIN)
        self.canvas.shadow(mirrored(disc(1.8, 5.4, -32.2)), 1, 0, 0.4, "#ee6f60")
        self.canvas.fill(mirrored(path("M2 -36.8 Q4.3 -39.2 6.8 -37 Q4.3 -35.4 2 -36.8 Z")), "#fff")
        self.canvas.fill(mirrored(disc(1.1, 4.3, -37.1)), _INK)
        self.lines("M2 -36.9 Q4.3 -39.2 7 -37 M2 -40 Q4.6 -41.5 7.2 -39.8", 0.6)
        self.canvas.fill(stroke(path("M-0.8 -37 L-1.5 -32.2 Q0 -31.2 1.4 -32.2"), 0.45), "#a5633f")
        mouth = mirrored(path("M0 -0.4 Q1 -1.3 2.8 -0.2 Q1.4 1.5 0 1.4 Z"))
        self.canvas.fill(placed(mouth, 0, -28.8, lips), _RED)

    def circlet(self) -> None:
        self.part(box(22, 3.6, 1.4, y=-44.6), _GOLD)
        self.canvas.fill(mirrored(union(disc(1.2, 0, -44.6), disc(1, 6.5, -44.6))), _RED)

    def hand(self) -> None:
        self.part(box(7, 6.5, 2.6, 24, -9), _SKIN)
        self.canvas.fill(stroke(path("M24 -10.2 L27.3 -10.2 M24 -8 L27.3 -8"), 0.4), _INK)

    def king(self) -> None:
        self.part(mirrored(path("M0 -45 L10 -45 C14 -38 12 -33 15.5 -28 C17 -22 9 -21 0 -24 Z")), "#e4e1e6")
        self.lines("M11 -40 C12 -34 11 -31 13 -26")
        self.body()
        self.face(0.9)
        beard = "M0 -27 Q5 -26.5 9 -34 C11 -24 6 -18 0 -14 Z"
        self.part(mirrored(path(beard)), "#f2f0f2")
        self.lines("M6.6 -27 Q6 -22 3.5 -19 M3 -24.5 Q3 -21 1.2 -18", 0.4)
        self.part(mirrored(path("M0 -31 Q3.5 -32 7.5 -28 Q3 -27.5 0 -30 Z")), "#f2f0f2")
        self.part(box(20, 16, 8, y=-50), self.lining)
        self.part(mirrored(path("M0 -59 Q2 -52 4.6 -50.5 L8 -56 9.5 -50.5 14 -55.5 10.5 -45 0 -45 Z")), _GOLD)
        self.part(mirrored(union(disc(1.5, 0, -59), disc(1.2, 8, -56.4), disc(1.2, 14, -56))), _IVORY)
        self.circlet()
        self.part(path("M24 -57 L26.5 -51 26.5 -15 21.5 -15 21.5 -51 Z"), "#dfe7f0")
        self.canvas.fill(path("M24 -57 L26.5 -51 26.5 -15 24 -15 Z"), "#9fb0c6")
        self.part(union(box(13, 2.6, 1.3, 24, -14.5), box(2.6, 11, 1, 24, -9), disc(2, 24, -3.6)), _GOLD)
        self.hand()

    def queen(self) -> None:
        self.part(mirrored(path("M0 -47 L9 -47 C16 -40 12 -34 16.5 -27 C20 -19 10 -16 0 -20 Z")), self.hair)
        self.lines("M11.3 -39 C12 -33 12 -30 14.5 -25", 0.4)
        self.body()
        self.part(mirrored(path("M0 -25 L8 -24 Q8 -15 0 -14 Z")), _SKIN)
        self.face(1)
        self.part(
            mirrored(union(*(disc(0.9, x, y) for x, y in ((0, -17), (2.3, -17.6), (4.2, -19), (5.4, -21))))),
            _IVORY,
        )
        self.part(mirrored(path("M0 -45 L10 -45 10 -35 Q8 -42 0 -43.5 Z")), self.hair)
        self.part(mirrored(disc(1.1, 9.4, -31)), _GOLD)
        self.part(mirrored(path("M0 -57 Q2 -50 4 -49 L6.6 -54 8.4 -48.5 12.5 -52 10 -45 0 -45 Z")), _GOLD)
        self.part(mirrored(union(disc(1.6, 0, -57.5), disc(1.3, 6.7, -54.5), disc(1.3, 12.6, -52.5))), _IVORY)
        self.circlet()
        self.part(
            union(
                box(1.2, 36, 0, 24, -21), placed(LEAF, 24, -22, 0.24, -50), placed(LEAF, 24, -27, 0.2, -125)
            ),
            "#2c8a55",
        )
        self.part(placed(around(disc(3, 0, -3.6), 5), 24, -42), _RED)
        self.part(disc(2.1, 24, -42), _GOLD)
        self.hand()

    def jack(self) -> None:
        self.part(mirrored(path("M0 -46 L10 -46 C13 -40 12 -36 14 -32 C15 -26 8 -26 0 -28 Z")), self.hair)
        self.body()
        self.part(mirrored(path("M0 -25 L7 -26 11 -20 4 -16.5 0 -20 Z")), _GOLD)
        self.face(0.8)
        self.part(path("M-2 -51 C0 -61 10 -62 18 -58 C12 -57 10 -51 2 -49 Z"), _IVORY)
        self.part(path("M-11 -44 C-20 -50 -10 -57 1 -54.5 C12 -54 17 -49 11 -44 Z"), self.robe)
        self.circlet()
        self.part(box(1.8, 48, 0, 24, -25), "#9a5f2a")
        self.part(
            path(
                "M24 -60 L26 -53 25 -48 Q28 -48 29.5 -52 Q33 -44 29.5 -37"
                "Q28 -42 25 -42 L23 -42 19 -45 23 -48 22 -53 Z"
            ),
            "#c9d5e4",
        )
        self.hand()


def draw_court(canvas: Canvas, rank: str, suit: str, frame: Shape) -> None:
    """The upper half of a court card, inside `frame`."""
    canvas.fill(clipped(frame, box(100, 70, y=-35)), vertical(-64, 0, "#fdf3d6", "#eed49a"))
    figure = _Figure(canvas, suit)
    {"K": figure.king, "Q": figure.queen, "J": figure.jack}[rank]()
