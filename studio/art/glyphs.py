"""Characters at a given size and colour, from the built-in faces or from a project's font."""

import math
import unicodedata
from contextlib import suppress
from functools import lru_cache
from threading import Lock
from typing import NamedTuple
from weakref import ref

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from studio.art.faces import ROBOTO, ROBOTO_BOLD, UNITS, Face, face_for, sized
from studio.art.fonts import BitmapFont, Font
from studio.art.images import to_image, to_pixels
from studio.art.limits import refuse_oversize
from studio.art.picture import Picture, Pixels

# Roboto's own metrics, as fractions of its size.
ROBOTO_ASCENT = 1900 / 2048
ROBOTO_LINE = 2400 / 2048
_THICKENING = 0.015
"""Only Roboto comes in bold, so other faces are outlined by this share of their size."""
_KEPT_BYTES = 12 * 2**20
_ENTRY_BYTES = 1000


class Glyph(NamedTuple):
    """Pixels, placed from the pen at the top of the line."""

    pixels: Pixels
    clear: NDArray[np.uint16]
    """How much shows through each pixel, out of 256."""
    left: float
    top: int
    advance: float


def _weight(glyph: Glyph) -> int:
    return glyph.pixels.nbytes + glyph.clear.nbytes + _ENTRY_BYTES


def _key(char: str, size: float, font: Font | None, color: int, bold: bool) -> tuple[object, ...]:
    """Weak, so that a closed project's font can go."""
    return char, size, font and ref(font), color, bold


@cached(LRUCache(_KEPT_BYTES, _weight), _key, Lock())
def glyph_of(char: str, size: float, font: Font | None, color: int, bold: bool) -> Glyph:
    """With no `font`, `char` is one of a text's `pieces`."""
    bgr = np.array(list(color.to_bytes(3, "little"))) / 255
    if isinstance(font, BitmapFont):
        return _scaled_glyph(font.glyphs[char], size / font.size, bgr)
    refuse_oversize(round(size), round(size), "text")
    baseline = round(size * (font.ascent if font else ROBOTO_ASCENT))
    if font and font.has(char):
        with suppress(OSError):  # Its hinting may be faulty at this size alone.
            advance, thickening = font.advance(char) * size, bold * size * _THICKENING
            return _outlined(char, font.sized(size), baseline, advance, thickening, bgr)
    return _built_in_glyph(char, size, baseline, bgr, bold)


@lru_cache(maxsize=4096)
def advance_of(text: str, bold: bool) -> float:
    """Of text in one face, as a fraction of the size. Measured large, since hinting rounds unevenly."""
    return sized(_face(text, bold), UNITS).getlength(text) / UNITS


def _face(text: str, bold: bool) -> Face:
    face = face_for(text[:1])
    return ROBOTO_BOLD if bold and face == ROBOTO else face


def _built_in_glyph(piece: str, size: float, baseline: int, bgr: NDArray[np.float64], bold: bool) -> Glyph:
    advance, face = advance_of(piece, bold) * size, sized(_face(piece, bold), size)
    thickening = size * _THICKENING if bold and face_for(piece[0]) != ROBOTO else 0
    if face.layout_engine == ImageFont.Layout.BASIC and unicodedata.bidirectional(piece[0]) in ("R", "AL"):
        piece = piece[::-1]
    return _outlined(piece, face, baseline, advance, thickening, bgr)


def _outlined(
    piece: str,
    face: ImageFont.FreeTypeFont,
    baseline: int,
    advance: float,
    thickening: float,
    bgr: NDArray[np.float64],
) -> Glyph:
    refuse_oversize(round(advance), 1, "text")
    box = face.getbbox(piece, anchor="ls", stroke_width=math.ceil(thickening))
    left, top, right, bottom = (int(edge) for edge in box)
    refuse_oversize(right - left, bottom - top, "text")
    cover = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
    ImageDraw.Draw(cover).text((-left, -top), piece, 255, face, anchor="ls", stroke_width=thickening)
    white = np.asarray(cover)[..., None].repeat(4, axis=2)
    return _coloured(white, bgr, left, baseline + top, advance)


def _scaled_glyph(picture: Picture, scale: float, bgr: NDArray[np.float64]) -> Glyph:
    """Resampled on the line's own pixel rows, so that every glyph keeps to one baseline."""
    rows, columns = picture.pixels.shape[:2]
    top = math.floor(picture.top * scale)
    width, height = math.ceil(columns * scale), math.ceil((picture.top + rows) * scale) - top
    refuse_oversize(width, height, "text")
    margin = math.ceil(1 / scale) + 1
    padded = to_image(np.pad(picture.pixels, ((margin, margin), (0, margin), (0, 0))))
    first_row = margin + top / scale - picture.top
    box = (0, first_row, width / scale, first_row + height / scale)
    pixels = to_pixels(padded.resize((width, height), Image.Resampling.BICUBIC, box))
    return _coloured(pixels, bgr, picture.left * scale, top, picture.width * scale)


def _coloured(pixels: Pixels, bgr: NDArray[np.float64], left: float, top: int, advance: float) -> Glyph:
    coloured = pixels if bgr.min() == 1 else np.rint(pixels * np.append(bgr, 1)).astype(np.uint8)
    clear = 256 - coloured[..., 3:].repeat(4, axis=2).astype(np.uint16)
    return Glyph(coloured, clear, left, top, advance)
