"""The table, and the things that stand on it."""

import numpy as np
from PIL import Image, ImageOps

from assets.sources.craft.canvas import Canvas, Field, Patch
from assets.sources.craft.ornament import SUITS
from assets.sources.craft.paints import gild, normals, radial, ramp, vertical
from assets.sources.craft.shapes import (
    Shape,
    around,
    box,
    clipped,
    cut,
    disc,
    path,
    placed,
    spaced_along,
    star,
    stroke,
)

_RAIL_WIDTH = 40
_BLEED = 20
_FELT_SCALE = 1.5


def _cloth(patch: Patch) -> Field:
    across, down = patch.x / patch.x.max(), patch.y / patch.y.max()
    light = ramp(np.hypot(across, (down + 0.12) * 0.92) / 1.25, "#1a8f5c", "#127a4d", "#0a5537", "#042e1f")
    grain = np.random.default_rng(1).standard_normal(patch.cover.shape).astype(np.float32)
    # A lattice woven into the cloth, just strong enough to catch the light.
    waves = np.cos(patch.x * np.pi / 28) + np.cos(patch.y * np.pi / 38)
    weave = 0.045 * np.exp(-((waves / 0.07) ** 2)) + 0.012 * np.tanh(waves * 12)
    return np.asarray(light * (1 + weave + 0.04 * patch.blurred(grain, 0.45))[..., None])


def _leather(patch: Patch) -> Field:
    rise = np.clip(patch.depth() / (_RAIL_WIDTH / 2), 0, 1)
    normal = normals(patch.blurred(13 * rise * (2 - rise), 1.6), patch.density)
    light = np.clip(normal @ np.array([-0.3, -0.42, 0.857]), 0, 1)
    grain = patch.blurred(np.random.default_rng(2).standard_normal(rise.shape), 0.6)
    tone = 0.62 * light**2.5 + 0.2 * light**10 + 0.2 * light**40 + 0.07 * grain
    return ramp(tone, "#0a0303", "#2c0b0c", "#58191a", "#a8645a")


def felt(width: int, height: int, hud_height: int) -> Image.Image:
    # Drawn larger and cropped, so that the rail keeps its roundness where it leaves the picture.
    canvas = Canvas(width + 2 * _BLEED, height + 2 * _BLEED, _FELT_SCALE, 1)
    canvas.fill(box(width, height), radial(width * 0.7, height * 0.7, "#1c1014", "#140b0e", "#060405"))

    def edge(inset: float) -> Shape:
        return box(
            width + 16 - 2 * inset, height - hud_height + 28 - 2 * inset, 210 - inset, y=2 - hud_height / 2
        )

    canvas.shadow(edge(0), 10, 6, 0.9)
    canvas.fill(edge(_RAIL_WIDTH), _cloth)
    canvas.fill(stroke(edge(_RAIL_WIDTH + 26), 1.6), "#e6c670", 0.5)
    canvas.fill(stroke(edge(_RAIL_WIDTH + 31), 0.7), "#e6c670", 0.32)
    canvas.inner_shadow(edge(_RAIL_WIDTH), 14, 0.6)
    canvas.fill(cut(edge(0), edge(_RAIL_WIDTH)), _leather)
    seam = edge(_RAIL_WIDTH - 9)
    ends = spaced_along(seam, 760)
    stitches = path(
        "".join(f"M{a} {b} L{c} {d}" for (a, b), (c, d) in zip(ends[::2], ends[1::2], strict=True))
    )
    canvas.fill(stroke(seam, 1.6), "#000", 0.4)
    canvas.fill(stroke(stitches, 0.9), "#c99a62", 0.55)
    gild(canvas, stroke(edge(_RAIL_WIDTH + 1), 5), 2.5)
    return ImageOps.crop(canvas.image(), round(_BLEED * _FELT_SCALE)).convert("RGB")


def shoe() -> Image.Image:
    """Drawn upright with its mouth at the bottom, then turned to where the cards come out."""
    canvas = Canvas(240, 200)

    def turned(shape: Shape) -> Shape:
        return placed(shape, -15, 1, degrees=31)

    body = turned(box(164, 118, 20))
    canvas.shadow(body, 2.6, 3.5, 0.85)
    canvas.fill(body, radial(150, 120, "#5a5462", "#221e28", "#09080c", x=-50, y=-60))
    # The next card waits in the mouth, under a lip with a notch for the dealer's finger.
    waiting = turned(box(140, 50, 7, y=29))
    canvas.fill(waiting, "#f4efe2")
    canvas.fill(turned(box(132, 42, 4, y=29)), "#96112a")
    canvas.fill(stroke(turned(box(123, 33, 2, y=29)), 1.2), "#e5b048")
    gild(canvas, turned(placed(star(4, 12, 4), y=29)), 3)
    hood = turned(cut(box(160, 90, 18, y=-12), disc(27, 0, 42)))
    canvas.shadow(hood, 2.5, 3, 0.9)
    canvas.fill(hood, radial(150, 120, "#5a5462", "#1d1a22", "#09080c", x=-50, y=-70))
    gild(canvas, stroke(hood, 3), 1.5)
    gild(canvas, stroke(turned(box(162, 116, 19)), 4), 2)
    lid = turned(box(134, 46, 9, y=-20))
    canvas.fill(lid, radial(100, 70, "#b8162f", "#6a0a1b", "#33040d", x=-15, y=-25))
    canvas.inner_shadow(lid, 3, 0.7)
    gild(canvas, stroke(lid, 1.6), 0.8)
    for place, suit in enumerate("shcd"):
        gild(canvas, turned(placed(SUITS[suit], 29 * place - 43.5, -20, 0.22)), 2.4)
    canvas.fill(clipped(hood, turned(path("M-90 -70 L90 -70 90 -40 Q0 -34 -90 -10 Z"))), "#fff", 0.08)
    return canvas.image()


def chip() -> Image.Image:
    canvas = Canvas(56, 56)
    canvas.shadow(disc(24), 1.1, 1.2, 0.8)
    canvas.fill(disc(24.5), vertical(-24, 24, "#ea2f45", "#9a0b20"))
    canvas.fill(clipped(around(box(8, 8, 0, y=-22), 8), disc(24.5)), vertical(-24, 24, "#fff", "#ddd3c2"))
    canvas.inner_shadow(disc(24.5), 0.8, 0.55)
    canvas.fill(disc(17), radial(20, 20, "#2b2530", "#0b090e", y=-5))
    gild(canvas, stroke(disc(17.2), 1.6), 0.8)
    return canvas.image()
