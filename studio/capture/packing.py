"""Places rectangles on pages, in shelves."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PIL import Image

from studio.art.atlas import Cut
from studio.art.images import to_image
from studio.art.picture import CENTRE, Pixels, Sheet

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


def page_picture(placed: Sequence[tuple[Image.Image, Cut]]) -> Image.Image:
    width = max(cut.x + cut.width for _, cut in placed)
    height = max(cut.y + cut.height for _, cut in placed)
    picture = Image.new("RGBA", (width, height))
    for image, cut in placed:
        picture.paste(image, (cut.x, cut.y))
    return picture


def atlas_entry(name: str, cut: Cut, corner: tuple[int, int], size: tuple[int, int]) -> dict[str, Any]:
    """A frame, as TexturePacker's JSON has it."""
    trimmed = {"w": cut.width, "h": cut.height}
    return {
        "filename": name,
        "frame": {"x": cut.x, "y": cut.y, **trimmed},
        "rotated": False,
        "trimmed": True,
        "spriteSourceSize": {"x": corner[0], "y": corner[1], **trimmed},
        "sourceSize": {"w": size[0], "h": size[1]},
    }


def write_pages(
    folder: Path,
    stem: str,
    sheet: Sheet,
    level: int = -1,
    convert: Callable[[Pixels], Image.Image] = to_image,
) -> list[dict[str, Any]]:
    """A multiatlas's. In the sheet's order, since an emitter that names no frame draws the first."""
    images = {id(frame.pixels): convert(frame.pixels) for frame in sheet.frames.values()}
    cuts = dict(zip(images, pack([image.size for image in images.values()]), strict=True))
    pages: list[dict[str, Any]] = []
    for page in dict.fromkeys(cut.page for cut in cuts.values()):
        picture = page_picture([(images[key], cut) for key, cut in cuts.items() if cut.page == page])
        picture.save(
            folder / (file := f"{stem}.{len(pages) + 1}.png" if pages else f"{stem}.png"),
            compress_level=level,
        )
        frames = [
            atlas_entry(name, cut, (frame.left, frame.top), (frame.width, frame.height))
            | ({} if frame.pivot == CENTRE else {"pivot": dict(zip("xy", frame.pivot, strict=True))})
            for name, frame in sheet.frames.items()
            if (cut := cuts[id(frame.pixels)]).page == page
        ]
        size = {"w": picture.width, "h": picture.height}
        pages.append({"image": file, "format": "RGBA8888", "size": size, "frames": frames})
    return pages
