"""Stones, glass and lettering in the temple's colours. Each colour runs from shade to highlight."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from scipy import ndimage

from assets.sources.craft.canvas import Canvas, Field, Patch, Shader
from assets.sources.craft.lettering import gild_letters, text
from assets.sources.craft.paints import GOLD_EDGE, bevel, gild, gold, normals, radial, ramp
from assets.sources.craft.shapes import Shape, disc, placed, polygon, stretched, stroke

Colours: TypeAlias = tuple[str, ...]

RUBY = "#30020c", "#8c0a24", "#e01e3c", "#ff6f72", "#ffe4dc"
AMBER = "#4a1200", "#b83c04", "#f58410", "#ffc63e", "#fff8cc"
EMERALD = "#01200f", "#05683a", "#14b85e", "#74f0a0", "#eaffee"
SAPPHIRE = "#040c40", "#1034b0", "#2478f4", "#7cccff", "#eefbff"
AMETHYST = "#1c0440", "#58149e", "#a03cec", "#dc94ff", "#fdeeff"
TURQUOISE = "#01222c", "#056478", "#10b4c4", "#7af0ec", "#f0ffff"
ROSE = "#2c0434", "#8a0c70", "#e42c9c", "#ff94c8", "#fff0e4"
MOONSTONE = "#101c54", "#3458b4", "#84b4f4", "#d4ecff", "#ffffff"
NIGHT = "#4a28a8", "#2a1674", "#150b44", "#0a0524"

_LIGHT = np.array([-0.42, -0.66, 0.62])


def clouds(patch: Patch, size: float, seed: int, across: float = 1) -> Field:
    """Smooth noise about zero, whose largest billows are `size` tall and `across` times as wide."""
    random = np.random.default_rng(seed)
    total = np.zeros(patch.cover.shape, np.float32)
    for octave in range(5):
        rows, columns = np.array(total.shape) / patch.density / (size, size * across) * 2**octave + 2
        coarse = random.standard_normal((int(rows), int(columns))).astype(np.float32)
        fine = ndimage.zoom(coarse, 4, order=3)
        total += ndimage.zoom(fine, np.divide(total.shape, fine.shape), order=1) * 0.5**octave
    return total


def polished(width: float, colours: Colours, tone: float = 0.5) -> Shader:
    """A glossy material whose edge is rounded over `width`."""

    def shade(patch: Patch) -> Field:
        normal = normals(bevel(patch, width), patch.density)
        key, bounce = np.maximum(normal @ _LIGHT, 0), np.maximum(normal @ (0.55, 0.72, 0.42), 0)
        return ramp(tone + 0.6 * (key - 0.62) + 0.25 * key**24 + 0.3 * bounce**8, *colours)

    return shade


def outlined_gold(canvas: Canvas, shape: Shape, width: float) -> None:
    """Gold with a dark edge, which keeps it apart from other gold when it is small."""
    canvas.fill(shape, GOLD_EDGE, grow=0.9)
    canvas.fill(shape, gold(width))


def cabochon(canvas: Canvas, colours: Colours, radius: float, x: float = 0, y: float = 0) -> None:
    """A domed stone in a gold collar."""
    stone, reach = disc(radius, x, y), radius * 1.45
    canvas.fill(stone, radial(reach, reach, *colours[3::-1], x=x + radius / 4, y=y + radius / 3))
    canvas.shadow(disc(radius * 0.22, x - radius * 0.3, y - radius * 0.38), radius * 0.08, 0, 0.95, "#fff")
    gild(canvas, stroke(stone, radius * 0.3), radius * 0.17)


def faceted(canvas: Canvas, corners: Sequence[complex], colours: Colours) -> None:
    """A cut stone: a flat table, and a crown of triangles that each catch the light their own way."""
    rim = np.array(corners)
    centre = rim.mean()
    following = np.roll(rim, -1)
    table = centre + (rim - centre) * 0.56
    table_following, middles = np.roll(table, -1), (rim + following) / 2

    def outline(points: Sequence[complex]) -> Shape:
        return polygon((point.real, point.imag) for point in points)

    def facet(points: Sequence[complex], tone: float, lean: float) -> None:
        heading = np.mean(points) - centre
        lit = tone + lean * np.cos(np.angle(heading) + 2.1)
        shape = outline(points)
        canvas.fill(shape, lambda p: ramp(lit - (p.x + p.y - heading.real - heading.imag) / 130, *colours))
        canvas.fill(stroke(shape, 0.45), colours[4], 0.12 + 0.3 * max(lit - 0.3, 0))

    canvas.shadow(outline(corners), 2.5, 3.5, 0.8)
    canvas.fill(outline(corners), colours[0], grow=1.8)
    canvas.fill(outline(corners), colours[2], grow=0.5)
    for a, b, middle, c, d in zip(rim, following, middles, table, table_following, strict=True):
        facet((a, middle, c), 0.56, 0.3)
        facet((middle, b, d), 0.36, 0.2)
        facet((c, middle, d), 0.54, 0.36)
        facet((c, d, centre), 0.52, -0.14)
    top = canvas.patch(outline(list(table)))
    slant = top.x + top.y - centre.real - centre.imag
    canvas.blend(top, colours[4], top.cover * np.where(slant < -3, 0.55 + slant / 70, 0))


def gold_words(canvas: Canvas, words: str, cap_height: float, y: float, width: float) -> None:
    """One line of gold letters, narrowed or widened to `width`."""
    line = text(words, cap_height, 3)
    line = stretched(line, width / line.boundingRect().width())
    gild_letters(canvas, placed(line, y=y), y - cap_height / 2, cap_height)


def cut_star(
    canvas: Canvas, reaches: Sequence[float], waist: float, colours: Colours, at: complex = 0
) -> None:
    """A compass star, each of whose points has a lit side and a shaded one."""
    step = np.pi / len(reaches)
    for number, reach in enumerate(reaches):
        angle = 2 * step * number - np.pi / 2
        for side in -1, 1:
            corners = at + np.array([0, reach, waist * np.exp(1j * side * step)]) * np.exp(1j * angle)
            tone = 0.62 + 0.24 * np.cos(angle + side * 1.3 + 2.1)
            half = polygon(zip(corners.real, corners.imag, strict=True))
            shades = ramp(np.array([tone + 0.14, tone - 0.08]), *colours)
            inner, outer = ("#" + bytes((shade * 255).astype(np.uint8)).hex() for shade in shades)
            canvas.fill(half, radial(reach, reach, inner, outer, x=at.real, y=at.imag), grow=0.1)
