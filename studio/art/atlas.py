"""What every atlas format comes down to: named rectangles on pages, and cutting them out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from studio.art.limits import MAX_PIXELS, refuse_more
from studio.art.picture import CENTRE, Picture, Pixels, SpriteAnimation
from studio.base.errors import InputError


class Cut(NamedTuple):
    """A rectangle as it lies on its page. A turned one was packed a quarter turn clockwise."""

    page: int
    x: int
    y: int
    width: int
    height: int
    turned: bool = False


class Region(NamedTuple):
    """A frame. `size` is its untrimmed size, if that is not the cut's own."""

    name: str
    cut: Cut
    size: tuple[int, int] | None = None
    left: int = 0
    top: int = 0
    pivot: tuple[float, float] = CENTRE


@dataclass(frozen=True)
class Atlas:
    page_names: list[str]
    regions: list[Region]
    animations: dict[str, SpriteAnimation] = field(default_factory=dict)


def cut_out(regions: Sequence[Region], pages: Sequence[Pixels], source: Path) -> dict[str, Picture]:
    """Each region's picture. As in Phaser, the first of two with one name wins."""
    # Packers store identical frames once, so they share their pixels here too.
    names = {region.cut: region.name for region in regions}
    refuse_more(sum(cut.width * cut.height for cut in names), MAX_PIXELS, "pixels in its frames", source)
    cuts = {cut: _upright(cut, pages[cut.page], source, name) for cut, name in names.items()}
    pictures: dict[str, Picture] = {}
    for region in regions:
        pixels = cuts[region.cut]
        width, height = region.size or (pixels.shape[1], pixels.shape[0])
        picture = Picture(pixels, width, height, region.left, region.top, region.cut.turned, region.pivot)
        pictures.setdefault(region.name, picture)
    return pictures


def _upright(cut: Cut, page: Pixels, source: Path, name: str) -> Pixels:
    if cut.width == 0 or cut.height == 0:
        return np.zeros((1, 1, 4), np.uint8)
    pixels = page[cut.y : cut.y + cut.height, cut.x : cut.x + cut.width]
    if pixels.shape[:2] != (cut.height, cut.width):
        cause = (
            f"reaches to {cut.x + cut.width}, {cut.y + cut.height}, outside its image of "
            f"{page.shape[1]}×{page.shape[0]}; is that the right image?"
        )
        raise InputError(cause, source, f"frame {name!r}")
    return (np.rot90(pixels) if cut.turned else pixels).copy()
