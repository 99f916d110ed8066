"""One layer on a canvas: an emitter's particles, which blend among themselves first, or a mesh."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from studio.art.picture import Picture, Pixels, Sheet
from studio.particles.raster import bands, lone, quads, resampling, rows, triangles
from studio.particles.raster.blend import BLENDS
from studio.particles.raster.mesh import Mesh
from studio.particles.raster.sprites import BOX, SPRITE, place_sprites
from studio.particles.raster.texture import Texture
from studio.particles.state import ParticleState

_THREADS = min(os.cpu_count() or 1, 4)
_AREA_PER_THREAD = 100_000
"""Fewer pixels than this are drawn sooner than another thread wakes."""

_NO_MASK = np.empty(0, np.uint32)
_pool = ThreadPoolExecutor(_THREADS, "rasteriser")


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def within(self, *others: "Box") -> "Box | None":
        left, top, width, height = self
        right, bottom = left + width, top + height
        for x, y, width, height in others:
            left, top, right, bottom = (
                max(left, x),
                max(top, y),
                min(right, x + width),
                min(bottom, y + height),
            )
        return Box(left, top, right - left, bottom - top) if right > left and bottom > top else None


class Mask(NamedTuple):
    """Pixels through whose alpha a layer is seen. They have a quad to spare below `box`."""

    pixels: Pixels
    box: Box


class Layer(NamedTuple):
    """Premultiplied pixels and their place on the canvas. A layer that erases holds what it takes away.

    `pixels` is C-contiguous, so its stride is `4 * width` bytes. `left` and `width` are multiples of four:
    on a canvas whose width is not, the layer may pass the right edge by up to three pixels.
    """

    pixels: Pixels
    left: int
    top: int
    width: int
    height: int


class Rasteriser:
    """It holds the particles last placed, so give each emitter on the stage its own."""

    def __init__(self) -> None:
        self._sprites = np.empty(0, SPRITE)
        self._boxes = np.empty(0, BOX)
        self._triangles = np.empty(0, triangles.TRIANGLE)
        self._box: Box | None = None
        self._within: list[Box] = []
        self._mesh: Mesh | None = None

    def place(
        self,
        state: ParticleState,
        texture: Texture,
        *,
        x: float,
        y: float,
        scale: float,
        size: tuple[int, int],
        alpha: float = 1.0,
        tint: int = 0xFFFFFF,
        axes: tuple[float, float, float, float] = (1, 0, 0, 1),
        within: Box | None = None,
    ) -> Box | None:
        """The box around the particles that show on a canvas of `size`, or None if none does.

        A particle at (px, py) is drawn at (x + px * scale, y + py * scale), unless `axes` point its
        x and y in other directions. Nothing is drawn outside `within`.
        """
        seen = within or Box(0, 0, int(size[0]), int(size[1]))
        if len(self._sprites) < len(state):
            self._sprites = np.empty(2 * len(state), SPRITE)
        a, b, c, d = [float(each * scale) for each in axes]
        texture.require(state.frame)
        # Arguments of one exact type keep numba to one compiled version.
        columns = (state.x, state.y, state.scale_x, state.scale_y, state.angle, state.alpha, state.tint)
        count, area, sides = place_sprites(
            np.array(columns, np.float64),
            np.array(state.frame, np.int32),
            texture.frames,
            (a, b, c, d, float(x), float(y)),
            (float(alpha), int(tint)),
            (seen.left, seen.top, seen.left + seen.width, seen.top + seen.height),
            self._sprites,
            self._room_for(len(state)),
        )
        self._mesh = None
        return self._keep(self._sprites[:count], texture, area, sides, within)

    def place_mesh(
        self,
        mesh: Mesh,
        texture: Texture,
        matrix: tuple[float, ...],
        within: Box,
        alpha: float = 1.0,
        tint: int = 0xFFFFFF,
    ) -> Box | None:
        """As `place`. `matrix` is where its x and y point, and then its origin. Its pages are the frames."""
        if len(self._triangles) < len(mesh.triangles):
            self._triangles = np.empty(2 * len(mesh.triangles), triangles.TRIANGLE)
        texture.require(np.arange(len(texture.frames), dtype=np.int32))
        count, area, sides = triangles.place_triangles(
            mesh.triangles,
            mesh.parts,
            texture.frames,
            (*map(float, matrix),),  # type: ignore[arg-type]
            (float(alpha), int(tint)),
            (within.left, within.top, within.left + within.width, within.top + within.height),
            self._triangles,
            self._room_for(len(mesh.triangles)),
        )
        self._mesh = mesh
        return self._keep(self._triangles[:count], texture, area, sides, within)

    def place_together(self, layers: Sequence["Rasteriser"]) -> None:
        """What these hold, from back to front, as one layer. They share a texture and bounds."""
        shown = [each for each in reversed(layers) if each._box]
        if not shown:
            self._box = None
            return
        sprites = _joined([each._placed[0] for each in shown])
        boxes = _joined([each._placed[1] for each in shown])
        self._boxes, self._mesh, front = boxes, None, shown[0]
        sides = boxes["left"].min(), boxes["top"].min(), boxes["right"].max(), boxes["bottom"].max()
        area = sum(each._area for each in shown)
        self._keep(sprites, front._texture, area, tuple(map(int, sides)), next(iter(front._within), None))

    def keep_within(self, box: Box) -> Box:
        """Draw nothing of what was placed outside `box`."""
        self._within.append(box)
        return box

    def _room_for(self, count: int) -> NDArray[np.void]:
        if len(self._boxes) < count:
            self._boxes = np.empty(2 * count, BOX)
        return self._boxes

    def _keep(
        self,
        shapes: NDArray[np.void],
        texture: Texture,
        area: int,
        sides: tuple[int, ...],
        within: Box | None,
    ) -> Box | None:
        (left, top, right, bottom), count = sides, len(shapes)
        left -= left % quads.PIXELS
        self._box = Box(left, top, right - left + -right % quads.PIXELS, bottom - top) if count else None
        self._placed = shapes, self._boxes[:count], texture.frames, texture.texels
        self._texture, self._area, self._within = texture, area, [within] if within else []
        return self._box

    def paint(
        self,
        canvas: Pixels,
        origin: tuple[int, int],
        clip: Box,
        blend: str,
        tint_fill: bool,
        mask: Mask | None = None,
    ) -> None:
        """Blend what was placed with a C-contiguous `canvas`, whose corner is at `origin`, within `clip`."""
        if (box := self._box) is None:
            return
        (x, y), (height, stride, _) = origin, canvas.shape
        if not (
            area := box.within(clip, Box(x, y, stride, height), mask.box if mask else box, *self._within)
        ):
            return
        where = (box.left, box.width), _from_corner(canvas, origin, area), stride, area[:]
        through = (_from_corner(mask.pixels, mask.box[:2], area), mask.box.width) if mask else (_NO_MASK, 0)
        (sprites, _, frames, texels), mode, next_band = self._placed, BLENDS[blend], np.zeros(1, np.int64)
        is_plain = not (mask or tint_fill or blend == "MULTIPLY" or self._mesh)
        is_lone = is_plain and len(sprites) == 1 and not frames["hard_edged"][sprites["frame"][0]]

        def work() -> None:
            if mesh := self._mesh:
                shown: Any = *self._placed, *where[1:], *through, mesh.is_blocky, next_band
                space: Any = triangles.working_space(box.width)
                triangles.draw_triangles(*shown, *space)
            elif is_lone:
                lone.draw_lone(
                    sprites, frames, texels, *where[1:], mode, next_band, *rows.working_space(box.width)
                )
            else:
                job = *self._placed, *where, *through, mode, bool(tint_fill), next_band
                bands.draw_bands(*job, *bands.working_space(box.width))

        threads = min(_THREADS, self._area * area.height // box.height // _AREA_PER_THREAD)
        others = [_pool.submit(work) for _ in range(threads - 1)]
        work()
        for other in others:
            if not other.cancel():
                other.result()

    def draw(
        self,
        state: ParticleState,
        texture: Texture,
        *,
        blend: str = "NORMAL",
        tint_fill: bool = False,
        **placing: Any,
    ) -> Layer | None:
        """Place the particles, and paint them on a transparent ground of their own."""
        if (box := self.place(state, texture, **placing)) is None:
            return None
        pixels = np.zeros((box.height, box.width, 4), np.uint8)
        self.paint(pixels, (box.left, box.top), box, "NORMAL" if blend == "ERASE" else blend, tint_fill)
        return Layer(pixels, *box)


def _joined(parts: list[NDArray[np.void]]) -> NDArray[np.void]:
    """As bytes, since numpy would compare each part's fields and copy them one by one."""
    return np.concatenate([each.view(np.uint8) for each in parts]).view(parts[0].dtype)


