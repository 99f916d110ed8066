"""A labelled tile that stands where art is missing."""

import colorsys
import textwrap
import zlib

from PIL import Image, ImageDraw

from studio.art.glyphs import ROBOTO_LINE
from studio.art.images import to_image, to_pixels
from studio.art.limits import refuse_oversize
from studio.art.picture import Picture
from studio.art.text import render_text, text_width

_LONGEST_LABEL = 60
_TEXT_SHARE = 0.8
_LARGEST_TEXT = 64
_SMALLEST_LEGIBLE = 9


def placeholder(label: str, width: int, height: int) -> Picture:
    """The same label always gets the same colour."""
    width, height = max(width, 1), max(height, 1)
    refuse_oversize(width, height, label)
    tile = _tile(zlib.crc32(label.encode(errors="replace")) / 2**32, width, height)
    size, lines = _fit(label, width * _TEXT_SHARE, height * _TEXT_SHARE)
    for number, line in enumerate(lines):
        text = render_text(line, size, bold=True)
        top = round(height / 2 + (number - len(lines) / 2) * size * ROBOTO_LINE)
        tile.alpha_composite(to_image(text.pixels), ((width - text.width) // 2 + text.left, top + text.top))
    return Picture(to_pixels(tile), width, height)


def _tile(hue: float, width: int, height: int) -> Image.Image:
    def shade(lightness: float) -> tuple[int, ...]:
        return tuple(round(255 * channel) for channel in colorsys.hls_to_rgb(hue, lightness, 0.45))

    tile = Image.new("RGBA", (width, height), shade(0.26))
    draw = ImageDraw.Draw(tile)
    stripe = max(min(width, height) // 12, 4)
    for x in range(0, width + height, 2 * stripe):
        draw.polygon(
            [(x, 0), (x + stripe, 0), (x + stripe - height, height), (x - height, height)], shade(0.3)
        )
    draw.rectangle((0, 0, width - 1, height - 1), outline=shade(0.65), width=min(stripe // 3, 4))
    return tile


def _fit(label: str, width: float, height: float) -> tuple[float, list[str]]:
    """The wrapping that allows the largest text, and that text's size. Words break only if they must."""
    label = label.replace("_", " ")
    if len(label) > _LONGEST_LABEL:
        label = "…" + label[-_LONGEST_LABEL:]

    def largest(break_words: bool) -> tuple[float, list[str]]:
        best: tuple[float, list[str]] = (0, [])
        for columns in range(len(label), 0, -1):
            lines = textwrap.wrap(label, columns, break_long_words=break_words) or [" "]
            widest = max(text_width(line, True) for line in lines) or 1
            size = min(width / widest, height / (len(lines) * ROBOTO_LINE), _LARGEST_TEXT)
            if size > best[0]:
                best = (size, lines)
        return best

    whole_words = largest(break_words=False)
    return whole_words if whole_words[0] >= _SMALLEST_LEGIBLE else largest(break_words=True)
