"""Starling's (Sparrow's) XML atlas."""

from pathlib import Path

from pydantic import Field

from studio.art.atlas import Atlas, Cut, Region
from studio.art.limits import MAX_FRAMES, refuse_more
from studio.art.records import Length, Offset, read_xml
from studio.base.model import Foreign


class _TextureAtlas(Foreign):
    image: str = Field("", alias="imagePath")


class _SubTexture(Foreign):
    name: str
    x: Length
    y: Length
    width: Length
    height: Length
    rotated: bool = False
    frame_x: Offset = Field(0, alias="frameX")
    frame_y: Offset = Field(0, alias="frameY")
    frame_width: Length = Field(0, alias="frameWidth")
    frame_height: Length = Field(0, alias="frameHeight")


def read_starling(path: Path) -> Atlas:
    xml = read_xml(path)
    root = xml.only("TextureAtlas", _TextureAtlas, "a Starling atlas")
    refuse_more(xml.count("SubTexture"), MAX_FRAMES, "frames", path)
    return Atlas([root.image], [_region(entry) for entry in xml.records("SubTexture", _SubTexture)])


def _region(entry: _SubTexture) -> Region:
    cut = Cut(0, entry.x, entry.y, entry.width, entry.height, entry.rotated)
    if entry.frame_width and entry.frame_height:
        return Region(
            entry.name, cut, (entry.frame_width, entry.frame_height), -entry.frame_x, -entry.frame_y
        )
    return Region(entry.name, cut)
