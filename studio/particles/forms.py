"""Rewriting a value in another of its forms, and the path that one takes over a particle's life."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from studio.base.easing import ease
from studio.particles.engine.layout import INTERPOLATIONS, STRAIGHT
from studio.particles.engine.values import interpolated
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
    points = np.array(numbers_of(value), float)
    along = ease(value.get("ease", ""), life_fraction, value.get("easeParams", ()))
    name = value.get("interpolation", "") if form_of(value) is Form.CURVE else ""
    return float(interpolated(INTERPOLATIONS.get(name, STRAIGHT), points, 0, len(points) - 1, along))