def _from_corner(pixels: Pixels, origin: tuple[int, int], area: Box) -> NDArray[np.uint32]:
    return pixels.reshape(-1).view(np.uint32)[
        (area.top - origin[1]) * pixels.shape[1] + area.left - origin[0] :
    ]


def warm_up() -> None:
    """Compile the kernels, or load them from numba's cache."""
    texture = Texture(
        Sheet({"dot": Picture(np.pad(np.full((1, 1, 4), 255, np.uint8), ((1, 1), (1, 1), (0, 0))), 3, 3)})
    )
    one, first = np.ones(1), np.zeros(1, np.int32)
    state = ParticleState(one, one, one, one, one, one, one, first, first)
    for tint_fill in (False, True):
        Rasteriser().draw(state, texture, tint_fill=tint_fill, x=0, y=0, scale=1, size=(4, 4))
    resampling.warm_up()


def warm_up_meshes() -> None:
    """As `warm_up`. Only a project with a skeleton needs it."""
    page = Texture(Sheet({"dot": Picture(np.zeros((1, 1, 4), np.uint8), 1, 1)}))
    corners = np.array([[0, 0, 0, 0, 4, 0, 1, 0, 0, 4, 0, 1]], np.float32)
    mesh, box = Mesh(corners, np.array([[1, 0, 0, 1, 1, 1, 1, 0, 0, 0]], np.float32)), Box(0, 0, 4, 4)
    (rasteriser := Rasteriser()).place_mesh(mesh, page, (1, 0, 0, 1, 0, 0), box)
    rasteriser.paint(np.zeros((4, 4, 4), np.uint8), (0, 0), box, "NORMAL", False)
