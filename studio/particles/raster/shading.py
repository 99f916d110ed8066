"""The stages that a sprite's queued quads pass through: sample, tint, smooth the edges, blend.

Each stage is a short loop of its own, since a processor overlaps many turns of a short loop and few of
a long one.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from studio.particles.raster import quads
from studio.particles.raster.blend import BLENDS
from studio.particles.raster.compiling import step

SLOT = 12
"""The queue's entries for one quad."""
AT, U, V, _COLOURS, _FRACTIONS = 0, 1, 2, 4, 8
"""In a slot: the quad's index in the layer, its first pixel's texel position, and working space."""
TEXEL = 1 << 16
"""One texel in a queued position, which counts from the middle of the frame's first border texel."""

_ADD, _MULTIPLY, _SCREEN, _ERASE = (BLENDS[name] for name in ("ADD", "MULTIPLY", "SCREEN", "ERASE"))
_ALPHA, _RGB, _WHITE = 0xFF000000, 0x00FFFFFF, 0xFFFFFFFF


@step
def sample(queue: NDArray[np.int32], end: int, sprite: Any, frame: Any, texels: NDArray[np.uint32]) -> None:
    u_step, v_step = round(sprite["u_per_x"] * TEXEL), round(sprite["v_per_x"] * TEXEL)
    last_u, last_v = (frame["width"] + 1) * TEXEL - 1, (frame["height"] + 1) * TEXEL - 1
    start, stride = frame["start"], frame["width"] + 2
    for slot in range(0, end, SLOT):
        u = quads.positions(queue[np.uint64(slot + U)], u_step, last_u)
        v = quads.positions(queue[np.uint64(slot + V)], v_step, last_v)
        quads.store(queue, slot + _COLOURS, quads.indices(u, v, stride))
        quads.store(queue, slot + _FRACTIONS, quads.fractions(u, v))
    for slot in range(0, end, SLOT):
        fractions = quads.load(queue, slot + _FRACTIONS)
        quads.store(
            queue, slot + _COLOURS, filtered(texels, start, stride, queue, slot + _COLOURS, fractions)
        )


@step
def filtered(
    texels: NDArray[np.uint32], start: int, stride: int, table: NDArray[np.int32], at: int, fractions: Any
) -> Any:
    """The four texels that `table` lists at `at`, each mixed with its neighbours."""
    across, down = quads.blues(fractions), quads.greens(fractions)
    upper = quads.fetch(texels, start, table, at, across)
    lower = quads.fetch(texels, start + stride, table, at, across)
    return quads.mix(upper, lower, down)


@step
def tint(queue: NDArray[np.int32], end: int, colour: int, fill: bool) -> None:
    if fill:
        # Phaser's shader mixes by the texel's alpha, so some of the art's own colour stays at soft edges.
        for at in range(_COLOURS, end, SLOT):
            texel = quads.load(queue, at)
            cover = quads.alphas(texel)
            own = quads.times(_rgb(texel), _inverse(cover))
            quads.store(queue, at, quads.plus(own, quads.times(quads.solid(colour), cover)))
    elif colour != _WHITE:
        for at in range(_COLOURS, end, SLOT):
            quads.store(queue, at, quads.times(quads.load(queue, at), quads.solid(colour)))


@step
def smooth_edges(queue: NDArray[np.int32], end: int, sprite: Any, frame: Any) -> None:
    """Fade pixels that the frame's rectangle covers in part, as WebGL's multisampling does."""
    for entry, texels, pixels_per_texel, texels_per_x in (
        (U, frame["width"], sprite["pixels_per_u"], sprite["u_per_x"]),
        (V, frame["height"], sprite["pixels_per_v"], sprite["v_per_x"]),
    ):
        # The rectangle is two strips that cross. Lengths across a strip are in canvas pixels.
        middle, half_width = (texels + 1) * TEXEL // 2, texels * pixels_per_texel / 2
        unit, apart = pixels_per_texel / TEXEL, texels_per_x * pixels_per_texel
        quad_middle = middle - int(1.5 * apart / unit)
        safely_inside = int((half_width - 0.5 - 1.5 * abs(apart)) / unit)
        for slot in range(0, end, SLOT):
            position = queue[np.uint64(slot + entry)]
            if abs(position - quad_middle) > safely_inside:
                share = quads.coverage((position - middle) * unit, apart, half_width)
                quads.store(queue, slot + _COLOURS, quads.times(quads.load(queue, slot + _COLOURS), share))


