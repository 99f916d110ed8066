"""The house display face: a heavy bracketed serif. Capitals run from y = 0 down to the baseline at 100."""

from assets.sources.craft.shapes import Shape, disc, path, placed, polygon, stretched, stroke, union

THICK = 26.0
THIN = 14.0


def _pen(skeleton: str, thick: float = THICK, thin: float = THIN) -> Shape:
    """Draw with an oval nib, so that uprights are thick and crossbars thin."""
    return stretched(stroke(stretched(path(skeleton), thin / thick), thin, sharp=True), thick / thin)


def _stem(top_x: float, foot_x: float, width: float = THICK, top: float = 0, foot: float = 100) -> Shape:
    half = width / 2
    return polygon([(top_x - half, top), (top_x + half, top), (foot_x + half, foot), (foot_x - half, foot)])


def _head(x: float, width: float = THICK, lean: float = 0) -> Shape:
    """A serif at the cap line, bracketed into a stem that moves `lean` across for each unit down."""
    half, near, far = width / 2, x + 10 * lean, x + 22 * lean
    return path(
        f"M{x - half - 10} 0 L{x + half + 10} 0 {x + half + 10} 9 Q{near + half} 9 {far + half - 0.1} 22"
        f"L{far - half + 0.1} 22 Q{near - half} 9 {x - half - 10} 9 Z"
    )


def _foot(x: float, width: float = THICK, lean: float = 0) -> Shape:
    return placed(stretched(_head(x, width, lean), 1, -1), y=100)


def _post(x: float, width: float = THICK) -> Shape:
    return union(_stem(x, x, width), _head(x, width), _foot(x, width))


def _beak(x: float, y: float, across: float, down: float) -> Shape:
    """The wedge that ends an arm, with its outer corner at (x, y)."""
    return placed(stretched(path("M0 0 L0 35 -10 35 Q-12 14 -30 13 L-30 0 Z"), across, down), x, y)


def _ball(x: float, y: float, across: float = 1, down: float = 1) -> Shape:
    """The drop that ends a level hairline at (x, y)."""
    drop = path("M-1 -6.5 C16 -6.5 30 1 30 15 C30 22 25 27 18 27 C11 27 6 22 6 16 C6 10 8 6.5 -1 6.5 Z")
    return placed(stretched(drop, across, down), x, y)


def _oval(x: float, y: float, across: float, down: float, thick: float = THICK + 1) -> Shape:
    a, d = across * 0.62, down * 0.6
    return _pen(
        f"M{x} {y - down} C{x + a} {y - down} {x + across} {y - d} {x + across} {y}"
        f"C{x + across} {y + d} {x + a} {y + down} {x} {y + down}"
        f"C{x - a} {y + down} {x - across} {y + d} {x - across} {y}"
        f"C{x - across} {y - d} {x - a} {y - down} {x} {y - down} Z",
        thick,
        THIN * thick / (THICK + 1),
    )


def _line(skeleton: str, width: float = 15) -> Shape:
    return stroke(path(skeleton), width, sharp=True)


_C_TOP = "L87 38 76 38 C72 21 63 12 51 12 C35 12 27 26 27 50 C27 75 35 88 51 88"
_C_BACK = "C18 101.5 0 80 0 50 C0 20 20 -1.5 48 -1.5 Q63 -1.5 73 7 L78 0 87 0"
_S = path(
    "M72 0 L72 33 61 33 C57 18 49 11 38 11 C29 11 24 15 24 22 C24 42 77 31 77 69 C77 89 63 101.5 42 101.5"
    "Q27 101.5 17 94 L12 100 2 100 2 64 13 64 C17 81 27 89 39 89 C49 89 55 84 55 77 C55 56 3 67 3 29"
    "C3 10 17 -1.5 35 -1.5 Q49 -1.5 58 6 L63 0 Z"
)
_Y = [_stem(14, 47, 28, 0, 60), _stem(78, 51.5, 15, 0, 60), _stem(46, 46, top=56), _foot(46)]
_Y += [_head(14, 28, 0.55), _head(78, 15, -0.44)]
_SIX = union(
    _oval(39, 66, 25, 28.5, 24),
    _pen("M14 66 L14 54 C14 22 22 5.5 43 5.5 L44 5.5", 24, 13),
    _ball(44, 5.5, 0.95, 0.9),
)
_COMMA = [disc(13, 13, 88), path("M26 88 C26 104 18 114 5 119 L2 112 Q14 105 13 96 Z")]

