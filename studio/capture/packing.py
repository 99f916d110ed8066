"""Places rectangles on pages, in shelves."""

import math
from collections.abc import Sequence

from studio.art.atlas import Cut

PAGE_SIDE = 4096
"""The largest texture that phones can be counted on to take."""
_PADDING = 2


def pack(sizes: Sequence[tuple[int, int]]) -> list[Cut]:
    """Where each width and height goes. Filtering reads past a frame's edge, so none touches another."""
    area = sum((width + _PADDING) * (height + _PADDING) for width, height in sizes)
    widest = max(width for width, _ in sizes)
    page_width = min(math.isqrt(area) + widest, PAGE_SIDE)
    cuts = {}
    page = x = y = next_shelf = 0
    for number, (width, height) in sorted(enumerate(sizes), key=lambda item: -item[1][1]):
        if x + width > page_width:
            x, y = 0, next_shelf
        if y + height > PAGE_SIDE:
            page, x, y, next_shelf = page + 1, 0, 0, 0
        cuts[number] = Cut(page, x, y, width, height)
        x, next_shelf = x + width + _PADDING, max(next_shelf, y + height + _PADDING)
    return [cuts[number] for number in range(len(sizes))]