@step
def blend_behind(queue: NDArray[np.int32], end: int, pixels: NDArray[np.uint32], blend: int) -> None:
    for slot in range(0, end, SLOT):
        at = queue[np.uint64(slot + AT)]
        front, source = quads.load(pixels, at), quads.load(queue, slot + _COLOURS)
        if blend == _MULTIPLY:
            source = quads.times(darkness(source), _inverse(front))
        elif blend == _SCREEN:
            source = quads.times(source, _inverse(front))
        elif blend != _ADD:
            source = quads.times(source, _inverse(quads.alphas(front)))
        quads.store(pixels, at, quads.plus(front, source))


@step
def settled_bits(blend: int) -> int:
    """Once a pixel has all of these bits set, nothing behind it can show."""
    if blend == _ADD:
        return _RGB
    return _WHITE if blend in (_SCREEN, _MULTIPLY) else _ALPHA


@step
def mask_row(pixels: NDArray[np.uint32], start: Any, mask: NDArray[np.uint32], at: int, width: int) -> None:
    """The last quad may reach into the next row, which is put back."""
    after = quads.load(pixels, start + width)
    for x in range(0, width, quads.PIXELS):
        seen = quads.alphas(quads.load(mask, at + x))
        quads.store(pixels, start + x, quads.times(quads.load(pixels, start + x), seen))
    quads.store(pixels, start + width, after)


@step
def lay_row(
    canvas: NDArray[np.uint32],
    to: int,
    pixels: NDArray[np.uint32],
    start: int,
    width: int,
    blend: int,
    fill: bool,
) -> None:
    whole = width - width % quads.PIXELS
    for x in range(0, whole, quads.PIXELS):
        built = quads.load(pixels, start + x)
        if blend == _ADD and quads.has_bits(canvas, to + x, _ALPHA):
            quads.store(canvas, to + x, quads.plus(quads.load(canvas, to + x), built))
        elif not quads.is_clear(built):
            quads.store(canvas, to + x, laid_on(quads.load(canvas, to + x), built, blend, fill))
    # The last few go one at a time, through the spare quad, since the canvas may end with them.
    spare = len(pixels) - quads.PIXELS
    for x in range(whole, width):
        under = quads.solid(canvas[np.uint64(to + x)])
        quads.store(pixels, spare, laid_on(under, quads.load(pixels, start + x), blend, fill))
        canvas[np.uint64(to + x)] = pixels[np.uint64(spare)]


@step
def laid_on(under: Any, built: Any, blend: int, fill: bool) -> Any:
    """What the canvas shows once all that has built up in a quad is put on it."""
    if blend == _MULTIPLY:
        bare = quads.times(darkness(built), _inverse(quads.alphas(under)))
        return quads.plus(bare, quads.times(under, _inverse(_rgb(built))))
    if blend == _ADD or fill:
        # In a valid premultiplied pixel, no channel is above alpha.
        built = _rgb(built) if blend == _ADD else built
        brightest = quads.larger(quads.larger(quads.reds(built), quads.greens(built)), quads.blues(built))
        built = quads.larger(built, quads.minus(brightest, quads.solid(_RGB)))
        if blend == _ADD:
            return quads.plus(built, under)
    kept = quads.times(under, _inverse(built if blend == _SCREEN else quads.alphas(built)))
    return kept if blend == _ERASE else quads.plus(built, kept)


@step
def _rgb(quad: Any) -> Any:
    return quads.minus(quad, quads.solid(_ALPHA))


@step
def _inverse(quad: Any) -> Any:
    return quads.minus(quads.solid(_WHITE), quad)


@step
def darkness(quad: Any) -> Any:
    """How much a colour takes from what it multiplies, and back again. Darknesses combine as SCREEN does."""
    return quads.minus(quads.alphas(quad), _rgb(quad))
