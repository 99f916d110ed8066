"""The symbols that pay: five treasures and five lesser gems. Each is drawn within 128 pixels."""

from collections.abc import Callable
from functools import partial

import numpy as np

from assets.sources.craft.canvas import Canvas, Field, Patch
from assets.sources.craft.ornament import sparkle
from assets.sources.craft.paints import GOLD, GOLD_EDGE, gild, gold, radial, ramp, vertical
from assets.sources.craft.shapes import (
    around,
    box,
    clipped,
    cut,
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
    AMBER,
    AMETHYST,
    EMERALD,
    MOONSTONE,
    ROSE,
    RUBY,
    SAPPHIRE,
    TURQUOISE,
    Colours,
    cabochon,
    clouds,
    cut_star,
    faceted,
    outlined_gold,
    polished,
)


def sun(canvas: Canvas) -> None:
    canvas.shadow(disc(46), 6, 0, 0.9, "#ff6a10")
    flames = placed(around(path("M-10 -33 C-14 -46 2 -46 -2 -59 C12 -50 5 -44 11 -33 Z"), 8), degrees=22.5)
    canvas.fill(flames, RUBY[0], grow=0.9)
    canvas.fill(flames, polished(5, AMBER, 0.42))
    canvas.fill(star(8, 60, 26), GOLD_EDGE, grow=0.9)
    cut_star(canvas, [60] * 8, 26, GOLD)
    canvas.shadow(disc(37), 2, 1, 0.8)
    canvas.fill(disc(35), radial(52, 52, "#fff6b0", "#ffc62e", "#f57c0c", "#a82404", x=-8, y=-11))
    for part in (
        stroke(path("M24 -10 Q14 -19 6 -11 Q2.5 -6 5.5 6 Q3 9 0 9"), 1.8),
        path("M8 -4 Q16 0 24 -5 Q17 7 8 -4 Z"),
        path("M0 16.5 Q6 16.5 12 13.5 Q7 21.5 0 21.5 Z"),
    ):
        canvas.fill(placed(mirrored(part), y=1), "#fff3b0", 0.8)
        canvas.fill(mirrored(part), "#7a1e02")
    for x in -20, 20:
        canvas.shadow(disc(5.5, x, 9), 3, 0, 0.5, "#f0400c")
    outlined_gold(canvas, stroke(disc(35), 4), 2)
    cabochon(canvas, RUBY, 4, 0, -23)
    sparkle(canvas, 15, -25, -26)


def crescent(canvas: Canvas) -> None:
    moon = cut(disc(53, 1), disc(43, 22, -14))
    canvas.shadow(moon, 3.4, 0, 1.1, "#3c8cff")
    canvas.fill(moon, polished(15, MOONSTONE, 0.55))
    for radius, x, y in (
        (5, -37, -6),
        (3, -35, -22),
        (6.5, -24, 25),
        (3.2, -38, 13),
        (4.4, -2, 39),
        (2.6, 15, 40),
    ):
        canvas.fill(disc(radius, x + 0.6, y + 0.8), "#fff", 0.6)
        canvas.fill(disc(radius, x, y), vertical(y - radius, y + radius, "#4468c0", "#9cc4f8"))
    outlined_gold(canvas, stroke(moon, 3.2), 1.6)
    canvas.shadow(disc(17, 21, -13), 7, 0, 0.9, "#48b0ff")
    cut_star(canvas, [33, 18] * 4, 9, GOLD, 21 - 13j)
    cabochon(canvas, SAPPHIRE, 7, 21, -13)
    sparkle(canvas, 14, -30, -36)


def planet(canvas: Canvas) -> None:
    def bands(patch: Patch) -> Field:
        x, y = patch.x / 42, patch.y / 42
        z = np.sqrt(np.maximum(1 - x**2 - y**2, 0))
        latitude = 0.4 * x + 0.91 * y - 0.25 * z + 0.025 * clouds(patch, 14, 3)
        stripes = 0.09 * np.sin(latitude * 13) + 0.06 * np.sin(latitude * 29)
        return ramp(0.3 - 0.2 * x - 0.28 * y + 0.3 * z + stripes, *ROSE)

    hoops = (
        cut(stretched(disc(out), 1, 0.36), stretched(disc(within), 1, 0.31))
        for out, within in ((65, 55.5), (52, 47))
    )
    rings = placed(union(*hoops), degrees=-24)
    near_half = placed(box(140, 40, y=20), degrees=-24)
    canvas.shadow(disc(44), 5.5, 0, 1, "#e030c0")
    outlined_gold(canvas, rings, 2.4)
    canvas.fill(disc(42), bands)
    canvas.inner_shadow(disc(42), 1.6, 0.6, "#ffb8f0")
    canvas.shadow(clipped(clipped(rings, near_half), disc(40)), 1.4, 2.5, 0.8)
    patch = canvas.patch(rings)
    canvas.blend(patch, gold(2.4), patch.cover * (patch.y > np.tan(np.radians(-24)) * patch.x))
    cabochon(canvas, TURQUOISE, 6, 44, 40)
    cut_star(canvas, [13] * 4, 4, GOLD, -44 - 42j)
    sparkle(canvas, 13, 46, -30)


