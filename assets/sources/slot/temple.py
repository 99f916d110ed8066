"""The backdrop: a temple's terrace under the night sky, or under an eclipse in a feature."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from assets.sources.craft.canvas import Canvas, Field, Patch
from assets.sources.craft.ornament import sparkle
from assets.sources.craft.paints import GOLD, radial, ramp, vertical
from assets.sources.craft.shapes import (
    around,
    box,
    disc,
    mirrored,
    path,
    placed,
    polygon,
    star,
    stretched,
    stroke,
)
from assets.sources.slot.materials import MOONSTONE, Colours, clouds, outlined_gold


class Mood(NamedTuple):
    sky: Colours
    nebulae: tuple[str, str]
    stone: Colours
    flame: Colours
    eclipse: bool


class View(NamedTuple):
    """Places are measured from the centre."""

    width: int
    height: int
    horizon_y: float
    column_x: float
    moon: tuple[float, float, float]
    brazier: tuple[float, float]


NIGHT = Mood(
    ("#060420", "#140c4c", "#2c1880", "#7a3cb8"),
    ("#9030d0", "#2070e8"),
    ("#07041c", "#1e1454", "#4a389c", "#a898f0"),
    ("#2038e0", "#30b0ff", "#b0f4ff", "#fff"),
    False,
)
ECLIPSE = Mood(
    ("#160210", "#4c0628", "#a81c30", "#ffa038"),
    ("#ff5a20", "#c01880"),
    ("#140208", "#4a0e1c", "#a03c2c", "#ffc078"),
    ("#e02808", "#ff8c14", "#ffe680", "#fff"),
    True,
)
VIEWS = {
    "landscape": View(1280, 720, 190, 432, (560, -240, 50), (548, 262)),
    "portrait": View(720, 1280, 314, 338, (0, -448, 168), (304, 484)),
}


def backdrop(view: View, mood: Mood) -> Image.Image:
    canvas = Canvas(view.width, view.height, 1.5, 1)
    _sky(canvas, view, mood)
    _moon(canvas, mood, *view.moon)
    _terrace(canvas, view, mood)
    for side in -1, 1:
        _column(canvas, mood, side * view.column_x, -view.height / 2, view.horizon_y + 62)
        _brazier(canvas, mood, side * view.brazier[0], view.brazier[1])
    whole = canvas.patch(box(view.width, view.height))
    canvas.blend(
        whole, mood.stone[0], 1.1 * ((whole.x / view.width) ** 2 + (whole.y / view.height) ** 2) ** 1.6
    )
    return canvas.image().convert("RGB")


def _sky(canvas: Canvas, view: View, mood: Mood) -> None:
    whole = canvas.patch(box(view.width, view.height))
    canvas.blend(whole, vertical(-view.height / 2, view.horizon_y, *mood.sky), whole.cover)
    for seed, colour in enumerate(mood.nebulae):
        canvas.blend(
            whole, colour, 0.42 * np.clip(0.35 + 0.36 * clouds(whole, 190, seed + 11, 1.5), 0, 1.2) ** 2
        )
    random = np.random.default_rng(8)
    low, high = (-view.width / 2 + 4, -view.height / 2 + 4), (view.width / 2 - 4, view.horizon_y - 40)
    for x, y in random.uniform(low, high, (900, 2)):
        canvas.fill(disc(0.45 + random.random() ** 5, x, y), "#f0ecff", random.uniform(0.3, 1))
    for x, y in random.uniform(low, high, (30, 2)):
        sparkle(canvas, random.uniform(4, 10), x, y)


def _moon(canvas: Canvas, mood: Mood, x: float, y: float, radius: float) -> None:
    """It hangs within the rings of an astrolabe."""

    def seas(patch: Patch) -> Field:
        across, down = (patch.x - x) / radius, (patch.y - y) / radius
        light = 0.72 - 0.1 * (across + down) - 0.16 * (across**2 + down**2) ** 2
        for at_x, at_y, size in np.random.default_rng(2).uniform((-1, -1, 0.2), (1, 1, 0.42), (46, 3)):
            dx, dy = (across - at_x) / size**2, (down - at_y) / size**2
            reach = np.hypot(dx, dy)
            light += 0.07 * (dx + dy) * np.exp(-(((reach - 0.85) / 0.2) ** 2)) - 0.05 * np.exp(-(reach**6))
        return ramp(light + 0.05 * np.tanh(1.5 * clouds(patch, radius / 2, 7)), *MOONSTONE)

    face = disc(radius, x, y)
    halo = canvas.patch(face, 260)
    beyond = np.maximum(np.hypot(halo.x - x, halo.y - y) - radius, 0)
    angle = np.arctan2(halo.y - y, halo.x - x)
    streamers = 1 + mood.eclipse * (0.22 * np.sin(angle * 17) + 0.16 * np.sin(angle * 29 + 1))
    glow = np.exp(-beyond / (46 * streamers)) * np.clip(1 - beyond / 260, 0, 1)
    canvas.blend(halo, lambda _: ramp(glow, *mood.flame), glow * (1.1 if mood.eclipse else 0.5))
    canvas.fill(
        face, radial(radius, radius, "#0c0108", "#14020c", "#3c0814", x=x, y=y) if mood.eclipse else seas
    )
    marks = around(box(0.012, 0.07, y=-1.29), 48), around(placed(star(4, 0.07, 0.02), y=-1.46), 12)
    for shape in marks:
        canvas.fill(placed(shape, x, y, radius), GOLD[4], 0.6)
    for ring in 1.25, 1.33, 1.6:
        canvas.fill(stroke(disc(radius * ring, x, y), 1), GOLD[4], 0.45)


def _terrace(canvas: Canvas, view: View, mood: Mood) -> None:
    horizon, half, bottom = view.horizon_y, view.width / 2, view.height / 2
    across = np.linspace(-half, half, 90)
    for seed, (rise, colour) in enumerate(((120, mood.stone[2]), (70, mood.stone[1]))):
        peaks = (
            np.abs(np.sin(across / (70 + 27 * seed) + seed)) * 0.6
            + np.random.default_rng(seed).random(90) * 0.12
        )
        ridge = polygon(
            [(-half, horizon), *zip(across, horizon - rise * (1 - peaks), strict=True), (half, horizon)]
        )
        canvas.fill(ridge, vertical(horizon - rise, horizon + 40 * seed, colour, mood.sky[3 - seed]))
    floor = box(view.width, bottom - horizon, y=(bottom + horizon) / 2)
    canvas.fill(floor, radial(half * 1.5, (bottom - horizon) * 1.25, *mood.stone[2::-1], y=horizon))
    patch = canvas.patch(floor)
    nearness = np.maximum(patch.y - horizon, 0) + 110
    tiles = np.sin(patch.x / nearness * 5.5) * np.sin(2600 / nearness)
    canvas.blend(patch, mood.stone[3], patch.cover * 0.07 * np.clip(tiles * 30, 0, 1))
    inlay = (
        stroke(disc(300), 3),
        stroke(disc(262), 2),
        stroke(star(12, 258, 130), 2.5),
        around(disc(6, 0, 281), 36),
    )
    for shape in inlay:
        canvas.fill(
            placed(stretched(shape, view.width / 900, 0.27), y=bottom * 0.42 + horizon * 0.58), GOLD[3], 0.3
        )
    canvas.fill(box(view.width, 12, y=horizon), vertical(horizon - 6, horizon + 6, *mood.stone[::-1]))


def _column(canvas: Canvas, mood: Mood, x: float, top: float, foot: float) -> None:
    def drum(width: float, height: float, y: float, colours: Colours, flutes: float = 0) -> None:
        def shade(patch: Patch) -> Field:
            turn = np.arcsin(np.clip((patch.x - x) / width * 2, -1, 1))
            lit = 0.14 + 0.58 * np.maximum(np.cos(turn + 0.55), 0) ** 2 + 0.3 * np.maximum(turn - 0.9, 0)
            return ramp(lit + flutes * np.sin(turn * 15), *colours)

        shape = box(width, height, 4, x, y)
        canvas.shadow(shape, 3, 3, 0.6)
        canvas.fill(shape, shade)

    drum(78, foot - top, (top + foot) / 2, mood.stone, 0.09)
    for end, inward in (top, 1), (foot, -1):
        drum(82, 7, end + inward * 74, GOLD)
        drum(88, 12, end + inward * 46, GOLD)
        drum(100, 18, end + inward * 31, mood.stone)
        drum(108, 6, end + inward * 20, GOLD)
        drum(116, 20, end + inward * 8, mood.stone)


def _brazier(canvas: Canvas, mood: Mood, x: float, foot: float) -> None:
    lip = foot - 78
    canvas.shadow(placed(stretched(disc(70), 1, 0.25), x, foot), 12, 0, 0.35, mood.flame[1])
    canvas.shadow(disc(42, x, lip - 30), 26, 0, 0.7, mood.flame[1])
    fire = canvas.patch(box(110, 130, x=x, y=lip - 60))
    rise = (lip - fire.y) / 100
    sway = (fire.x - x + 6 * rise * clouds(fire, 34, 9)) / 33
    heat = 1.1 - sway**2 * (1 + 2.5 * rise) - rise * (1.05 + 0.25 * clouds(fire, 50, 4, 0.25))
    canvas.blend(fire, lambda _: ramp(heat, *mood.flame), heat * 5 * fire.cover)
    stand = mirrored(path("M0 24 L12 24 Q4 40 8 56 Q12 70 28 72 L28 79 0 79 Z"))
    bowl = mirrored(path("M0 0 L42 0 Q38 28 0 30 Z"))
    for part in stand, box(26, 7, 3, y=44), bowl, box(92, 7, 3):
        outlined_gold(canvas, placed(part, x, lip), 5)
        canvas.fill(placed(part, x, lip), mood.stone[0], 0.22)
