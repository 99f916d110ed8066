"""Where emit zones place a particle, and whether a death zone kills it."""

import math

from studio.particles.engine.layout import (
    CIRCLE,
    EDGE,
    ELLIPSE,
    LINE,
    RECTANGLE,
    TRIANGLE,
    Array,
    Struct,
    X,
    Y,
    compiled,
)
from studio.particles.engine.values import draw


@compiled
def place(particle: Array, emitter: Struct, zones: Array, numbers: Array) -> None:
    zone = zones[emitter.zone]
    if zone.figure != EDGE:
        particle[X], particle[Y] = _random_point(zone.figure, zone.first, emitter, numbers)
        return
    zone.place += -1 if zone.returning else 1
    if zone.place < 0:
        zone.place, zone.returning = 0, False
    elif zone.place >= zone.count:
        zone.place, zone.returning = zone.count - 1 if zone.yoyo else 0, zone.yoyo
    if zone.count:
        point = zone.first + 2 * zone.place
        particle[X], particle[Y] = numbers[point], numbers[point + 1]
    if zone.total >= 0:
        emitter.zone_births += 1
        if emitter.zone_births == zone.total:
            emitter.zone_births = 0
            emitter.zone = emitter.zone + 1 if emitter.zone + 1 < len(zones) else 0


@compiled
def _random_point(shape: int, first: int, emitter: Struct, numbers: Array) -> tuple[float, float]:
    x, y, across = numbers[first], numbers[first + 1], numbers[first + 2]
    down = across if shape == CIRCLE else numbers[first + 3]
    one = draw(emitter)
    if shape == LINE:
        return x + one * (across - x), y + one * (down - y)
    two = draw(emitter)
    if shape == RECTANGLE:
        return x + one * across, y + two * down
    if shape == TRIANGLE:
        if one + two >= 1:
            one, two = 1 - one, 1 - two
        third_x, third_y = numbers[first + 4] - x, numbers[first + 5] - y
        return x + ((across - x) * one + third_x * two), y + ((down - y) * one + third_y * two)
    if shape == CIRCLE:
        reach = two + draw(emitter)
        reach = 2 - reach if reach > 1 else reach
    else:
        reach = math.sqrt(two) / 2
    return x + reach * math.cos(math.tau * one) * across, y + reach * math.sin(math.tau * one) * down


@compiled
def kills(zones: Array, numbers: Array, x: float, y: float) -> bool:
    for index in range(len(zones)):
        zone = zones[index]
        if _contains(zone.figure, zone.first, numbers, x, y) == zone.kills_inside:
            return True
    return False


@compiled
def _contains(shape: int, first: int, numbers: Array, x: float, y: float) -> bool:
    left, top, width = float(numbers[first]), float(numbers[first + 1]), float(numbers[first + 2])
    dx, dy = x - left, y - top
    if shape == CIRCLE:
        return width > 0 and dx * dx + dy * dy <= width * width
    height = float(numbers[first + 3])
    if shape == TRIANGLE:
        # How far the point lies along the sides from the first corner to the third (a) and second (b).
        ax, ay, bx, by = numbers[first + 4] - left, numbers[first + 5] - top, width - left, height - top
        aa, ab, bb = ax * ax + ay * ay, ax * bx + ay * by, bx * bx + by * by
        on_a, on_b = ax * dx + ay * dy, bx * dx + by * dy
        spread = aa * bb - ab * ab
        inverse = 1 / spread if spread else 0.0
        along_a, along_b = (bb * on_a - ab * on_b) * inverse, (aa * on_b - ab * on_a) * inverse
        return bool(along_a >= 0 and along_b >= 0 and along_a + along_b < 1)
    if width <= 0 or height <= 0:
        return False
    if shape == ELLIPSE:
        return (dx / width) * (dx / width) + (dy / height) * (dy / height) < 0.25
    return left <= x <= left + width and top <= y <= top + height