def crown(canvas: Canvas) -> None:
    cap = mirrored(path("M0 -34 C30 -44 58 -22 40 30 L0 30 Z"))
    canvas.shadow(cap, 5, 3, 0.9, "#f02040")
    canvas.fill(cap, polished(20, RUBY, 0.42))
    points = mirrored(
        path("M0 -42 C4 -18 8 -2 15 0 C22 0 27 -12 28 -26 C30 -8 32 4 38 4 C44 4 50 -6 54 -16 L41 38 0 38 Z")
    )
    canvas.shadow(points, 1.8, 1, 0.8)
    outlined_gold(canvas, points, 5)
    for side in -1, 1:
        for x, y in (28, -28), (54, -18):
            canvas.fill(disc(5.2, side * x, y), polished(5, MOONSTONE, 0.75))
        cabochon(canvas, RUBY, 5, side * 27, 14)
    band = path("M-44 29 Q0 20 44 29 L42 50 Q0 42 -42 50 Z")
    canvas.shadow(band, 2, 1, 0.8)
    canvas.fill(band, polished(6, RUBY, 0.33))
    outlined_gold(canvas, stroke(band, 4.2), 2.1)
    for x in -30, -15, 0, 15, 30:
        canvas.fill(disc(3.4, x, 35.3 + x * x / 440), polished(3.4, MOONSTONE, 0.75))
    cabochon(canvas, RUBY, 9, 0, 8)
    cut_star(canvas, [17, 10] * 4, 5.5, GOLD, -43j)
    sparkle(canvas, 12, -40, 26)


def eye(canvas: Canvas) -> None:
    pyramid = polygon([(0, -53), (55, 47), (-55, 47)])
    canvas.shadow(pyramid, 4, 0, 1.1, "#18d878")
    canvas.fill(pyramid, radial(62, 66, *EMERALD[3::-1], y=10))
    beams = clipped(pyramid, placed(around(polygon([(0, 0), (-5, -70), (5, -70)]), 20), y=14))
    canvas.fill(beams, EMERALD[3], 0.25)
    canvas.inner_shadow(pyramid, 5, 0.6)
    outlined_gold(canvas, stroke(pyramid, 7), 3.5)
    gild(canvas, box(36, 4, 2, y=-19), 2)
    canvas.shadow(disc(11, 0, -41), 2, 1, 0.8)
    cut_star(canvas, [20, 13] * 4, 7.5, GOLD, -41j)
    cabochon(canvas, EMERALD, 5.5, 0, -41)
    lids = path("M-33 17 Q0 -17 33 17 Q0 44 -33 17 Z")
    canvas.shadow(lids, 3, 2, 0.9)
    canvas.fill(lids, "#fffbe8")
    canvas.fill(clipped(lids, disc(14, 0, 14)), radial(14, 14, *EMERALD[4::-1], y=15))
    canvas.fill(disc(6, 0, 14), "#02100a")
    canvas.inner_shadow(lids, 2.5, 0.6)
    canvas.fill(disc(2.6, -4.5, 10), "#fff")
    gild(canvas, stroke(lids, 4), 2)
    for x in -51, 51:
        cabochon(canvas, EMERALD, 6, x, 45)
    sparkle(canvas, 14, -33, 6)


def _gem(corners: list[complex], colours: Colours, canvas: Canvas) -> None:
    faceted(canvas, corners, colours)
    glint = min(corners, key=lambda corner: corner.real + 1.3 * corner.imag) * 0.58
    sparkle(canvas, 11, glint.real, glint.imag)


def _regular(sides: int, radius: float, y: float = 0) -> list[complex]:
    return list(-1j * radius * np.exp(2j * np.pi * np.arange(sides) / sides) + 1j * y)


PAYING: dict[str, Callable[[Canvas], None]] = {
    "H1": sun,
    "H2": crescent,
    "H3": planet,
    "H4": crown,
    "H5": eye,
    "L1": partial(_gem, _regular(5, 43, 3), RUBY),
    "L2": partial(_gem, _regular(6, 42), AMETHYST),
    "L3": partial(
        _gem, [-19 - 38j, 19 - 38j, 31 - 26j, 31 + 26j, 19 + 38j, -19 + 38j, -31 + 26j, -31 - 26j], EMERALD
    ),
    "L4": partial(_gem, [-46j, 37, 46j, -37], SAPPHIRE),
    "L5": partial(_gem, [-35 - 32j, 35 - 32j, 42 - 20j, 7 + 39j, -7 + 39j, -42 - 20j], AMBER),
}
