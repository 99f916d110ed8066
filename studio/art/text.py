"""One line of text as a picture."""

from collections.abc import Iterable

import numpy as np

from studio.art.faces import BUNDLED, ROBOTO, face_for, pieces
from studio.art.fonts import BitmapFont, Font
from studio.art.glyphs import ROBOTO_LINE, Glyph, advance_of, glyph_of
from studio.art.images import to_image, to_pixels
from studio.art.limits import refuse_oversize
from studio.art.picture import Picture
from studio.base.accents import composed

_SMALLEST_SIZE = 0.5
_SMALLEST_HINTED = 12
_OVERSAMPLING = 4


def render_text(
    text: str, size: float, *, font: Font | None = None, color: int = 0xFFFFFF, bold: bool = False
) -> Picture:
    """Draw `text`, `size` pixels high as Phaser counts it, in `font` or else the built-in face.

    The picture's width and height are the line's advance and height. Its pixels may overhang that box.
    `color` multiplies a bitmap font, which `bold` leaves as it is.
    """
    size = max(size, _SMALLEST_SIZE)
    if size < _SMALLEST_HINTED:  # Set on whole pixels, such small letters would run together or drift apart.
        return _reduced(_line(text, size * _OVERSAMPLING, font, color, bold))
    return _line(text, size, font, color, bold)


def text_width(text: str, bold: bool) -> float:
    """In the built-in face, as a fraction of the size."""
    if all(face_for(char) == ROBOTO for char in text):
        return advance_of(text, bold)
    return sum(advance_of(piece, bold) for piece in pieces(text))


def _reduced(large: Picture) -> Picture:
    (left, before), (top, above) = (divmod(edge, _OVERSAMPLING) for edge in (large.left, large.top))
    rows, columns = large.pixels.shape[:2]
    below, after = -(above + rows) % _OVERSAMPLING, -(before + columns) % _OVERSAMPLING
    padded = np.pad(large.pixels, ((above, below), (before, after), (0, 0)))
    width, height = (max(round(side / _OVERSAMPLING), 1) for side in (large.width, large.height))
    return Picture(to_pixels(to_image(padded).reduce(_OVERSAMPLING)), width, height, left, top)


def _line(text: str, size: float, font: Font | None, color: int, bold: bool) -> Picture:
    placed: list[tuple[int, Glyph]] = []
    pen, previous = 0.0, ""
    for char in _spelling(text, font):
        glyph = glyph_of(char, size, font, color, bold)
        pen += _kerning(previous, char, font, bold) * size
        placed.append((round(pen + glyph.left), glyph))
        pen += glyph.advance
        previous = char
    line_height = size * (font.line if font else ROBOTO_LINE)
    return _compose(placed, max(round(pen), 1), max(round(line_height), 1))


def _spelling(text: str, font: Font | None) -> Iterable[str]:
    """The characters to draw, accents joined to their letters. Phaser skips what a bitmap font lacks."""
    if isinstance(font, BitmapFont):
        return (char for char in composed(text) if char in font.glyphs)
    text = "".join(" " if char.isspace() else char for char in composed(text))
    if font:
        # A browser falls back on another face. Only those that come with Winstage are on every machine.
        return (char for char in text if font.has(char) or face_for(char) in BUNDLED)
    return pieces(text)


def _kerning(first: str, second: str, font: Font | None, bold: bool) -> float:
    """As a fraction of the size."""
    if isinstance(font, BitmapFont):
        return font.kerning.get((first, second), 0) / font.size
    if font:
        both = first and font.has(first) and font.has(second)
        return font.advance(first + second) - font.advance(first) - font.advance(second) if both else 0
    return text_width(first + second, bold) - text_width(first, bold) - text_width(second, bold)


def _compose(placed: list[tuple[int, Glyph]], width: int, height: int) -> Picture:
    if not placed:
        return Picture(np.zeros((1, 1, 4), np.uint8), width, height)
    left = min(x for x, _ in placed)
    top = min(glyph.top for _, glyph in placed)
    columns = max(x + glyph.pixels.shape[1] for x, glyph in placed) - left
    rows = max(glyph.top + glyph.pixels.shape[0] for _, glyph in placed) - top
    refuse_oversize(columns, rows, "text")
    line = np.zeros((rows, columns, 4), np.uint8)
    inked_to = left
    for x, glyph in placed:
        glyph_rows, glyph_columns = glyph.pixels.shape[:2]
        target = line[glyph.top - top : glyph.top - top + glyph_rows, x - left : x - left + glyph_columns]
        # Only the columns shared with earlier glyphs need blending; the rest are copied.
        shared = inked_to - x
        behind = target[:, :shared] * glyph.clear[:, :shared] >> 8 if shared > 0 else None
        target[:] = glyph.pixels
        if behind is not None:
            target[:, :shared] += behind.astype(np.uint8)
        inked_to = max(inked_to, x + glyph_columns)
    return Picture(line, width, height, left, top)
