"""Turning particles into sprites: where each lies on the canvas, and how pixels map to its texels."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from studio.particles.raster.compiling import kernel, step
from studio.particles.raster.texture import AXES

SPRITE = np.dtype(
    [
        # The texel position at the centre of pixel (x, y) is u + u_per_x * x + u_per_y * y, and v likewise.
        *((name, np.float64) for name in ("u", "u_per_x", "u_per_y", "v", "v_per_x", "v_per_y")),
        ("pixels_per_u", np.float64),
        ("pixels_per_v", np.float64),
        ("frame", np.int64),
        ("colour", np.int64),  # tint and alpha, as premultiplied 0xAARRGGBB
    ]
)
BOX = np.dtype([(side, np.int32) for side in ("left", "top", "right", "bottom")])
"""Kept apart from the sprites, since every band looks through all of them."""

# Outside these bounds positions overflow their fixed-point form. Below them a sprite is too thin to see.
_SMALLEST_SCALE = 1 / 1024
_LARGEST_NUMBER = 1e12


@step
def _colour(tint: float, alpha: float, shade: int) -> int:
    # Phaser cuts alpha to a byte and ORs the tint's 32 bits over it, so both wrap when out of range.
    packed = int(alpha * 255) << 24 | int(tint)
    opacity = packed >> 24 & 0xFF
    colour = opacity << 24
    for shift in (0, 8, 16):
        channel = ((packed >> shift & 0xFF) * (shade >> shift & 0xFF) + 127) // 255
        colour |= (channel * opacity + 127) // 255 << shift
    return colour


@kernel
def place_sprites(
    particles: NDArray[np.float64],
    frame_numbers: NDArray[np.int32],
    frames: NDArray[np.void],
    matrix: tuple[float, float, float, float, float, float],
    look: tuple[float, int],
    bounds: tuple[int, int, int, int],
    sprites: NDArray[np.void],
    boxes: NDArray[np.void],
) -> tuple[int, int, tuple[int, int, int, int]]:
    """Fill `sprites` and their pixel `boxes`, front to back, with the particles that can be seen.

    `particles` has a row each for x, y, the two scales, angle, alpha and tint.
    `matrix` is the emitter's, `look` its alpha and tint, and `bounds` the sides of what can be seen.
    Gives their count, their boxes' total area, and the box around them all.
    """
    a, b, c, d, emitter_x, emitter_y = matrix
    emitter_alpha, emitter_tint = look
    first_x, first_y, end_x, end_y = bounds
    count, area = 0, 0
    all_left, all_top, all_right, all_bottom = end_x, end_y, first_x, first_y
    for index in range(len(frame_numbers) - 1, -1, -1):
        own_x, own_y, scale_x = particles[0, index], particles[1, index], particles[2, index]
        scale_y, angle, tint = particles[3, index], particles[4, index], particles[6, index]
        x, y = emitter_x + own_x * a + own_y * c, emitter_y + own_x * b + own_y * d
        alpha, number = particles[5, index] * emitter_alpha, frame_numbers[index]
        magnitude = abs(x) + abs(y) + abs(scale_x) + abs(scale_y) + abs(angle) + abs(tint)
        # NaN fails this comparison too.
        if not (magnitude + alpha < _LARGEST_NUMBER and alpha > 0 and 0 <= number < len(frames)):
            continue
        frame = frames[number]
        turn = math.radians(angle)
        cos, sin = math.cos(turn), math.sin(turn)
        x_per_u, y_per_u = (a * cos + c * sin) * scale_x, (b * cos + d * sin) * scale_x
        x_per_v, y_per_v = (c * cos - a * sin) * scale_y, (d * cos - b * sin) * scale_y
        texel_area = x_per_u * y_per_v - x_per_v * y_per_u
        along_u, along_v = math.sqrt(x_per_u**2 + y_per_u**2), math.sqrt(x_per_v**2 + y_per_v**2)
        if not (frame["inked"] and abs(texel_area) > _SMALLEST_SCALE * max(along_u, along_v)):
            continue

        least_x, least_y, most_x, most_y = math.inf, math.inf, -math.inf, -math.inf
        for corner in range(8):
            u = frame["corners"][corner, 0] - frame["origin_u"]
            v = frame["corners"][corner, 1] - frame["origin_v"]
            corner_x, corner_y = x + u * x_per_u + v * x_per_v, y + u * y_per_u + v * y_per_v
            least_x, most_x = min(least_x, corner_x), max(most_x, corner_x)
            least_y, most_y = min(least_y, corner_y), max(most_y, corner_y)
        left, right = int(max(least_x - 0.5, first_x)), int(min(most_x + 1.5, end_x))
        top, bottom = int(max(least_y - 0.5, first_y)), int(min(most_y + 1.5, end_y))
        if left >= right or top >= bottom:
            continue

        sprite = sprites[count]
        sprite["u_per_x"], sprite["u_per_y"] = y_per_v / texel_area, -x_per_v / texel_area
        sprite["v_per_x"], sprite["v_per_y"] = -y_per_u / texel_area, x_per_u / texel_area
        sprite["u"] = frame["origin_u"] + (0.5 - x) * sprite["u_per_x"] + (0.5 - y) * sprite["u_per_y"]
        sprite["v"] = frame["origin_v"] + (0.5 - x) * sprite["v_per_x"] + (0.5 - y) * sprite["v_per_y"]
        sprite["pixels_per_u"], sprite["pixels_per_v"] = abs(texel_area) / along_v, abs(texel_area) / along_u
        sprite["frame"], sprite["colour"] = number, _colour(tint, alpha, emitter_tint)
        box = boxes[count]
        box["left"], box["top"], box["right"], box["bottom"] = left, top, right, bottom
        all_left, all_top = min(all_left, left), min(all_top, top)
        all_right, all_bottom = max(all_right, right), max(all_bottom, bottom)
        area += (right - left) * (bottom - top)
        count += 1
    return count, area, (all_left, all_top, all_right, all_bottom)


@step
def ink_strips(sprite: Any, frame: Any) -> tuple[tuple[float, float, float], ...]:
    """A row of the canvas meets the ink only where it crosses all four."""
    return (
        _strip(sprite, frame, np.int64(0)),
        _strip(sprite, frame, np.int64(1)),
        _strip(sprite, frame, np.int64(2)),
        _strip(sprite, frame, np.int64(3)),
    )


@step
def _strip(sprite: Any, frame: Any, axis: np.int64) -> tuple[float, float, float]:
    """Where rows cross the ink's extent along one axis: from and to which x in row 0, and the slope."""
    by_u, by_v = AXES[axis]
    at_zero = by_u * sprite["u"] + by_v * sprite["v"]
    per_x = by_u * sprite["u_per_x"] + by_v * sprite["v_per_x"]
    per_y = by_u * sprite["u_per_y"] + by_v * sprite["v_per_y"]
    smoothing = 0.0
    if frame["hard_edged"]:
        smoothing = (by_u / sprite["pixels_per_u"] + abs(by_v) / sprite["pixels_per_v"]) / 2
    # A level strip is given the slightest tilt, which puts its ends far outside the canvas.
    x_per = 1 / per_x if abs(per_x) > 1e-15 else 1e15
    one = (frame["low"][axis] - smoothing - at_zero) * x_per
    other = (frame["high"][axis] + smoothing - at_zero) * x_per
    return min(one, other), max(one, other), -per_y * x_per
