"""Random numbers, and each form's value at birth and over life."""

import math

import numpy as np

from studio.base import easing
from studio.particles.engine.layout import (
    BEZIER,
    CATMULL,
    COLOURS,
    CURVE,
    EASED,
    LIST,
    RANDOM_INT,
    RANGE,
    STEPPED,
    Array,
    Struct,
    compiled,
    inlined,
)

for _function in (easing.bounce_out, easing.elastic, easing.rising, easing.curve):
    compiled(_function)

_32_BITS = 0xFFFFFFFF


@compiled
def draw(emitter: Struct) -> float:
    """The next number of mulberry32, which stands in for `Math.random`."""
    bits = (int(emitter.random) + 0x6D2B79F5) & _32_BITS
    emitter.random = bits
    bits = ((bits ^ (bits >> 15)) * (bits | 1)) & _32_BITS
    bits ^= (bits + (bits ^ (bits >> 7)) * (bits | 61)) & _32_BITS
    return (bits ^ (bits >> 14)) / 2**32


@compiled
def at_birth(op: Struct, emitter: Struct, numbers: Array) -> float:
    value: float = op.start
    if op.form == LIST:
        value = numbers[op.first + int(draw(emitter) * op.count)]
    elif op.form == RANGE or (op.form == EASED and op.random):
        value = draw(emitter) * (op.end - op.start) + op.start
    elif op.form == RANDOM_INT:
        value = float(math.floor(draw(emitter) * (op.end - op.start + 1) + op.start))
    elif op.form == CURVE:
        value = math.nan  # Phaser leaves the whole list in the property until the first update.
    elif op.form == STEPPED:
        value, span = op.counter, op.end - op.start
        ahead = value - span / op.steps if op.returning else value + span / op.steps
        if not op.yoyo:
            ahead = op.start + np.fmod(np.fmod(ahead - op.start, span) + span, span)
        elif ahead <= op.start if op.returning else ahead >= op.end:
            turn = op.start if op.returning else op.end
            ahead = turn - (ahead - turn)
            op.returning = not op.returning
        op.counter = ahead
    op.latest = value
    return value


@compiled
def along_curve(op: Struct, numbers: Array, eased: float) -> float:
    """The value of a colour ramp, or of a curve of values."""
    if op.form == COLOURS:
        # An ease that overshoots spills one channel into the next, as it does in Phaser.
        colour = 0
        for channel in range(3):
            level = _straight(numbers, op.first + channel * op.count, op.count - 1, eased)
            colour |= (0 if math.isnan(level) else int(level)) << (16 - 8 * channel)
        return float(colour)
    return interpolated(op.interpolation, numbers, op.first, op.count - 1, eased)


@inlined
def interpolated(interpolation: int, numbers: Array, first: int, last: int, t: float) -> float:
    """Along the `numbers` from `first` to `first + last`."""
    if interpolation == BEZIER:
        return _bezier(numbers, first, last, t)
    if interpolation == CATMULL:
        return _catmull(numbers, first, last, t)
    return _straight(numbers, first, last, t)


@compiled
def _straight(numbers: Array, first: int, last: int, t: float) -> float:
    along = last * t
    if last == 0 and (t < 0 or t > 1):
        return math.nan
    if t > 1:
        here, there, part = last, last - 1, last - along
    else:
        here = 0 if t < 0 else int(along)
        there, part = here + (here < last), along - here
    return float((numbers[first + there] - numbers[first + here]) * part + numbers[first + here])


@compiled
def _bezier(numbers: Array, first: int, last: int, t: float) -> float:
    total, ways = 0.0, 1.0
    for index in range(last + 1):
        total += (
            math.pow(1 - t, float(last - index)) * math.pow(t, float(index)) * numbers[first + index] * ways
        )
        ways = ways * (last - index) / (index + 1)
    return total


@compiled
def _catmull(numbers: Array, first: int, last: int, t: float) -> float:
    closed = numbers[first] == numbers[first + last]
    along = last * (1 + t if closed and t < 0 else t)
    here = math.floor(along)
    part = along - here
    mirrored = not closed and (t < 0 or t > 1)
    if closed:
        if here < 0 or here > last:
            return math.nan
        before, there, after = (here - 1) % last, (here + 1) % last, (here + 2) % last
    elif mirrored:
        here, there, part = (0, 1, -along) if t < 0 else (last, last - 1, along - last)
        before, after = here, there
    else:
        before, there = here - (here > 0), here + (here < last)
        after = there + (there < last)
    start, end = numbers[first + here], numbers[first + there]
    slope, end_slope = (end - numbers[first + before]) / 2, (numbers[first + after] - start) / 2
    cubic, square = 2 * start - 2 * end + slope + end_slope, 3 * end - 3 * start - 2 * slope - end_slope
    value = cubic * (part * (part * part)) + square * (part * part) + slope * part + start
    return float(start - (value - start) if mirrored else value)
