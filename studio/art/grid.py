"""Proposing the frame size of an image that may be a grid sheet."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from studio.art.picture import Pixels

_SMALLEST_CELL = 8
_FAINT = 16
_MOST_OBLONG = 2


class Proposal(NamedTuple):
    size: tuple[int, int]
    likely: bool
    """Whether there is any sign that the image is a grid at all."""


def propose_grid(pixels: Pixels, name: str) -> Proposal:
    """From a size in the file's name, or else from evenly spaced clear gaps, or else square frames."""
    height, width = pixels.shape[:2]
    if written := re.search(r"([0-9]{1,5})[x×]([0-9]{1,5})", name):
        across, down = int(written[1]), int(written[2])
        if min(across, down) >= _SMALLEST_CELL and width % across == 0 == height % down:
            return Proposal((across, down), (across, down) != (width, height))
    inked = pixels[..., 3] > _FAINT
    size = _cell(inked.max(axis=0)), _cell(inked.max(axis=1))
    if size != (width, height) and max(size) <= _MOST_OBLONG * min(size):
        return Proposal(size, True)
    return Proposal((min(width, height),) * 2, False)


def _cell(inked: NDArray[np.bool_]) -> int:
    """The shortest length that parts the ink only at gaps, and leaves some in every part."""
    for length in range(_SMALLEST_CELL, len(inked) // 2 + 1):
        if len(inked) % length == 0:
            cells = inked.reshape(-1, length)
            if cells.any(axis=1).all() and not (cells[:-1, -1] & cells[1:, 0]).any():
                return length
    return len(inked)
