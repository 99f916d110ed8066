"""The text of strips and storyboards."""

import numpy as np

from studio.art.picture import Pixels
from studio.art.text import render_text, text_width

PAPER = (0x1D, 0x17, 0x14, 0xFF)
WHITE, GREY, GOLD = 0xF0F2F5, 0xA9B0BC, 0xF5C542
_MOST_CHARACTERS = 300


def letter(line: Pixels, text: str, size: int, color: int, *, bold: bool = False, right: bool = False) -> int:
    """Write at one end of an opaque `line`, shortened to fit it. Returns the width that it took."""
    height, width = line.shape[:2]
    text = text[:_MOST_CHARACTERS]
    reach = np.cumsum([text_width(char, bold) * size for char in text])
    if text and reach[-1] > width:
        text = text[: int(np.searchsorted(reach, width - size))] + "…"
    if not text or width < size:
        return 0
    picture = render_text(text, size, color=color, bold=bold)
    left = picture.left + (width - picture.width if right else 0)
    top = picture.top + (height - picture.height) // 2
    ink = picture.pixels[max(-top, 0) :, max(-left, 0) :]
    under = line[max(top, 0) :, max(left, 0) :][: ink.shape[0], : ink.shape[1]]
    ink = ink[: under.shape[0], : under.shape[1]]
    under[:] = ink + under * (255 - ink[..., 3:].astype(np.uint16)) // 255
    return picture.width


def letter_both(line: Pixels, left: str, right: str, size: int, colors: tuple[int, int]) -> None:
    """A bold heading at the left, in the room that the text at the right leaves it."""
    taken = letter(line, right, size, colors[1], right=True)
    letter(line[:, : max(line.shape[1] - taken - size, 0)], left, size, colors[0], bold=True)
