"""Pixels in the one form that the rasteriser, the stage and the encoders share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Pixels: TypeAlias = NDArray[np.uint8]
"""`[row][column][B, G, R, A]`, premultiplied: the memory of Qt's ARGB32_Premultiplied."""

CENTRE = (0.5, 0.5)


@dataclass(frozen=True, eq=False)
class Picture:
    """Upright, contiguous pixels, and where they lie in the untrimmed frame of `width` by `height`."""

    pixels: Pixels
    width: int
    height: int
    left: int = 0
    top: int = 0
    rotated: bool = False
    """It lies on its side in its atlas."""
    pivot: tuple[float, float] = CENTRE
    """The point that a sprite is placed by and turns about, in shares of the frame. Particles ignore it."""


class SpriteAnimation(NamedTuple):
    frames: tuple[str, ...]
    rate: float = 24
    """Frames a second."""


@dataclass(frozen=True, eq=False)
class Sheet:
    """A texture's frames by name, in the file's order. A plain image is a sheet of one frame."""

    frames: Mapping[str, Picture]
    animations: Mapping[str, SpriteAnimation] = field(default_factory=dict)
    """Those that its file names. That of an animated image has an empty name."""

    @property
    def first(self) -> Picture:
        return next(iter(self.frames.values()))
