"""Inside the big top: striped canvas, velvet curtains, strings of lamps and a lit ring."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from assets.sources.craft.canvas import Canvas, Field
from assets.sources.craft.ornament import bulb
from assets.sources.craft.paints import gild, ramp, vertical
from assets.sources.craft.shapes import box, disc, path, placed, polygon, star, stretched, stroke, union


class View(NamedTuple):
    """Heights are from the picture's centre."""

    width: int
    height: int
    wheel_y: int
    floor_y: int
    curtain_width: int


VIEWS = {"landscape": View(1280, 720, -30, 205, 150), "portrait": View(720, 1280, 30, 330, 74)}


def _canvas_walls(canvas: Canvas, view: View) -> None:
    whole = canvas.patch(box(view.width, view.height))
    x, y = whole.x, whole.y
    across = np.arctan2(x, y + view.height / 2 + 330) * 34
    stripe = np.clip(np.cos(across) * 14 + 0.5, 0, 1)[..., None]
    light = np.exp(-((np.hypot(x, y - view.wheel_y) / 540) ** 2)) * (0.8 + 0.2 * np.abs(np.cos(across)))
    dark, pale = ramp(light, "#020812", "#05303f", "#0a6a78"), ramp(light, "#050e1c", "#134c5c", "#4cb4b0")
    canvas.blend(whole, lambda _: dark + (pale - dark) * stripe, whole.cover)
    random = np.random.default_rng(3)
    for _ in range(70):
        spot = random.uniform(-0.5, 0.5) * view.width, random.uniform(-view.height / 2, view.floor_y)
        canvas.shadow(disc(random.uniform(2, 11), *spot), 1.6, 0, random.uniform(0.04, 0.2), "#ffd98a")
    for side in -1, 1:
        off = np.arctan2(x - side * view.width * 0.42, y + view.height / 2 + 40) + side * 0.42
        canvas.blend(whole, "#d8fff4", 0.13 * np.exp(-((off / 0.11) ** 4)))


def _floor(canvas: Canvas, view: View) -> None:
    floor = canvas.patch(box(view.width, view.height, y=view.floor_y + view.height / 2))
    depth = floor.y - view.floor_y
    plank = floor.x / (depth + 240) * 5
    light = np.exp(-((floor.x / 470) ** 2) - ((depth - 75) / 130) ** 2)
    tone = light * (0.86 + 0.08 * np.sin(np.floor(plank) * 12.9) - 0.3 * np.exp(-(plank % 1) * 30))
    canvas.blend(floor, lambda _: ramp(tone, "#0c0508", "#3c1a10", "#8a4a20", "#d89a50"), floor.cover)
    kerb = box(view.width + 20, 34, y=view.floor_y - 12)
    canvas.shadow(kerb, 7, 8, 0.8)
    canvas.fill(kerb, vertical(view.floor_y - 29, view.floor_y + 5, "#8c1024", "#3a0410"))
    gild(canvas, stroke(kerb, 3.5), 2)
    for x in range(-630, 631, 60):
        if abs(x) < view.width / 2:
            gild(canvas, placed(star(5, 9, 4), x, view.floor_y - 11), 3)


def _velvet(folds: Field, light: Field) -> Field:
    sheen = 0.5 + 0.36 * np.sin(folds) + 0.14 * np.sin(folds * 2.3 + 1)
    return ramp(sheen * light, "#120106", "#560814", "#a8122a", "#e8404c")


def _curtains(canvas: Canvas, view: View) -> None:
    """Each is drawn aside, and tied back."""
    whole, tie_y = canvas.patch(box(view.width, view.height)), view.floor_y - 110
    above = np.clip((tie_y - whole.y) / (tie_y + view.height / 2), 0, 1)
    below = np.clip((whole.y - tie_y) / 200, 0, 1)
    reach = view.curtain_width * (0.3 + 0.7 * np.sin(above * np.pi / 2) ** 0.9 + 0.25 * below**0.6)
    inward = view.width / 2 - np.abs(whole.x)
    cover = np.clip((reach - inward) * whole.density, 0, 1)
    canvas.blend(whole, "#000", whole.blurred(cover, 14))
    canvas.blend(whole, lambda _: _velvet(inward / reach * 27, 0.5 + 0.45 * inward / reach), cover)
    for side in -1, 1:
        tie = box(view.curtain_width * 0.66, 11, 5)
        gild(canvas, placed(tie, side * view.width / 2, tie_y, degrees=-side * 12), 5)


def _valance(canvas: Canvas, view: View) -> None:
    top, half = -view.height / 2, view.width / 2
    for side in -1, 1:
        wire = stretched(path(f"M0 {top + 10} Q{half * 0.5} {top + 135} {half} {top + 50}"), side)
        canvas.fill(stroke(wire, 1.6), "#0a0608")
        for share in np.linspace(0, 1, view.width // 85)[1:-1]:
            point = wire.pointAtPercent(share)
            canvas.shadow(disc(13, point.x(), point.y() + 5), 10, 0, 0.45, "#ffb83c")
            bulb(canvas, 4, point.x(), point.y() + 5)
    swags = (placed(stretched(disc(41), 1, 0.7), x, top + 6) for x in np.arange(-half + 40, half, 80))
    valance = union(polygon([(-half, top - 9), (half, top - 9), (half, top + 6), (-half, top + 6)]), *swags)
    canvas.shadow(valance, 6, 6, 0.8)
    canvas.fill(valance, vertical(top, top + 35, "#3a0410", "#b8162f"))
    gild(canvas, stroke(valance, 3.5), 2)


def backdrop(view: View) -> Image.Image:
    canvas = Canvas(view.width, view.height, 1.5, 1)
    for draw in _canvas_walls, _floor, _curtains, _valance:
        draw(canvas, view)
    return canvas.image().convert("RGB")
