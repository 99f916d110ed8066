"""The symbols that belong to features. The stage writes amounts and names on the three coins."""

from collections.abc import Callable

import numpy as np

from assets.sources.craft.canvas import Canvas, Field, Patch
from assets.sources.craft.ornament import sparkle
from assets.sources.craft.paints import GOLD, GOLD_EDGE, radial, ramp, vertical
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
    union,
)
from assets.sources.slot.materials import (
    AMETHYST,
    EMERALD,
    MOONSTONE,
    RUBY,
    SAPPHIRE,
    TURQUOISE,
    Colours,
    cabochon,
    clouds,
    cut_star,
    gold_words,
    outlined_gold,
    polished,
)


def _banner(canvas: Canvas, words: str, colours: Colours, cap_height: float, y: float) -> None:
    half = cap_height / 2 + 7
    ribbon = placed(mirrored(polygon([(0, -half), (56, -half), (60, 0), (56, half), (0, half)])), y=y)
    canvas.shadow(stretched(ribbon, 0.96), 2, 2, 0.8)
    canvas.fill(ribbon, vertical(y - half, y + half, colours[1], colours[0], colours[1]))
    outlined_gold(canvas, stroke(ribbon, 2.6), 1.3)
    gold_words(canvas, words, cap_height, y - 0.6, 106)


def wild(canvas: Canvas) -> None:
    tile = box(108, 108, 14)
    canvas.shadow(tile, 3, 0, 1, "#c850ff")
    canvas.fill(tile, radial(84, 84, *AMETHYST[4::-1]))
    patch = canvas.patch(tile)
    canvas.blend(
        patch, "#ffd8ff", patch.cover * 0.3 * np.clip(np.cos(np.arctan2(patch.y, patch.x) * 16) * 4, 0, 1)
    )
    canvas.inner_shadow(tile, 5, 0.6)
    outlined_gold(canvas, stroke(tile, 5), 2.5)
    canvas.shadow(star(8, 56, 25), 2, 1, 0.9)
    cut_star(canvas, [61, 58] * 4, 24, GOLD)
    _banner(canvas, "WILD", AMETHYST, 31, 0)
    sparkle(canvas, 14, -42, -44)


def bonus(canvas: Canvas) -> None:
    sky = disc(51, 0, -4)
    canvas.shadow(disc(53, 0, -4), 2.8, 0, 1.3, "#30e0ff")
    canvas.fill(sky, radial(62, 62, *TURQUOISE[4:1:-1], *SAPPHIRE[1::-1], y=0))
    outlined_gold(canvas, stroke(sky, 5), 2.5)
    canvas.fill(box(60, 36, y=0), radial(30, 40, "#fff", "#ffd860", "#7a2c08", y=8))
    for x in -28, -12, 12, 28:
        outlined_gold(canvas, union(box(7.5, 34, x=x), box(11, 4, 1, x, -12), box(11, 4, 1, x, 14)), 3)
    outlined_gold(canvas, box(74, 6, 1, y=-17), 2)
    roof = polygon([(0, -43), (38, -21), (-38, -21)])
    canvas.fill(roof, SAPPHIRE[1])
    outlined_gold(canvas, stroke(roof, 4), 2)
    cut_star(canvas, [8] * 4, 3, MOONSTONE, -29.5j)
    _banner(canvas, "BONUS", RUBY, 24, 35)
    sparkle(canvas, 15, 0, -46)


def orb(canvas: Canvas) -> None:
    def swirl(patch: Patch) -> Field:
        reach = np.hypot(patch.x, patch.y) / 46
        arms = np.cos(2 * np.arctan2(patch.y, patch.x) - 8 * reach + 0.4 * clouds(patch, 16, 5))
        return ramp(0.95 - 1.5 * reach + 0.95 * reach**2 + 0.22 * arms * np.minimum(reach * 3, 1), *TURQUOISE)

    canvas.shadow(disc(49), 4.5, 0, 1, "#20d8e8")
    outlined_gold(canvas, placed(around(polygon([(-13, -44), (0, -66), (13, -44)]), 4), degrees=45), 4)
    canvas.fill(disc(46), swirl)
    canvas.inner_shadow(disc(46), 4, 0.7, SAPPHIRE[0])
    gloss = canvas.patch(placed(stretched(disc(29), 1, 0.6), y=-24))
    canvas.blend(gloss, "#fff", gloss.cover * (-gloss.y - 10) / 55)
    outlined_gold(canvas, stroke(disc(46), 3.6), 1.8)
    sparkle(canvas, 20, 0, 0)


def _well(canvas: Canvas, colours: Colours, radius: float) -> None:
    canvas.fill(
        disc(radius), radial(radius * 1.25, radius * 1.25, colours[0], colours[0], colours[1], colours[2])
    )
    canvas.inner_shadow(disc(radius), 2, 0.6)
    outlined_gold(canvas, stroke(disc(radius), 2.6), 1.3)


def prize(canvas: Canvas) -> None:
    canvas.shadow(disc(56), 2.4, 0, 0.9, "#ffb020")
    outlined_gold(canvas, disc(58), 4)
    canvas.fill(around(placed(star(4, 4, 1.5), y=-52), 20), GOLD[1])
    _well(canvas, SAPPHIRE, 46.5)
    for y in -32, 32:
        cut_star(canvas, [8] * 4, 2.8, GOLD, 1j * y)
    sparkle(canvas, 14, -36, -39)


def jackpot(canvas: Canvas) -> None:
    canvas.shadow(disc(54), 3, 0, 1.2, "#ff3040")
    canvas.fill(star(16, 61, 49), GOLD_EDGE, grow=0.8)
    cut_star(canvas, [61] * 16, 49, GOLD)
    canvas.fill(disc(51), polished(3, RUBY, 0.55))
    _well(canvas, RUBY, 46.5)
    coronet = mirrored(polygon([(0, -40), (6, -30), (14, -36), (11, -23), (0, -23)]))
    outlined_gold(canvas, coronet, 2.4)
    cabochon(canvas, RUBY, 5.5, 0, 31)
    sparkle(canvas, 14, -36, -38)


def collector(canvas: Canvas) -> None:
    octagon = placed(star(4, 62, 62), degrees=22.5)
    canvas.shadow(octagon, 2, 0, 1, "#20e880")
    canvas.fill(octagon, polished(6, EMERALD, 0.5))
    outlined_gold(canvas, stroke(octagon, 3.6), 1.8)
    _well(canvas, EMERALD, 46.5)
    for turn in -38, 0, 38, 142, 180, 218:
        outlined_gold(canvas, placed(path("M-10 -52 L0 -48 10 -52 0 -33 Z"), degrees=turn), 3)
    sparkle(canvas, 13, -24, -49)


def blank(canvas: Canvas) -> None:
    canvas.fill(stroke(disc(24), 1.2), "#9a86f0", 0.16)
    canvas.fill(star(4, 17, 4.5), "#9a86f0", 0.2)


SPECIAL: dict[str, Callable[[Canvas], None]] = {
    "W": wild,
    "S": bonus,
    "M": orb,
    "P": prize,
    "J": jackpot,
    "C": collector,
    "X": blank,
}
