"""Single characters at a given size and colour, from Roboto or from a bitmap font."""

import math
import string
from functools import lru_cache
from statistics import median
from threading import Lock
from typing import NamedTuple
from weakref import WeakKeyDictionary, ref

import font_roboto
import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from studio.art.fonts import BitmapFont
from studio.art.images import to_image, to_pixels
from studio.art.limits import refuse_oversize
from studio.art.picture import Picture, Pixels

# Roboto's own metrics, as fractions of its size.
ROBOTO_ASCENT = 1900 / 2048
ROBOTO_LINE = 2400 / 2048
_ROBOTO_CAPITAL = 1456 / 2048
_UNITS = 2048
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


class _Look(NamedTuple):
    """What stand-in glyphs copy from a bitmap font, at its own size."""

    capital_height: float
    baseline: float
    bgr: NDArray[np.float64]


def _weight(glyph: Glyph) -> int:
    return glyph.pixels.nbytes + glyph.clear.nbytes + _ENTRY_BYTES


def _key(char: str, size: float, font: BitmapFont | None, color: int, bold: bool) -> tuple[object, ...]:
    """Weak, so that a closed project's font can go."""
    return char, size, font and ref(font), color, bold


@cached(LRUCache(_KEPT_BYTES, _weight), _key, Lock())
def glyph_of(char: str, size: float, font: BitmapFont | None, color: int, bold: bool) -> Glyph:
    bgr = np.array(list(color.to_bytes(3, "little"))) / 255
    if font is None:
        return _roboto_glyph(char, size, size * ROBOTO_ASCENT, bgr, bold)
    scale = size / font.size
    if char in font.glyphs:
        return _scaled_glyph(font.glyphs[char], scale, bgr)
    look = _look_of(font)
    matched_size = look.capital_height * scale / _ROBOTO_CAPITAL
    return _roboto_glyph(char, matched_size, look.baseline * scale, bgr * look.bgr, bold=True)


@lru_cache(maxsize=4096)
def roboto_advance(text: str, bold: bool) -> float:
    """As a fraction of the size. Measured large, since hinting rounds small advances unevenly."""
    return _roboto(_UNITS, bold).getlength(text) / _UNITS


@lru_cache(maxsize=64)
def _roboto(size: float, bold: bool) -> ImageFont.FreeTypeFont:
    # Pillow's other layout engine depends on what the machine has installed.
    file = font_roboto.font_files["RobotoBold" if bold else "Roboto"]
    return ImageFont.truetype(file, max(size, 1), layout_engine=ImageFont.Layout.BASIC)


def _roboto_glyph(char: str, size: float, baseline: float, bgr: NDArray[np.float64], bold: bool) -> Glyph:
    refuse_oversize(round(size), round(size), "text")
    face = _roboto(size, bold)
    left, top, right, bottom = (int(edge) for edge in face.getbbox(char, anchor="ls"))
    cover = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
    ImageDraw.Draw(cover).text((-left, -top), char, 255, face, anchor="ls")
    white = np.asarray(cover)[..., None].repeat(4, axis=2)
    return _coloured(white, bgr, left, round(baseline) + top, roboto_advance(char, bold) * size)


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
    coloured = np.rint(pixels * np.append(bgr, 1)).astype(np.uint8)
    clear = 256 - coloured[..., 3:].repeat(4, axis=2).astype(np.uint16)
    return Glyph(coloured, clear, left, top, advance)


@cached(WeakKeyDictionary(), lambda font: font, Lock())
def _look_of(font: BitmapFont) -> _Look:
    inked = {char: glyph for char, glyph in font.glyphs.items() if glyph.pixels[..., 3].any()}
    tall = [inked[char] for char in string.digits + string.ascii_uppercase if char in inked]
    samples = tall or list(inked.values())
    if not samples:
        return _Look(font.size * _ROBOTO_CAPITAL, font.size * ROBOTO_ASCENT, np.ones(3))
    tops, bottoms = zip(*map(_solid_rows, samples), strict=True)
    return _Look(median(bottoms) - median(tops), median(bottoms), _average_colour(samples))


def _average_colour(glyphs: list[Picture]) -> NDArray[np.float64]:
    """Bright pixels count for more, so that a dark outline or shadow does not muddy the letters' colour."""
    pixels = np.concatenate([glyph.pixels.reshape(-1, 4) for glyph in glyphs])
    ink: NDArray[np.float64] = (pixels[:, :3].max(axis=1) + 1.0) ** 2 @ pixels
    return ink[:3] / ink[3:]


def _solid_rows(glyph: Picture) -> tuple[int, int]:
    """Where the glyph starts and ends down the line, without its soft shadow or glow."""
    strongest = glyph.pixels[..., 3].max(axis=1)
    rows = np.flatnonzero(strongest > strongest.max() // 2)
    return glyph.top + int(rows[0]), glyph.top + int(rows[-1]) + 1
