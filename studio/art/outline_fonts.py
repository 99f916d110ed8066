"""Fonts in TTF, OTF, WOFF and WOFF2 files, which a game's browser draws from their outlines."""

import io
from functools import lru_cache
from pathlib import Path

from PIL import ImageFont

from studio.art.faces import UNITS, draws
from studio.base.accents import composed
from studio.base.errors import InputError
from studio.base.files import read_bytes

FORMATS = {".ttf": "truetype", ".otf": "opentype", ".woff": "woff", ".woff2": "woff2"}
"""By suffix, as CSS and Phaser's loader name them."""
_SIGNATURES = (b"\0\1\0\0", b"true", b"OTTO", b"wOFF", b"wOF2")
_PROBE_SIZE = 24
_TALLEST = "|MÉqgy"
"""Phaser's Text takes the height of its line from the ink of these."""


class OutlineFont:
    """It keeps the file's bytes, so a file that is being saved over cannot spoil it."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self.sized = lru_cache(maxsize=12)(self._sized)
        self.has = lru_cache(maxsize=4096)(self._has)
        self._probe, self._large = self._sized(_PROBE_SIZE), self._sized(UNITS)
        self.name = " ".join(filter(None, self._probe.getname()))
        ascent, descent = self._large.getmetrics()
        if tallest := "".join(filter(self.has, _TALLEST)):
            _, top, _, bottom = self._large.getbbox(tallest, anchor="ls")
            ascent, descent = -int(top), int(bottom)
        self.ascent, self.line = ascent / UNITS, (ascent + descent) / UNITS
        """As fractions of the size."""

    def lacking(self, text: str) -> str:
        """Each character of `text` that it has no glyph for, once."""
        return "".join(sorted(char for char in set(composed(text)) if not self.has(char)))

    def advance(self, text: str) -> float:
        """As a fraction of the size. Measured large, since hinting rounds unevenly."""
        return self._large.getlength(text) / UNITS

    def _sized(self, size: float) -> ImageFont.FreeTypeFont:
        # Raqm is not on every machine.
        return ImageFont.truetype(io.BytesIO(self._data), max(size, 1), layout_engine=ImageFont.Layout.BASIC)

    def _has(self, char: str) -> bool:
        return char.isspace() or draws(self._probe, char)


def is_outline_font(path: Path) -> bool:
    return path.suffix.lower() in FORMATS


def _is_cut_short(data: bytes) -> bool:
    """FreeType would pass over the tables that are lost, where a browser refuses the font."""

    def number(at: int, length: int = 4) -> int:
        return int.from_bytes(data[at : at + length])

    if data.startswith(b"wOF"):
        return number(8) > len(data)
    entries = range(12, 12 + 16 * number(4, 2), 16)
    return any(number(at + 8) + number(at + 12) > len(data) for at in entries)


def read_outline_font(path: Path) -> OutlineFont:
    data = read_bytes(path)
    if data.startswith(b"ttcf"):
        raise InputError("is a collection of fonts; save the one that you want as a TTF, OTF or WOFF2", path)
    if not data.startswith(_SIGNATURES):
        raise InputError("is not a TTF, OTF, WOFF or WOFF2 font" if data else "is empty", path)
    if _is_cut_short(data):
        raise InputError("is a damaged font: its end is missing", path)
    try:
        return OutlineFont(data)
    except OSError as error:
        raise InputError(f"is a damaged font, or has no outlines ({error})", path) from None
