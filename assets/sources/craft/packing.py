"""Writing pictures as the atlases and bitmap fonts that games load."""

import json
from collections.abc import Mapping
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image

from assets.sources.craft.canvas import Canvas
from assets.sources.craft.glyphs import GLYPHS
from assets.sources.craft.lettering import CAP_HEIGHT, gild_letters, glyph, kerning
from assets.sources.craft.shapes import placed
from studio.base.files import write_text

_FONT_SIZE = 128
_FONT_CAP_HEIGHT = 92
_FONT_TRACKING = 3


def _pack(
    frames: Mapping[str, Image.Image], page: Path, width: int, gap: int
) -> tuple[dict[str, tuple[int, int]], Image.Image]:
    """Save the frames in rows no wider than `width`, and return the corner of each with the sheet."""
    corners = {}
    x = y = right = bottom = 0
    for name, frame in frames.items():
        if x + frame.width > width:
            x, y = 0, bottom + gap
        corners[name] = x, y
        right, bottom = max(right, x + frame.width), max(bottom, y + frame.height)
        x += frame.width + gap
    sheet = Image.new("RGBA", (right, bottom))
    for name, frame in frames.items():
        sheet.paste(frame, corners[name])
    sheet.save(page)
    return corners, sheet


def write_atlas(frames: Mapping[str, Image.Image], path: Path) -> None:
    """A TexturePacker JSON hash. Frames touch, so each must bring its own clear margin."""
    page = path.with_suffix(".png")
    corners, sheet = _pack(frames, page, 2048, 0)
    entries = {}
    for name, (x, y) in corners.items():
        size = {"w": frames[name].width, "h": frames[name].height}
        entries[name] = {
            "frame": {"x": x, "y": y, **size},
            "rotated": False,
            "trimmed": False,
            "spriteSourceSize": {"x": 0, "y": 0, **size},
            "sourceSize": size,
        }
    meta = {
        "image": page.name,
        "format": "RGBA8888",
        "size": {"w": sheet.width, "h": sheet.height},
        "scale": "1",
    }
    write_text(path, json.dumps({"frames": entries, "meta": meta}, indent=1) + "\n")


def _element(parent: ElementTree.Element, tag: str, **values: object) -> ElementTree.Element:
    return ElementTree.SubElement(parent, tag, {key: str(value) for key, value in values.items()})


def write_gold_font(path: Path) -> None:
    """The display face in gold, as BMFont XML. Capitals sit in the middle of the line."""
    scale = _FONT_CAP_HEIGHT / CAP_HEIGHT
    cap_top = (_FONT_SIZE - _FONT_CAP_HEIGHT) // 2
    cell, pen_x = 180, -70
    frames, offsets = {" ": Image.new("RGBA", (1, 1))}, {" ": (0, 0)}
    for character in GLYPHS:
        canvas = Canvas(cell, cell, 1, 3)
        top = -_FONT_CAP_HEIGHT / 2
        gild_letters(canvas, placed(glyph(character)[0], pen_x, top, scale), top, _FONT_CAP_HEIGHT)
        image = canvas.image()
        bounds = image.getbbox()
        assert bounds
        frames[character] = image.crop(bounds)
        offsets[character] = (
            bounds[0] - cell // 2 - pen_x + _FONT_TRACKING // 2,
            bounds[1] - (cell - _FONT_SIZE) // 2,
        )
    page = path.with_suffix(".png")
    corners, sheet = _pack(frames, page, 1024, 2)

    font = ElementTree.Element("font")
    _element(font, "info", face="Winstage Gold", size=_FONT_SIZE, unicode=1)
    base = cap_top + _FONT_CAP_HEIGHT
    _element(
        font, "common", lineHeight=_FONT_SIZE, base=base, scaleW=sheet.width, scaleH=sheet.height, pages=1
    )
    _element(_element(font, "pages"), "page", id=0, file=page.name)
    chars = _element(font, "chars", count=len(frames))
    for character, frame in frames.items():
        (x, y), (left, down) = corners[character], offsets[character]
        advance = round(glyph(character)[1] * scale) + _FONT_TRACKING
        place = {"x": x, "y": y, "width": frame.width, "height": frame.height}
        _element(
            chars,
            "char",
            id=ord(character),
            **place,
            xoffset=left,
            yoffset=down,
            xadvance=advance,
            page=0,
            chnl=15,
        )
    pairs = {
        pair: amount for pair in product(GLYPHS, GLYPHS) if (amount := round(kerning(*pair) * scale)) < -1
    }
    kernings = _element(font, "kernings", count=len(pairs))
    for (first, second), amount in pairs.items():
        _element(kernings, "kerning", first=ord(first), second=ord(second), amount=amount)
    ElementTree.indent(font)
    write_text(path, ElementTree.tostring(font, encoding="unicode", xml_declaration=True) + "\n")
