"""Rewriting a value in another of its forms, and the path that one takes over a particle's life."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from studio.base.easing import ease
from studio.particles.keys import Form, Key, form_of, numbers_of


def tidy(number: float) -> float:
    rounded = round(number, 6)
    return int(rounded) if rounded == int(rounded) else rounded


def with_numbers(value: Any, numbers: Sequence[float]) -> Any:
    """The same form and options around other numbers: the inverse of `numbers_of`."""
    first, last = numbers[0], numbers[-1]
    match form_of(value):
        case Form.FIXED:
            return first
        case Form.LIST:
            return list(numbers)
        case Form.RANGE:
            return value | {"min": first, "max": last}
        case Form.RANDOM_INT:
            return value | {"random": [first, last]}
        case Form.CURVE:
            return value | {"values": list(numbers)}
    return value | {"start": first, "end": last}


def in_form(value: Any, form: Form, key: Key) -> Any:
    """A range keeps its ends or becomes its middle; a change over life keeps its ease or its start."""
    was, numbers = form_of(value), numbers_of(value)
    if was is form:
        return value
    low, high = min(numbers), max(numbers)
    changes = was in (Form.EASED, Form.CURVE)
    first, last = (low, high) if was is Form.LIST else (numbers[0], numbers[-1])
    easing = {name: value[name] for name in ("ease", "easeParams") if changes and name in value}
    match form:
        case Form.FIXED:
            return first if changes or (was is Form.LIST and len(numbers) == 1) else tidy((low + high) / 2)
        case Form.LIST:
            return list(dict.fromkeys(numbers))
        case Form.EASED:
            return {"start": first, "end": last, **easing}
        case Form.CURVE:
            values = numbers if 2 < len(numbers) <= 16 else [first, tidy((first + last) / 2), last]
            return {"values": values, **easing}
        case Form.STEPPED:
            if low == high:  # Phaser turns steps between equal ends into NaN.
                low, high = (low, high + 1) if high + 1 <= key.high else (low - 1, high)
            return {"start": low, "end": high, "steps": 8}
    return {"min": low, "max": high}


def over_life(value: Mapping[str, Any], life_fraction: float) -> float:
    """An eased or curved value, for drawing it without loading the compiled simulation."""
    points = numbers_of(value)
    last = len(points) - 1
    along = ease(value.get("ease", ""), life_fraction, value.get("easeParams", ()))
    interpolation = value.get("interpolation") if form_of(value) is Form.CURVE else None
    if interpolation == "bezier":
        return sum(
            math.comb(last, i) * (1 - along) ** (last - i) * along**i * p for i, p in enumerate(points)
        )
    if interpolation in ("catmull", "catmullrom"):
        return _catmull(points, along * last)
    index = min(max(math.floor(along * last), 0), last - 1)
    return points[index] + (points[index + 1] - points[index]) * (along * last - index)


def _catmull(points: Sequence[float], place: float) -> float:
    last, index = len(points) - 1, math.floor(place)
    if points[0] == points[-1]:
        return _spline([points[(index + step) % last] for step in (-1, 0, 1, 2)], place - index)
    if not 0 <= place <= last:
        end, inner, beyond = (
            (points[0], points[1], -place) if place < 0 else (points[-1], points[-2], place - last)
        )
        return 2 * end - _spline([end, end, inner, inner], beyond)
    return _spline([points[min(max(index + step, 0), last)] for step in (-1, 0, 1, 2)], place - index)


def _spline(controls: Sequence[float], t: float) -> float:
    before, start, end, after = controls
    leaving, arriving, rise = (end - before) / 2, (after - start) / 2, end - start
    return start + t * (
        leaving + t * (3 * rise - 2 * leaving - arriving + t * (leaving + arriving - 2 * rise))
    )
