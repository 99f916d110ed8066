"""A project's fonts: outlines, or bitmaps in BMFont's XML form, which is the one that Phaser loads."""

import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from pydantic import Field

from studio.art.atlas import Cut, Region, cut_out
from studio.art.image_files import find_pages, read_images
from studio.art.limits import MAX_GLYPHS, refuse_more
from studio.art.outline_fonts import OutlineFont, is_outline_font, read_outline_font
from studio.art.picture import Picture
from studio.art.records import Length, Offset, XmlFile, read_xml
from studio.base.accents import composed
from studio.base.errors import InputError
from studio.base.model import Foreign

_KIND = "a BMFont XML font"
_ADVICE = "; a bitmap font must be exported as XML, not as text or binary"


@dataclass(frozen=True, eq=False)
class BitmapFont:
    """A font drawn at `size`. Each glyph's `width` is its advance, and its `height` the line's."""

    size: int
    line_height: int
    glyphs: Mapping[str, Picture]
    kerning: Mapping[tuple[str, str], int]
    odd_ids: tuple[str, ...] = ()
    """Of the glyphs that were left out, because their ids name no character."""
    cuts: Mapping[str, Cut] = field(default_factory=dict)
    """Where each glyph lies in the font's images."""

    @property
    def line(self) -> float:
        """Its height, as a fraction of the size."""
        return self.line_height / self.size

    def lacking(self, text: str) -> str:
        """Each character of `text` that it has no glyph for, once."""
        return "".join(sorted(set(composed(text)) - self.glyphs.keys()))


Font: TypeAlias = BitmapFont | OutlineFont


class _Info(Foreign):
    size: Offset


class _Common(Foreign):
    line_height: Length = Field(alias="lineHeight")


class _Page(Foreign):
    id: int = 0
    file: str = ""


class _Char(Foreign):
    id: str = ""
    x: Length
    y: Length
    width: Length
    height: Length
    xoffset: Offset = 0
    yoffset: Offset = 0
    xadvance: Offset
    page: int = 0


class _Kerning(Foreign):
    first: str
    second: str
    amount: Offset


def read_font(path: Path, image: Path | None = None) -> Font:
    """`image` stands in for the one that a bitmap font names."""
    if is_outline_font(path):
        return read_outline_font(path)
    xml = read_xml(path, _ADVICE)
    # BMFont writes a negative size when it is matched to the characters' height.
    size = abs(xml.only("info", _Info, _KIND).size)
    line_height = xml.only("common", _Common, _KIND).line_height
    if size == 0 or line_height == 0:
        raise InputError("its size and lineHeight must be above 0", path)
    pages = _pages(xml, image)
    refuse_more(xml.count("char"), MAX_GLYPHS, "glyphs", path)
    chars = xml.records("char", _Char)
    regions = _regions(chars, list(pages), line_height, path)
    kerning = {
        (_character(pair.first), _character(pair.second)): pair.amount
        for pair in xml.records("kerning", _Kerning)
    }
    glyphs = cut_out(regions, read_images(list(pages.values()), path), path)
    # The id −1 is BMFont's own glyph for missing characters, which Phaser never draws.
    odd_ids = tuple(char.id for char in chars if not _character(char.id) and char.id != "-1")
    cuts = {region.name: region.cut for region in reversed(regions)}
    return BitmapFont(size, line_height, glyphs, kerning, odd_ids, cuts)


def font_files(path: Path, image: Path | None = None) -> list[Path]:
    """Every file that `read_font` would read, the description before its images."""
    if is_outline_font(path):
        return [path]
    return list(dict.fromkeys([path, *_pages(read_xml(path, _ADVICE), image).values()]))


def _character(code: str) -> str:
    """Read as far as it is a number, as Phaser's `parseInt` does. Empty if it names no character."""
    number = re.match(r"\s*\+?([0-9]{1,12})", code)
    return chr(int(number[1])) if number and int(number[1]) <= sys.maxunicode else ""


def _pages(xml: XmlFile, image: Path | None) -> dict[int, Path]:
    xml.only("common", _Common, _KIND)
    refuse_more(xml.count("page"), MAX_GLYPHS, "pages", xml.path)
    names = {page.id: page.file for page in xml.records("page", _Page)} or {0: ""}
    if image and len(names) > 1:
        raise InputError(f"has {len(names)} pages, so one image cannot stand in for them", xml.path)
    return dict(zip(names, [image] if image else find_pages(xml.path, list(names.values())), strict=True))


def _regions(chars: list[_Char], page_ids: list[int], line_height: int, path: Path) -> list[Region]:
    page_numbers = {page_id: number for number, page_id in enumerate(page_ids)}
    regions = []
    for char in chars:
        if not (character := _character(char.id)):
            continue
        if char.page not in page_numbers:
            raise InputError(f"is on page {char.page}, which is not listed", path, f"char {char.id}")
        cut = Cut(page_numbers[char.page], char.x, char.y, char.width, char.height)
        regions.append(Region(character, cut, (char.xadvance, line_height), char.xoffset, char.yoffset))
    if not regions:
        raise InputError("has no glyphs", path)
    return regions
