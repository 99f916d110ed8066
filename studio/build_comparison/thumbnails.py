"""The small pictures that a comparison works on."""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Thumbnail: TypeAlias = NDArray[np.uint8]
"""`[row][column][R, G, B]`."""
Thumbnails: TypeAlias = NDArray[np.uint8]
Floats: TypeAlias = NDArray[np.float32]
Seconds: TypeAlias = NDArray[np.float64]
Indexes: TypeAlias = NDArray[np.intp]
Box: TypeAlias = tuple[float, float, float, float]
"""Left, top, right and bottom."""


def size_with_area(aspect: float, area: int) -> tuple[int, int]:
    """Both sides are even."""
    height = math.sqrt(area / aspect)
    return max(2 * round(height * aspect / 2), 8), max(2 * round(height / 2), 8)


def size_of(thumbnails: Thumbnails) -> tuple[int, int]:
    return thumbnails.shape[-2], thumbnails.shape[-3]


def halved(thumbnail: Thumbnail) -> Thumbnail:
    return np.asarray(Image.fromarray(thumbnail).reduce(2))


def spread(thumbnails: Thumbnails) -> NDArray[np.uint8]:
    """How much each pixel changes among them, in the colour that changes most."""
    most: NDArray[np.uint8] = (thumbnails.max(axis=0) - thumbnails.min(axis=0)).max(axis=-1)
    return most


def thinned(indexes: Indexes, most: int) -> Indexes:
    """Not evenly, which would fall into step with a picture's rows."""
    if len(indexes) <= most:
        return indexes
    return np.sort(np.random.default_rng(0).choice(indexes, most, replace=False))
