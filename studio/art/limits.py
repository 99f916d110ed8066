"""How much art may be read at once. Each limit is well above what a GPU's textures allow a game."""

from pathlib import Path

from studio.base.errors import InputError

MAX_SIDE = 16_384
MAX_PIXELS = 8192 * 8192
"""For one image, and for all the pages or all the frames of one sheet or font."""
MAX_FRAMES = 10_000
MOST_SHOWN_FRAMES = 2000
"""Of one sprite animation."""
MAX_GLYPHS = 65_536
MAX_XML_ELEMENTS = 400_000
MAX_DESCRIPTION_BYTES = 16 * 2**20
"""For the JSON or XML of an atlas or font."""


def refuse_more(count: int, limit: int, what: str, source: Path | str) -> None:
    if count > limit:
        raise InputError(f"has {count:,} {what}; the limit is {limit:,}", source)


def refuse_oversize(width: int, height: int, source: Path | str) -> None:
    refuse_more(max(width, height), MAX_SIDE, "pixels along one side", source)
    refuse_more(width * height, MAX_PIXELS, "pixels", source)