# fmt: off
GLYPHS: dict[str, list[Shape]] = {
    "A": [_stem(42, 10, 15), _stem(48, 80, 27), _line("M22 68 L68 68", 12), _foot(10, 15, 0.32),
          _foot(80, 27, -0.32)],
    "B": [_post(13), _pen("M13 7 L38 7 C72 7 72 48 38 48 L13 48", 24),
          _pen("M13 48 L40 48 C78 48 78 93 40 93 L13 93")],
    "C": [path(f"M49 101.5 {_C_BACK} {_C_TOP} C63 88 72 81 76 66 L88 69 C83 91 69 101.5 49 101.5 Z")],
    "D": [_post(13), _pen("M13 7 L38 7 C62 7 73 24 73 50 C73 76 62 93 38 93 L13 93", 27)],
    "E": [_post(13), _pen("M13 7 L70 7 M13 49 L55 49 M13 93 L72 93"), _beak(74, 0, 1, 0.95),
          _beak(76, 100, 1, -1), _line("M53 36 L53 62", 9)],
    "F": [_post(13), _pen("M13 7 L70 7 M13 52 L55 52"), _beak(74, 0, 1, 0.95), _line("M53 39 L53 65", 9)],
    "G": [path(f"M49 101.5 {_C_BACK} {_C_TOP} Q59 88 64 84 L64 72 Q64 64 52 64 L52 54 96 54 96 64"
               "Q88 64 88 72 L88 90 Q70 101.5 49 101.5 Z")],
    "H": [_post(13), _post(73), _pen("M13 49 L73 49")],
    "I": [_post(13)],
    "J": [_pen("M50 0 L50 66 C50 86 42 94.5 28 94.5 C16 94.5 8 88 8 78", 25), _head(50, 25), disc(14, 9, 75)],
    "K": [_post(13), _stem(74, 24, 17, 0, 60), path("M31 52 L53 34 87 96 60 96 Z"), _head(74, 17, -0.8),
          _foot(77, 29, -0.55)],
    "L": [_post(13), _pen("M13 93 L70 93"), _beak(74, 100, 1, -1.1)],
    "M": [_post(7, 14), _stem(18, 49, 26), _stem(82, 55, 14), _stem(93, 93), _foot(93), _head(99, 14)],
    "N": [_post(7, 14), _stem(16, 70, 30), _stem(78, 78, 14), _head(78, 14)],
    "O": [_oval(47, 50, 34, 44.5)],
    "P": [_post(13), _pen("M13 7 L40 7 C76 7 76 56 40 56 L13 56")],
    "Q": [_oval(47, 50, 34, 44.5),
          path("M33 94 L58 92 C62 106 72 109 85 104 L87 113 C62 126 40 118 33 94 Z")],
    "R": [_post(13), _pen("M13 7 L40 7 C75 7 75 51 40 51 L13 51"), _stem(48, 74, 28, 51),
          _line("M66 95.5 L95 95.5", 9)],
    "S": [_S],
    "T": [_stem(44, 44), _foot(44), _pen("M2 7 L86 7"), _beak(88, 0, 0.9, 1.05), _beak(0, 0, -0.9, 1.05)],
    "U": [_head(13), _head(76, 15), path("M0 0 L26 0 26 62 C26 80 33 87 47 87 C61 87 68.5 79 68.5 62 L68.5 0"
          "L83.5 0 83.5 62 C83.5 89 68 101.5 43 101.5 C15 101.5 0 90 0 62 Z")],
    "V": [_stem(13, 45, 27), _stem(82, 51, 15), _head(13, 27, 0.32), _head(82, 15, -0.31)],
    "W": [_stem(13, 37, 26), _stem(65, 43, 14), _stem(69, 93, 26), _stem(123, 99, 14), _head(13, 26, 0.24),
          _head(123, 14, -0.24)],
    "X": [_stem(16, 74, 29), _stem(76, 12, 16), _head(16, 29, 0.58), _head(76, 16, -0.64),
          _foot(12, 16, 0.64), _foot(74, 29, -0.58)],
    "Y": _Y,
    "Z": [_stem(62, 15, 30, 12, 88), _pen("M3 7 L77 7 M0 93 L77 93"), _beak(3, 0, -1, 1),
          _beak(78, 100, 1, -1)],
    "0": [_oval(39, 50, 26, 44.5, 25)],
    "1": [_stem(40, 40), _foot(40, 26), _line("M12 95 L68 95", 10),
          path("M34 0 L40 0 40 28 9 28 9 17 Q26 15 34 0 Z")],
    "2": [path("M5 27 C5 9 19 -1.5 39 -1.5 C60 -1.5 74 10 74 29 C74 54 42 60 24 78 L56 78 Q64 78 66 67"
          "L76 67 73 100 3 100 3 87 C16 62 48 54 48 30 C48 17 43 11 34 11 Q24 11 20 20 Z"),
          disc(12.5, 17, 28)],
    "3": [_pen("M35 5.5 L37 5.5 C68 5.5 68 47 36 47 L26 47", 23, 13), _ball(35, 5.5, -1),
          _pen("M26 47 L37 47 C73 47 72 94.5 36 94.5 L33 94.5", 25, 13), _ball(33, 94.5, -1.05, -1.05)],
    "4": [_stem(53, 53, 24), _stem(47, 7, 15, 0, 63), _line("M-0.5 69 L80 69", 14), _foot(53, 24)],
    "5": [path("M12 0 L69 0 Q68 21 48 21 L23 21 21 41 Q30 35 42 35 C62 35 75 48 75 67"
               "C75 88 59 101.5 36 101.5 C17 101.5 3 92 3 78 L20 82 Q24 89 33 89 C44 89 49 81 49 68"
               "C49 55 44 48 34 48 Q25 48 19 56 L8 53 Z"), disc(12.5, 15.5, 77)],
    "6": [_SIX],
    "7": [path("M4 0 L75 0 75 13 C58 38 49 64 49 100 L21 100 C22 68 38 44 56 22"
               "L24 22 Q16 22 14 35 L4 35 Z")],
    "8": [_oval(39, 26, 22, 21, 23), _oval(39, 71, 26, 24, 25)],
    "9": [placed(_SIX, 78, 100, degrees=180)],
    ".": [disc(13, 13, 88)],
    ",": _COMMA,
    ":": [disc(13, 13, 88), disc(13, 13, 42)],
    "!": [path("M0 12 C0 -6 30 -6 30 12 L20 66 10 66 Z"), disc(13, 15, 88)],
    "+": [_line("M0 54 L64 54", 18), _line("M32 22 L32 86", 18)],
    "-": [_line("M0 58 L42 58", 18)],
    "/": [_stem(46, 8, 17, -2, 106)],
    "'": [placed(part, y=-76) for part in _COMMA],
    "%": [_oval(22, 27, 16, 23, 16), _oval(92, 73, 16, 23, 16), _stem(84, 30, 14)],
    "x": [_stem(13, 55, 26, 32), _stem(57, 11, 20, 32)],
    "×": [_line("M6 30 L56 80", 18), _line("M56 30 L6 80", 18)],
    "£": [_pen("M50 5.5 L49 5.5 C20 5.5 28 40 31 58 C33 74 26 84 16 90", 23, 13), _ball(50, 5.5, 0.9),
          _line("M3 52 L58 52", 12), _line("M4 91 L74 91", 18), _beak(78, 100, 0.9, -0.9)],
    "$": [_S, _line("M39 -13 L39 5 M39 95 L39 113", 13)],
    "€": [_pen("M82 19 Q72 5.5 56 5.5 C34 5.5 24 24 24 50 C24 76 34 94.5 56 94.5 Q72 94.5 82 81", 23),
          _line("M0 40 L66 40", 10), _line("M0 60 L62 60", 10)],
    "¥": [*_Y, _line("M14 56 L78 56", 9), _line("M14 73 L78 73", 9)],
}
# fmt: on
