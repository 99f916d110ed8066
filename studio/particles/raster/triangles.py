"""Drawing a mesh, one band of rows at a time.

Each triangle has a blend of its own, so they go from back to front, onto a copy of the canvas's band. As on a
graphics card, a pixel belongs to the triangle that its centre lies in, so a shared edge leaves no seam.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from studio.particles.raster import quads, rows, shading
from studio.particles.raster.compiling import kernel, step
from studio.particles.raster.mesh import ALPHA, BLEND, DARK, END, LIGHT, PAGE

TRIANGLE = np.dtype(
    [
        # As a sprite's.
        *((name, np.float64) for name in ("u", "u_per_x", "u_per_y", "v", "v_per_x", "v_per_y")),
        # Its corners from the top, and how far each edge goes across for each row down.
        *((name, np.float64) for name in ("x0", "y0", "x1", "y1", "slope_01", "slope_12", "slope_02")),
        *((name, np.int64) for name in ("frame", "colour", "dark", "blend")),
    ]
)
_BAND_ROWS = 16
_LARGEST_NUMBER = 1e7


def working_space(width: int) -> tuple[NDArray[np.uint32], NDArray[np.int32], NDArray[np.uint32]]:
    """One thread's `band`, `table` and `row` for a layer of this width."""
    return np.empty((width + 2 * quads.PIXELS) * (_BAND_ROWS + 1), np.uint32), *rows.working_space(width)


@step
def _packed(part: NDArray[np.float32], first: Any, alpha: float, tint: Any) -> int:
    """Premultiplied, without its alpha."""
    packed = 0
    for channel in range(3):
        shift = 16 - 8 * channel
        packed |= int(min(max(part[first + channel], 0), 1) * alpha * (tint >> shift & 0xFF) + 0.5) << shift
    return packed


@step
def _from_the_top(one: Any, other: Any) -> Any:
    """Two triangles must work out the edge that they share from the same end."""
    return (other, one) if (other[1], other[0]) < (one[1], one[0]) else (one, other)


@kernel
def place_triangles(
    corners: NDArray[np.float32],
    parts: NDArray[np.float32],
    frames: NDArray[np.void],
    matrix: tuple[float, float, float, float, float, float],
    look: tuple[float, int],
    bounds: tuple[int, int, int, int],
    triangles: NDArray[np.void],
    boxes: NDArray[np.void],
) -> tuple[int, int, tuple[int, int, int, int]]:
    """As `place_sprites`, but from back to front."""
    a, b, c, d, origin_x, origin_y = matrix
    first_x, first_y, end_x, end_y = bounds
    count, area, end = 0, 0, 0
    all_left, all_top, all_right, all_bottom = end_x, end_y, first_x, first_y
    for number in range(len(parts)):
        part, start = parts[number], end
        end, total = min(int(part[END]), len(corners)), 0.0
        for column in range(len(part)):
            total += abs(part[column])
        # NaN fails such comparisons too.
        if not (total < _LARGEST_NUMBER and 0 <= part[PAGE] < len(frames) and start >= 0):
            continue
        alpha, frame = min(max(part[ALPHA] * look[0], 0), 1), frames[int(part[PAGE])]
        colour = _packed(part, np.int64(LIGHT), alpha, look[1]) | int(alpha * 255 + 0.5) << 24
        dark = _packed(part, np.int64(DARK), alpha, np.int64(0xFFFFFF))
        width, height = frame["width"], frame["height"]
        for index in range(start, end if colour else start):
            t = corners[index]
            p = (origin_x + t[0] * a + t[1] * c, origin_y + t[0] * b + t[1] * d, t[2] * width, t[3] * height)
            q = (origin_x + t[4] * a + t[5] * c, origin_y + t[4] * b + t[5] * d, t[6] * width, t[7] * height)
            r = (
                origin_x + t[8] * a + t[9] * c,
                origin_y + t[8] * b + t[9] * d,
                t[10] * width,
                t[11] * height,
            )
            total = 0.0
            for value in (*p, *q, *r):
                total += abs(value)
            if not total < _LARGEST_NUMBER:
                continue
            p, q = _from_the_top(p, q)
            q, r = _from_the_top(q, r)
            p, q = _from_the_top(p, q)
            top, bottom = max(math.ceil(p[1] - 0.5), first_y), min(math.ceil(r[1] - 0.5), end_y)
            left = max(math.ceil(min(p[0], q[0], r[0]) - 0.5), first_x)
            right = min(math.ceil(max(p[0], q[0], r[0]) - 0.5), end_x)
            x1, y1, x2, y2 = q[0] - p[0], q[1] - p[1], r[0] - p[0], r[1] - p[1]
            twice_its_area = x1 * y2 - x2 * y1
            if top >= bottom or left >= right or abs(twice_its_area) < 1e-6:
                continue
            own = triangles[count]
            u1, v1, u2, v2 = q[2] - p[2], q[3] - p[3], r[2] - p[2], r[3] - p[3]
            own["u_per_x"], own["u_per_y"] = (
                (u1 * y2 - u2 * y1) / twice_its_area,
                (u2 * x1 - u1 * x2) / twice_its_area,
            )
            own["v_per_x"], own["v_per_y"] = (
                (v1 * y2 - v2 * y1) / twice_its_area,
                (v2 * x1 - v1 * x2) / twice_its_area,
            )
            own["u"] = p[2] + (0.5 - p[0]) * own["u_per_x"] + (0.5 - p[1]) * own["u_per_y"]
            own["v"] = p[3] + (0.5 - p[0]) * own["v_per_x"] + (0.5 - p[1]) * own["v_per_y"]
            own["x0"], own["y0"], own["x1"], own["y1"] = p[0], p[1], q[0], q[1]
            own["slope_01"] = x1 / y1 if y1 else 0
            own["slope_12"] = (r[0] - q[0]) / (r[1] - q[1]) if r[1] != q[1] else 0
            own["slope_02"] = x2 / y2
            own["frame"], own["colour"], own["dark"], own["blend"] = part[PAGE], colour, dark, part[BLEND]
            box = boxes[count]
            box["left"], box["top"], box["right"], box["bottom"] = left, top, right, bottom
            all_left, all_top = min(all_left, left), min(all_top, top)
            all_right, all_bottom = max(all_right, right), max(all_bottom, bottom)
            area += int(min(abs(twice_its_area) / 2, (right - left) * (bottom - top)))
            count += 1
    return count, area, (all_left, all_top, all_right, all_bottom)


