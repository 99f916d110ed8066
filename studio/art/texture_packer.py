"""TexturePacker's JSON: hash, array and Phaser's multiatlas."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import Field

from studio.art.animated import steady
from studio.art.atlas import Atlas, Cut, Region
from studio.art.limits import MAX_DESCRIPTION_BYTES, MAX_FRAMES, MAX_SIDE, MOST_SHOWN_FRAMES, refuse_more
from studio.art.picture import SpriteAnimation
from studio.art.records import Length, Offset
from studio.base.errors import InputError
from studio.base.files import read_json
from studio.base.model import Foreign, validate

ATLAS_KEYS = frozenset({"frames", "textures"})


class _Size(Foreign):
    w: Length
    h: Length


class _Rectangle(_Size):
    x: Length
    y: Length


class _Corner(Foreign):
    x: Offset = 0
    y: Offset = 0


class _Pivot(Foreign):
    x: float = Field(0.5, ge=-MAX_SIDE, le=MAX_SIDE)
    y: float = Field(0.5, ge=-MAX_SIDE, le=MAX_SIDE)


class _Frame(Foreign):
    filename: str | None = None
    frame: _Rectangle
    rotated: bool = False
    trimmed: bool = False
    corner: _Corner | None = Field(None, alias="spriteSourceSize")
    size: _Size | None = Field(None, alias="sourceSize")
    anchor: _Pivot | None = None
    pivot: _Pivot | None = None


class _Timed(Foreign):
    duration: float = Field(gt=0, le=3_600_000)


class _Tag(Foreign):
    name: str = ""
    first: int = Field(alias="from", ge=0)
    last: int = Field(alias="to", ge=0)
    direction: str = "forward"


class _Tagged(Foreign):
    tags: list[_Tag] = Field([], alias="frameTags", max_length=1000)


class _Meta(Foreign):
    image: str = ""


class _Page(_Meta):
    frames: Any
    meta: _Meta | None = None


class _Multiatlas(Foreign):
    textures: list[_Page]


def read_texture_packer(path: Path) -> Atlas:
    data = read_json(path, MAX_DESCRIPTION_BYTES)
    if not isinstance(data, dict) or not data.keys() & ATLAS_KEYS:
        raise InputError('is not a TexturePacker atlas: it has neither "frames" nor "textures"', path)
    pages = (
        validate(_Multiatlas, data, path).textures if "textures" in data else [validate(_Page, data, path)]
    )
    refuse_more(len(pages), MAX_FRAMES, "pages", path)
    entries = [(number, *entry) for number, page in enumerate(pages) for entry in _entries(page, path)]
    refuse_more(len(entries), MAX_FRAMES, "frames", path)
    regions = [_region(*entry, path) for entry in entries]
    animations = _animations(data, [each.name for each in regions], [entry[-1] for entry in entries])
    return Atlas([(page.meta or page).image for page in pages], regions, dict(animations))


def _animations(data: Any, names: list[str], entries: list[Any]) -> Iterator[tuple[str, SpriteAnimation]]:
    """Pixi's and Aseprite's. Phaser reads neither, so what is wrong in them is passed over."""
    known, listed = set(names), data.get("animations")
    for name, frames in listed.items() if isinstance(listed, dict) else ():
        own = (
            [each for each in frames if isinstance(each, str) and each in known]
            if isinstance(frames, list)
            else []
        )
        if own:
            yield name, SpriteAnimation(tuple(own[:MOST_SHOWN_FRAMES]))
    with suppress(InputError):
        lengths = [validate(_Timed, each).duration for each in entries]
        tags = validate(_Tagged, data.get("meta", {})).tags or [
            _Tag.model_validate({"from": 0, "to": len(names)})
        ]
        for tag in tags:
            order = [*range(len(names))[tag.first : tag.last + 1]][:: -1 if "reverse" in tag.direction else 1]
            order += order[-2:0:-1] if "pingpong" in tag.direction else []
            if order[1:]:
                yield tag.name, steady([names[at] for at in order], [lengths[at] for at in order])


def _entries(page: _Page, path: Path) -> list[tuple[str | int, Any]]:
    if isinstance(page.frames, dict):
        return list(page.frames.items())
    if isinstance(page.frames, list):
        return list(enumerate(page.frames))
    raise InputError("should be an object or a list", path, "frames")


def _region(page: int, key: str | int, data: Any, path: Path) -> Region:
    entry = validate(_Frame, data, path, f"frame {key!r}")
    name = key if isinstance(key, str) else entry.filename or str(key)
    box = entry.frame
    # The file gives a rotated frame's upright size.
    width, height = (box.h, box.w) if entry.rotated else (box.w, box.h)
    cut = Cut(page, box.x, box.y, width, height, entry.rotated)
    pivot = entry.anchor or entry.pivot or _Pivot()
    region = Region(name, cut, pivot=(pivot.x, pivot.y))
    if entry.trimmed and entry.size and entry.corner:
        return region._replace(size=(entry.size.w, entry.size.h), left=entry.corner.x, top=entry.corner.y)
    return region
