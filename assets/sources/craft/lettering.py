"""Spacing the display face, and setting it in gold."""

from functools import cache

import numpy as np
from scipy import ndimage

from assets.sources.craft.canvas import Canvas, Field
from assets.sources.craft.glyphs import GLYPHS
from assets.sources.craft.paints import GOLD_EDGE, gold_face
from assets.sources.craft.shapes import Shape, box, placed, union

CAP_HEIGHT = 100
_BEARING = 4
_DIGIT_ADVANCE = 86
_SPACE_ADVANCE = 36
_MOST_KERNING = 18


@cache
def glyph(character: str) -> tuple[Shape, float]:
    """A character's outline, with the pen at x = 0, and how far it moves the pen."""
    if character == " ":
        return Shape(), _SPACE_ADVANCE
    shape = union(*GLYPHS[character])
    bounds = shape.boundingRect()
    advance = _DIGIT_ADVANCE if character.isdigit() else bounds.width() + 2 * _BEARING
    return placed(shape, advance / 2 - bounds.center().x()), advance


@cache
def _margins(letter: str) -> tuple[Field, Field]:
    """The white space to the left and right of a letter, row by row."""
    shape, advance = glyph(letter)
    canvas = Canvas(200, CAP_HEIGHT, 1, 1)
    canvas.fill(placed(shape, -advance / 2, -CAP_HEIGHT / 2), "#000")
    patch = canvas.patch(box(200, CAP_HEIGHT))
    ink = np.asarray(canvas.image())[..., 3] > 127
    left, right = (np.where(ink, side * patch.x + advance / 2, advance).min(axis=1) for side in (1, -1))
    return ndimage.minimum_filter1d(left, 25), ndimage.minimum_filter1d(right, 25)


def kerning(first: str, second: str) -> float:
    """Close up two capitals until they come as near as two upright ones do. Amounts are never kerned."""
    if not (first.isupper() and second.isupper()):
        return 0
    gap = float((_margins(first)[1] + _margins(second)[0]).min())
    return -min(max(gap - 2 * _BEARING - 2, 0), _MOST_KERNING)


def text(words: str, cap_height: float, tracking: float = 0) -> Shape:
    """One line, centred on the origin."""
    line, pen = Shape(), 0.0
    for previous, character in zip(" " + words, words, strict=False):
        shape, advance = glyph(character)
        pen += kerning(previous, character)
        line.addPath(placed(shape, pen))
        pen += advance + tracking
    centred = placed(line, -line.boundingRect().center().x(), -CAP_HEIGHT / 2)
    return placed(centred, scale=cap_height / CAP_HEIGHT)


def gild_letters(canvas: Canvas, shape: Shape, top: float, cap_height: float) -> None:
    """Bevelled gold letters, standing proud of a dark outline."""
    unit = cap_height / CAP_HEIGHT
    canvas.shadow(shape, 2.5 * unit, 8 * unit, 0.9)
    for drop in (4.5, 0):
        canvas.fill(placed(shape, y=drop * unit), GOLD_EDGE, grow=4.2 * unit)
    for drop in (4, 2):
        canvas.fill(placed(shape, y=drop * unit), "#8a4a08", grow=0.6 * unit)
    canvas.fill(shape, gold_face(5.5 * unit, top, top + cap_height))
