"""What surrounds the symbols. The middle third of a nine-slice's edge is stretched, so it is plain."""

import numpy as np
from PIL import Image

from assets.sources.craft.canvas import Canvas, Field, Patch
from assets.sources.craft.ornament import sparkle
from assets.sources.craft.paints import GOLD, GOLD_EDGE, bevel, lit_gold, normals, ramp
from assets.sources.craft.shapes import (
    around,
    box,
    disc,
    path,
    placed,
    star,
    stretched,
    stroke,
    union,
)
from assets.sources.slot.materials import SAPPHIRE, cabochon, cut_star, outlined_gold, polished

_FIRE = "#d01c08", "#ff6a10", "#ffb82e", "#ffec9a", "#fffff4"


def reel_frame() -> Image.Image:
    canvas = Canvas(192, 192)

    def moulding(size: float, radius: float, width: float) -> None:
        def shade(patch: Patch) -> Field:
            return lit_gold(normals(bevel(patch, width / 2), patch.density), np.array(0.6))

        canvas.fill(stroke(box(size, size, radius), width), GOLD_EDGE, grow=0.8)
        canvas.fill(stroke(box(size, size, radius), width), shade)

    canvas.shadow(box(174, 174, 12), 2.6, 1, 0.9)
    canvas.fill(box(140, 140), "#10053c", 0.94)
    canvas.inner_shadow(box(140, 140), 5, 0.7)
    canvas.fill(stroke(box(154, 154, 6), 16), polished(7, SAPPHIRE, 0.24))
    moulding(154, 6, 1.2)
    moulding(170, 12, 7.5)
    moulding(138, 5, 4.5)
    bracket = path("M-88 -88 L-52 -88 -36 -85 -50 -81 Q-44 -76 -37 -77 Q-46 -68 -64 -68 L-68 -68 Z")
    halves = union(bracket, placed(stretched(bracket, -1), degrees=-90))
    outlined_gold(canvas, around(halves, 4), 3.4)
    for corner in 76 * np.array([1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j]):
        canvas.shadow(disc(14, corner.real, corner.imag), 1.5, 0, 0.9)
        cut_star(canvas, [18.5, 21] * 4, 10.5, GOLD, corner)
        cabochon(canvas, SAPPHIRE, 8, corner.real, corner.imag)
    return canvas.image()


def cell_glow() -> Image.Image:
    canvas = Canvas(96, 96)
    patch = canvas.patch(box(77, 77, 10), 10)
    depth = patch.depth()
    heat = np.exp(-((depth / 1.7) ** 2))
    inside = 0.55 + 0.4 * np.exp(-np.abs(depth) / 7)
    alpha = np.maximum(heat, np.where(depth > 0, inside, 0.8 * np.exp(-((depth / 4.2) ** 2))))
    # Faint orange over indigo is mud, so the light cools through magenta to violet instead of thinning.
    warmth = np.where(depth > 0, 0.62 * np.exp(-np.abs(depth) / 7), 0.62) + 0.38 * heat
    canvas.blend(patch, lambda _: ramp(warmth, "#6a20d0", "#c030b0", "#ff6a50", *_FIRE[2:]), alpha)
    return canvas.image()


def reel_glow() -> Image.Image:
    canvas = Canvas(168, 168)
    patch = canvas.patch(box(120, 120, 12), 24)
    depth = patch.depth()
    # The tongues of flame are in the corners. Stretched along an edge, they become long streaks.
    angle = np.arctan2(patch.y, patch.x)
    cornered = np.clip((np.minimum(np.abs(patch.x), np.abs(patch.y)) - 22) / 20, 0, 1)
    licks = (0.15 + cornered) * np.sin(angle * 44 + depth * 0.3 + 2 * np.sin(angle * 12))
    reach = np.where(depth < 0, 10.5 + 2 * licks, 7 + 1.2 * licks)
    flame = np.exp(-((np.abs(depth) / reach) ** 1.8))
    heat = 0.62 * flame + 0.45 * np.exp(-((depth / 2.4) ** 2)) + 0.16 * np.exp(-((depth + 6 + licks) ** 2))
    canvas.blend(patch, lambda _: ramp(heat, *_FIRE), 1.15 * flame - 0.03)
    for x in -57, 57:
        for y in -57, 57:
            sparkle(canvas, 22, x, y)
    return canvas.image()


def burst(part: float) -> Image.Image:
    """A flash that becomes a ring and sparks, when `part` of the way through."""
    canvas = Canvas(128, 128, 2, 1)
    spread, left = 1 - (1 - part) ** 2, 1 - part
    patch = canvas.patch(box(128, 128))
    reach = np.hypot(patch.x, patch.y)
    flash = 2.4 * left**3 * np.exp(-((reach / (16 + 24 * spread)) ** 2))
    ring = 1.5 * left * np.exp(-(((reach - 14 - 40 * spread) / (0.8 + 3 * left)) ** 2))
    canvas.blend(
        patch,
        lambda _: ramp(0.35 + 0.45 * (flash + ring), *_FIRE),
        (flash + ring) * np.clip((63 - reach) / 8, 0, 1),
    )
    canvas.fill(star(8, 30 + 44 * spread * left, 4 * left), "#fff", left**2)
    random = np.random.default_rng(6)
    for number in range(20):
        at = (
            np.exp(1j * (number + random.random()) * np.pi / 10)
            * random.uniform(32, 57)
            * (0.3 + 0.7 * spread)
        )
        size = random.uniform(6, 12) * left**0.7
        canvas.shadow(
            disc(size * 0.45, at.real, at.imag), 1.6, 0, left, "#ffb82e" if number % 3 else "#70d8ff"
        )
        canvas.fill(placed(star(4, size, size * 0.22), at.real, at.imag), "#fffbe0", min(3 * left, 1))
    return canvas.image()
