"""Reading a sheet of frames from any of the forms in which artists keep them."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from studio.art.atlas import Atlas, Cut, Region, cut_out
from studio.art.image_files import IMAGE_SUFFIXES, find_pages, read_images
from studio.art.limits import MAX_FRAMES, refuse_more
from studio.art.picture import Picture, Pixels, Sheet
from studio.art.starling import read_starling
from studio.art.texture_packer import read_texture_packer
from studio.base.accents import composed
from studio.base.errors import InputError
from studio.base.files import naming

BASE_FRAME = "__BASE"
"""Phaser's name for the whole of a plain image."""

ATLAS_READERS: dict[str, Callable[[Path], Atlas]] = {".json": read_texture_packer, ".xml": read_starling}


def read_sheet(path: Path, *, image: Path | None = None, grid: tuple[int, int] | None = None) -> Sheet:
    """Read an atlas, a folder of frames or an image.

    `image` stands in for the one that an atlas names. `grid` cuts a plain image into frames of that size.
    """
    atlas, images = _parts(path, image)
    if grid and (atlas or path.is_dir()):
        raise InputError("has frames of its own; only a single image can be cut into a grid", path)
    if path.is_dir():
        return read_frames(images, path)
    pages = read_images(images, path)
    if atlas:
        return Sheet(cut_out(atlas.regions, pages, path), atlas.animations)
    if grid:
        return Sheet(cut_out(_grid_regions(pages[0], grid, path), pages, path))
    return Sheet({BASE_FRAME: _whole(pages[0])})


def read_frames(images: Sequence[Path], owner: Path) -> Sheet:
    """One frame for each image, in the order in which people count them."""
    refuse_more(len(images), MAX_FRAMES, "frames", owner)
    ordered = sorted(images, key=_natural_order)
    return Sheet(dict(zip(_frame_names(ordered), map(_whole, read_images(ordered, owner)), strict=True)))


def _whole(page: Pixels) -> Picture:
    return Picture(page, page.shape[1], page.shape[0])


def sheet_files(path: Path, *, image: Path | None = None) -> list[Path]:
    """Every file that `read_sheet` would read, an atlas before its images."""
    atlas, images = _parts(path, image)
    return list(dict.fromkeys([path, *images])) if atlas else images


def _parts(path: Path, image: Path | None) -> tuple[Atlas | None, list[Path]]:
    with naming(path):
        if path.is_dir():
            return None, _folder_frames(path)
    reader = ATLAS_READERS.get(path.suffix.lower())
    if reader is None:
        return None, [path]
    atlas = reader(path)
    if not atlas.regions:
        raise InputError("has no frames", path)
    if image and len(atlas.page_names) > 1:
        raise InputError(f"has {len(atlas.page_names)} pages, so one image cannot stand in for them", path)
    return atlas, [image] if image else find_pages(path, atlas.page_names)


def _folder_frames(folder: Path) -> list[Path]:
    # macOS leaves a hidden "._coin.png" beside each file on other systems' disks.
    visible = (path for path in folder.iterdir() if not path.name.startswith("."))
    frames = [path for path in visible if path.suffix.lower() in IMAGE_SUFFIXES and path.is_file()]
    if not frames:
        raise InputError("holds no PNG, JPEG or WebP images", folder)
    refuse_more(len(frames), MAX_FRAMES, "frames", folder)
    return sorted(frames, key=_natural_order)


def counting_order(name: str) -> list[str | int]:
    """A sort key that puts `coin_9` before `coin_10`."""
    parts = re.split(r"([0-9]{1,30})", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def _natural_order(path: Path) -> tuple[list[str | int], str]:
    return counting_order(path.stem), path.name


def _frame_names(paths: list[Path]) -> list[str]:
    stems = [composed(path.stem) for path in paths]
    return stems if len(set(stems)) == len(stems) else [composed(path.name) for path in paths]


def _grid_regions(page: Pixels, grid: tuple[int, int], path: Path) -> list[Region]:
    """Whole cells only, row by row, as Phaser cuts a sprite sheet."""
    width, height = grid
    page_height, page_width = page.shape[:2]
    if not (0 < width <= page_width and 0 < height <= page_height):
        raise InputError(f"is {page_width}×{page_height}, and holds no frame of {width}×{height}", path)
    columns, rows = page_width // width, page_height // height
    refuse_more(columns * rows, MAX_FRAMES, f"frames of {width}×{height}", path)
    return [
        Region(str(cell), Cut(0, cell % columns * width, cell // columns * height, width, height))
        for cell in range(columns * rows)
    ]
