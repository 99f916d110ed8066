"""Confetti, gems, stars and points of light. Colours are painted in, since a canvas renderer ignores tint."""

import math
from pathlib import Path

import numpy as np
from PIL import Image

from assets.sources.craft.canvas import Canvas, Field
from assets.sources.craft.ornament import sparkle
from assets.sources.craft.packing import write_atlas
from assets.sources.craft.paints import GOLD, ramp
from assets.sources.craft.shapes import box, placed, polygon, star

_PAPERS = {
    "red": ("#8a0f26", "#ff3b55", "#ffc2c8"),
    "gold": ("#a86a08", "#ffcb2e", "#fff6c4"),
    "green": ("#0c7a44", "#35e08a", "#ccffe2"),
    "blue": ("#124a9e", "#38a8ff", "#cdeaff"),
    "pink": ("#8f1f86", "#ff66d9", "#ffd6f5"),
    "white": ("#8e97ad", "#eef2ff", "#ffffff"),
}
_STONES = {
    "ruby": ("#3d0210", "#b00a2c", "#ff3d5a", "#ffd9de"),
    "emerald": ("#02301a", "#079a50", "#3df09a", "#e0ffee"),
    "sapphire": ("#061a55", "#1254d8", "#4fa8ff", "#e0f2ff"),
    "amethyst": ("#26074f", "#7a22d0", "#c377ff", "#f6e6ff"),
    "diamond": ("#2b5a78", "#79c4e6", "#d2f3ff", "#ffffff"),
}
_LIGHTS = {"gold": "#ffb428", "rose": "#ff3d7e", "ice": "#38b6ff", "lime": "#66ff66", "violet": "#b060ff"}
_FLIPS = 8


def _paper(shades: tuple[str, ...], turn: float) -> Image.Image:
    """A slip that flips about a slanting axis, and catches the light once in each turn."""
    canvas = Canvas(28, 28, 1, 6)
    height, slant = 5.5 * math.cos(turn), 3.5 * math.sin(turn)
    slip = polygon([(-8 + slant, -height), (8 + slant, -height), (8 - slant, height), (-8 - slant, height)])
    tone = 0.5 + 0.28 * math.sin(2 * turn)
    canvas.fill(slip, lambda patch: ramp(tone + patch.x / 50 + patch.y / 60, *shades), grow=0.4)
    return canvas.image()


def _facet(canvas: Canvas, corners: list[tuple[float, float]], tone: float, shades: tuple[str, ...]) -> None:
    canvas.fill(polygon(corners), lambda patch: ramp(tone - (patch.x + patch.y) / 130, *shades), grow=0.15)


def _gem(shades: tuple[str, ...]) -> Image.Image:
    """A brilliant from the side: a crown of five facets over a pavilion of three."""
    canvas = Canvas(56, 56, 1, 6)
    table = [(-12.0, -16.0), (0.0, -16.0), (12.0, -16.0)]
    girdle, point = [(-22.0, -5.0), (-8.0, -5.0), (8.0, -5.0), (22.0, -5.0)], (0.0, 21.0)
    canvas.fill(polygon([girdle[0], table[0], table[2], girdle[3], point]), shades[0], grow=1.2)
    for index, (crown, pavilion) in enumerate(((0.62, 0.45), (0.88, 0.72), (0.5, 0.3))):
        _facet(canvas, [*girdle[index : index + 2], table[index]], crown, shades)
        _facet(canvas, [*girdle[index : index + 2], point], pavilion, shades)
    for index, tone in enumerate((0.4, 0.68)):
        _facet(canvas, [*table[index : index + 2], girdle[index + 1]], tone, shades)
    sparkle(canvas, 11, -10, -13)
    return canvas.image()


def _gold_star() -> Image.Image:
    canvas = Canvas(64, 64, 1, 6)
    outline = star(5, 22, 10.5)
    canvas.shadow(outline, 2.8, 0, 0.8, "#ffc23a")
    canvas.fill(outline, GOLD[1], grow=1)
    corners = [(outline.elementAt(i).x, outline.elementAt(i).y) for i in range(11)]
    for side in range(10):
        facing = math.radians(36 * side + 18 + (-70 if side % 2 else 70))
        _facet(canvas, [(0, 0), *corners[side : side + 2]], 0.68 + 0.2 * math.cos(facing + 0.6), GOLD)
    return canvas.image()


def _light(colour: str, across: float, down: float, rays: float = 0, size: int = 64) -> Image.Image:
    """A white-hot core in a halo whose radii are `across` and `down`, with rays of that length."""
    canvas = Canvas(size, size, 1, 4)
    patch = canvas.patch(box(size, size))
    distance = np.hypot(patch.x / across, patch.y / down)
    heat: Field = np.clip(1 - distance, 0, 1) ** 2 * 1.5
    canvas.blend(patch, lambda _: ramp(heat, colour, colour, "#fff"), heat)
    if rays:
        canvas.shadow(star(4, rays, rays * 0.13), 1.1, 0, 1, colour)
        canvas.shadow(star(4, rays, rays * 0.075), 0.3, 0, 1, "#fff")
        canvas.shadow(placed(star(4, rays * 0.45, rays * 0.06), degrees=45), 0.35, 0, 0.85, "#fff")
    return canvas.image()


def confetti() -> dict[str, Image.Image]:
    return {
        f"{name}_{flip}": _paper(shades, math.pi * (flip + 0.3) / _FLIPS)
        for name, shades in _PAPERS.items()
        for flip in range(_FLIPS)
    }


def build_textures(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    atlases = {
        "confetti": confetti(),
        "gems": {name: _gem(shades) for name, shades in _STONES.items()},
        "stars": {"star": _gold_star(), "twinkle": _light(_LIGHTS["gold"], 14, 14, 22)},
        "lights": {
            "glow": _light(_LIGHTS["gold"], 30, 30),
            "ember": _light("#ff5a14", 30, 30),
            "twinkle": _light(_LIGHTS["gold"], 20, 20, 29),
            "frost": _light("#9fd8ff", 18, 18, 29),
            **{f"streak_{name}": _light(colour, 31, 8) for name, colour in _LIGHTS.items()},
        },
    }
    for name, frames in atlases.items():
        write_atlas(frames, folder / f"{name}.json")