@kernel
def draw_triangles(
    triangles: NDArray[np.void],
    boxes: NDArray[np.void],
    frames: NDArray[np.void],
    texels: NDArray[np.uint32],
    canvas: NDArray[np.uint32],
    stride: int,
    clip: tuple[int, int, int, int],
    mask: NDArray[np.uint32],
    mask_stride: int,
    is_blocky: bool,
    next_band: NDArray[np.int64],
    band: NDArray[np.uint32],
    table: NDArray[np.int32],
    row: NDArray[np.uint32],
) -> None:
    """As `draw_bands`."""
    left, top, width, height = clip
    band_stride = width + quads.PIXELS
    while True:
        band_top = top + quads.take_next(next_band) * _BAND_ROWS
        band_bottom = min(band_top + _BAND_ROWS, top + height)
        if band_top >= band_bottom:
            return
        for y in range(band_top, band_bottom):
            _copy(canvas, (y - top) * stride, band, (y - band_top) * band_stride, width)
        for index in range(len(boxes)):
            box = boxes[index]
            own = triangles[index]
            for y in range(max(box["top"], band_top), min(box["bottom"], band_bottom)):
                first, end = _span(own, y + 0.5)
                first, end = max(first, left), min(end, left + width)
                count = end - first
                if count <= 0:
                    continue
                frame = frames[own["frame"]]
                rows.locate(table, row, count, own, frame, first, y, is_blocky)
                rows.sample(table, row, count, frame, texels)
                rows.tint(row, count, own["colour"], own["dark"])
                if len(mask):
                    shading.mask_row(row, np.int64(0), mask, (y - top) * mask_stride + first - left, count)
                rows.lay(band, (y - band_top) * band_stride + first - left, row, count, own["blend"])
        for y in range(band_top, band_bottom):
            _copy(band, (y - band_top) * band_stride, canvas, (y - top) * stride, width)


@step
def _span(own: Any, y: float) -> tuple[int, int]:
    long = own["x0"] + (y - own["y0"]) * own["slope_02"]
    if y < own["y1"]:
        short = own["x0"] + (y - own["y0"]) * own["slope_01"]
    else:
        short = own["x1"] + (y - own["y1"]) * own["slope_12"]
    return math.ceil(min(long, short) - 0.5), math.ceil(max(long, short) - 0.5)


@step
def _copy(source: NDArray[np.uint32], start: int, target: NDArray[np.uint32], to: int, width: int) -> None:
    whole = width - width % quads.PIXELS
    for x in range(0, whole, quads.PIXELS):
        quads.store(target, to + x, quads.load(source, start + x))
    for x in range(whole, width):
        target[np.uint64(to + x)] = source[np.uint64(start + x)]
