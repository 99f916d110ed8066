"""Bitmap fonts in BMFont's XML form, which is the one that Phaser loads."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pydantic import Field

from studio.art.atlas import Cut, Region, cut_out
from studio.art.image_files import find_pages, read_images
from studio.art.limits import MAX_GLYPHS, refuse_more
from studio.art.picture import Picture
from studio.art.records import Length, Offset, Record, XmlFile, read_xml
from studio.base.errors import InputError

_KIND = "a BMFont XML font"
_ADVICE = "; a bitmap font must be exported as XML, not as text or binary"


@dataclass(frozen=True, eq=False)
class BitmapFont:
    """A font drawn at `size`. Each glyph's `width` is its advance, and its `height` the line's."""

    size: int
    line_height: int
    glyphs: Mapping[str, Picture]
    kerning: Mapping[tuple[str, str], int]


class _Info(Record):
    size: Offset


class _Common(Record):
    line_height: Length = Field(alias="lineHeight")


class _Page(Record):
    id: int = 0
    file: str = ""


class _Char(Record):
    id: int = Field(le=sys.maxunicode)
    x: Length
    y: Length
    width: Length
    height: Length
    xoffset: Offset = 0
    yoffset: Offset = 0
    xadvance: Offset
    page: int = 0


class _Kerning(Record):
    first: int = Field(le=sys.maxunicode)
    second: int = Field(le=sys.maxunicode)
    amount: Offset


def read_font(path: Path) -> BitmapFont:
    xml = read_xml(path, _ADVICE)
    # BMFont writes a negative size when it is matched to the characters' height.
    size = abs(xml.only("info", _Info, _KIND).size)
    line_height = xml.only("common", _Common, _KIND).line_height
    if size == 0 or line_height == 0:
        raise InputError("its size and lineHeight must be above 0", path)
    pages = _pages(xml)
    regions = _regions(xml, list(pages), line_height)
    # The id −1 is BMFont's glyph for missing characters, which are drawn from Roboto here.
    pairs = [pair for pair in xml.records("kerning", _Kerning) if min(pair.first, pair.second) >= 0]
    kerning = {(chr(pair.first), chr(pair.second)): pair.amount for pair in pairs}
    glyphs = cut_out(regions, read_images(list(pages.values()), path), path)
    return BitmapFont(size, line_height, glyphs, kerning)


def font_files(path: Path) -> list[Path]:
    """Every file that `read_font` would read, the description before its images."""
    return list(dict.fromkeys([path, *_pages(read_xml(path, _ADVICE)).values()]))


def _pages(xml: XmlFile) -> dict[int, Path]:
    xml.only("common", _Common, _KIND)
    refuse_more(xml.count("page"), MAX_GLYPHS, "pages", xml.path)
    names = {page.id: page.file for page in xml.records("page", _Page)} or {0: ""}
    return dict(zip(names, find_pages(xml.path, list(names.values())), strict=True))


def _regions(xml: XmlFile, page_ids: list[int], line_height: int) -> list[Region]:
    refuse_more(xml.count("char"), MAX_GLYPHS, "glyphs", xml.path)
    page_numbers = {page_id: number for number, page_id in enumerate(page_ids)}
    regions = []
    for char in xml.records("char", _Char):
        if char.id < 0:
            continue
        if char.page not in page_numbers:
            raise InputError(f"is on page {char.page}, which is not listed", xml.path, f"char {char.id}")
        cut = Cut(page_numbers[char.page], char.x, char.y, char.width, char.height)
        regions.append(Region(chr(char.id), cut, (char.xadvance, line_height), char.xoffset, char.yoffset))
    if not regions:
        raise InputError("has no glyphs", xml.path)
    return regions
