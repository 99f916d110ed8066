"""Plain pictures for a game that has none yet: lettered symbols, its name, and quiet scenery."""

import colorsys
import json
from collections.abc import Callable, Mapping
from functools import partial
from math import isqrt
from pathlib import Path
from typing import Literal, TypeAlias

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from studio.art.images import to_image
from studio.art.text import render_text, text_width

Role: TypeAlias = Literal["plain", "wild", "bonus", "valued"]
"""A valued symbol has a prize or a multiplier written over it, so its own name keeps out of the way."""
Colour: TypeAlias = tuple[int, int, int, int]

_SIDE = 256
_SMOOTHING = 3
_GOLD, _CLEAR = (243, 205, 107, 255), (0, 0, 0, 0)
_SLATE, _WINE = 0.61, 0.92


def write_symbols(file: Path, roles: Mapping[str, Role]) -> None:
    """A TexturePacker atlas with a frame for each name, and its image beside it."""
    columns = isqrt(len(roles) - 1) + 1
    sheet = Image.new("RGBA", (columns * _SIDE, -(-len(roles) // columns) * _SIDE))
    plain, frames = sorted(name for name, role in roles.items() if role == "plain"), {}
    for number, (name, role) in enumerate(sorted(roles.items())):
        x, y = number % columns * _SIDE, number // columns * _SIDE
        sheet.paste(_symbol(name, role, plain.index(name) if name in plain else number, len(plain)), (x, y))
        frames[name] = {"frame": {"x": x, "y": y, "w": _SIDE, "h": _SIDE}}
    sheet.save(image := file.with_suffix(".png"))
    atlas = {"frames": frames, "meta": {"image": image.name, "size": {"w": sheet.width, "h": sheet.height}}}
    file.write_text(json.dumps(atlas, indent=1) + "\n", encoding="utf-8", newline="\n")


def scenery(name: str) -> dict[str, Callable[[], Image.Image]]:
    """By the keys of the assets."""
    return {
        "logo": partial(_logo, name),
        "background_landscape": partial(_backdrop, (1920, 1080), _SLATE),
        "background_portrait": partial(_backdrop, (1080, 1920), _SLATE),
        "bonus_background_landscape": partial(_backdrop, (1920, 1080), _WINE),
        "bonus_background_portrait": partial(_backdrop, (1080, 1920), _WINE),
        "reel_frame": partial(_plate, (384, 384), 36, 36, _shade(_SLATE, 0.07), _shade(_SLATE, 0.07)),
        "popup_plate": partial(_plate, (1240, 640), 70, 70, _shade(_SLATE, 0.27), _shade(_SLATE, 0.1)),
        "panel": partial(_plate, (352, 224), 12, 26, _shade(_SLATE, 0.2), _shade(_SLATE, 0.08)),
    }


def _shade(hue: float, lightness: float, saturation: float = 0.5) -> Colour:
    red, green, blue = (round(255 * each) for each in colorsys.hls_to_rgb(hue % 1, lightness, saturation))
    return red, green, blue, 255


def _blend(start: Colour, end: Colour, share: Image.Image) -> Image.Image:
    return Image.composite(Image.new("RGBA", share.size, end), Image.new("RGBA", share.size, start), share)


def _backdrop(size: tuple[int, int], hue: float) -> Image.Image:
    across, down = np.linspace(-1, 1, size[0]), np.linspace(-0.85, 1.15, size[1])
    share = np.clip(np.hypot(across[None], down[:, None]) / 1.45, 0, 1)
    return _blend(_shade(hue, 0.27, 0.45), _shade(hue, 0.05), Image.fromarray((255 * share).astype(np.uint8)))


def _plate(
    size: tuple[int, int], margin: int, radius: int, top: Colour, bottom: Colour, edge: Colour = _GOLD
) -> Image.Image:
    large = size[0] * _SMOOTHING, size[1] * _SMOOTHING

    def shape(inset: int) -> Image.Image:
        mask, gap = Image.new("L", large), (margin + inset) * _SMOOTHING
        box = gap, gap, large[0] - gap, large[1] - gap
        ImageDraw.Draw(mask).rounded_rectangle(box, (radius - inset) * _SMOOTHING, 255)
        return mask.reduce(_SMOOTHING)

    plate = Image.new("RGBA", size, edge)
    plate.paste(_blend(top, bottom, Image.linear_gradient("L").resize(size)), mask=shape(6))
    plate.putalpha(shape(0))
    return plate


def _symbol(name: str, role: Role, number: int, plain_count: int) -> Image.Image:
    # Neighbours in the alphabet are often neighbours in value, so their colours are set far apart.
    place = number // 2 + number % 2 * ((plain_count + 1) // 2)
    hue = {"wild": 0.78, "bonus": 0.11, "valued": _SLATE}.get(role, place / max(plain_count, 1))
    light, strength = (0.26, 0.35) if role == "valued" else (0.4, 0.5) if role == "plain" else (0.52, 0.9)
    edge = _shade(hue, 0.68, strength) if role == "plain" else _GOLD
    radius, top = 36 if role in ("plain", "wild") else 116, _shade(hue, light, strength)
    tile = _plate((_SIDE, _SIDE), 12, radius, top, _shade(hue, light * 0.55, strength), edge)
    if role == "valued":
        _write(tile, name, 56, 48, 110)
    elif role == "plain":
        _write(tile, name, _SIDE / 2, 124, 190)
    else:
        _write(tile, name, 146, 116, 160)
        _write(tile, role.upper(), 72, 40, 140)
    return tile


def _logo(name: str) -> Image.Image:
    logo, words = Image.new("RGBA", (1280, 600), _CLEAR), name.upper().split()
    halves = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words)))
    lines = min(halves, key=lambda pair: max(map(len, pair)), default=words)
    size = min(240, *(1160 / (text_width(line, True) or 1) for line in lines))
    for number, line in enumerate(lines):
        _write(logo, line, 300 + (number - (len(lines) - 1) / 2) * size * 1.05, size, 1160, 0xF3CD6B)
    return logo


def _write(
    image: Image.Image, words: str, middle: float, size: float, room: float, colour: int = 0xFFFFFF
) -> None:
    words = " ".join(words.split()) or "?"
    size = min(size, room / (text_width(words, True) or 1))
    text, letters = render_text(words, size, color=colour, bold=True), Image.new("RGBA", image.size)
    corner = (image.width - text.width) // 2 + text.left, round(middle - text.height / 2) + text.top
    letters.paste(to_image(text.pixels), corner)
    shadow = Image.new("RGBA", image.size)
    shadow.putalpha(letters.getchannel("A").filter(ImageFilter.GaussianBlur(size / 24)))
    image.alpha_composite(shadow, (0, round(size / 30)))
    image.alpha_composite(letters)
