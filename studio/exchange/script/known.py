"""The operators, constants and pure functions of JavaScript and Phaser that a config may be written with.

Names are without a leading `Phaser.`, since games also import its parts. Wrong arguments raise.
"""

import math
import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from studio.exchange.script.values import as_text
from studio.particles.expect import MAX_LIST_LENGTH
from studio.particles.keys import BLEND_MODES
from studio.particles.shapes import SHAPE_FIELDS

_EASE_FAMILIES = {
    **{"Quadratic": "Quad", "Quartic": "Quart", "Quintic": "Quint", "Circular": "Circ"},
    **{name: name for name in ("Cubic", "Sine", "Expo", "Elastic", "Back", "Bounce")},
}
CONSTANTS: dict[str, Any] = {
    **{"Math.PI": math.pi, "Math.E": math.e, "Math.SQRT2": math.sqrt(2), "Math.SQRT1_2": math.sqrt(0.5)},
    **{"Math.PI2": math.tau, "Math.DEG_TO_RAD": math.pi / 180, "Math.RAD_TO_DEG": 180 / math.pi},
    **{"Infinity": math.inf, "NaN": math.nan, "TintModes.MULTIPLY": 0, "TintModes.FILL": 1},
    **{f"BlendModes.{name}": name for name in BLEND_MODES},
    **{f"Math.Easing.{name}": name for name in ("Linear", "Stepped")},
    **{
        f"Math.Easing.{spelled}.{direction}": f"{family}.ease{direction}"
        for spelled, family in _EASE_FAMILIES.items()
        for direction in ("In", "Out", "InOut")
    },
}


def _number(value: Any) -> float:
    if not isinstance(value, int | float):
        raise TypeError("not a number")
    return float(value)


def _numeric(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *values: function(*map(_number, values))


def _int32(value: float) -> int:
    return (int(value) + 2**31) % 2**32 - 2**31


def _bitwise(function: Callable[[int, int], int]) -> Callable[..., Any]:
    return _numeric(lambda left, right: _int32(function(_int32(left), _int32(right))))


def _add(left: Any, right: Any) -> Any:
    if isinstance(left, str) or isinstance(right, str):
        return as_text(left) + as_text(right)
    return _number(left) + _number(right)


def _same(left: Any, right: Any) -> bool:
    return (
        left == right if isinstance(left, str) and isinstance(right, str) else _number(left) == _number(right)
    )


def truthy(value: Any) -> bool:
    return isinstance(value, list | dict) or (bool(value) and value == value)


UNARY: dict[str, Callable[..., Any]] = {
    "-": _numeric(operator.neg),
    "+": _number,
    "!": lambda v: not truthy(v),
}
BINARY: dict[str, Callable[..., Any]] = {
    "+": _add,
    **{"-": _numeric(operator.sub), "*": _numeric(operator.mul), "/": _numeric(operator.truediv)},
    **{"%": _numeric(math.fmod), "**": _numeric(math.pow)},
    **{"<": _numeric(operator.lt), "<=": _numeric(operator.le)},
    **{">": _numeric(operator.gt), ">=": _numeric(operator.ge)},
    **dict.fromkeys(("==", "==="), _same),
    **dict.fromkeys(("!=", "!=="), lambda left, right: not _same(left, right)),
    **{"|": _bitwise(operator.or_), "&": _bitwise(operator.and_)},
    "<<": _bitwise(lambda value, places: value << (places & 31)),
    ">>": _bitwise(lambda value, places: value >> (places & 31)),
}


def _number_array(start: int, end: int, prefix: str = "", suffix: str = "") -> list[Any]:
    if abs(end - start) >= MAX_LIST_LENGTH:
        raise ValueError(f"the limit is {MAX_LIST_LENGTH:,} entries")
    step = 1 if start <= end else -1
    numbers = range(start, end + step, step)
    return [
        as_text(prefix or "") + str(n) + as_text(suffix or "") if prefix or suffix else n for n in numbers
    ]


def _colour(red: int, green: int, blue: int) -> int:
    return _int32(red) << 16 | _int32(green) << 8 | _int32(blue)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{
        f"Math.{name}": _numeric(getattr(math, name))
        for name in ("floor", "ceil", "trunc", "sqrt", "pow", "sin", "cos", "tan", "atan2", "hypot")
    },
    "Math.abs": _numeric(abs),
    "Math.min": _numeric(lambda *values: min(values)),
    "Math.max": _numeric(lambda *values: max(values)),
    "Math.round": _numeric(lambda value: math.floor(value + 0.5)),
    "Math.DegToRad": _numeric(math.radians),
    "Math.RadToDeg": _numeric(math.degrees),
    "Math.Clamp": _numeric(lambda value, low, high: max(low, min(high, value))),
    "Display.Color.GetColor": _numeric(_colour),
    "Utils.Array.NumberArray": _number_array,
    "Number": _number,
    "Object.freeze": lambda value: value,
}


def _frame_names(texture: Any, spec: dict[str, Any]) -> list[dict[str, Any]]:
    numbers = spec.get("frames") or _number_array(spec.get("start", 0), spec.get("end", 0))
    prefix, suffix = as_text(spec.get("prefix", "")), as_text(spec.get("suffix", ""))
    width = spec.get("zeroPad", 0)
    if width + len(prefix) + len(suffix) > 256:
        raise ValueError("its names are too long")
    return [{"key": texture, "frame": prefix + as_text(n).rjust(width, "0") + suffix} for n in numbers]


def _frame_numbers(texture: Any, spec: dict[str, Any]) -> list[dict[str, Any]]:
    if not spec.get("frames") and spec.get("end", -1) == -1:
        raise ValueError("without an end, its frames depend on the texture")
    numbers = spec.get("frames") or _number_array(spec.get("start", 0), spec["end"])
    first = [spec["first"]] if spec.get("first") else []
    return [{"key": texture, "frame": number} for number in (*first, *numbers)]


def _shape(shape: str, *measures: Any) -> dict[str, Any]:
    return {"shape": shape} | dict(zip(SHAPE_FIELDS[shape], (*measures, *[0] * 6), strict=False))


def _edge_zone(*given: Any) -> dict[str, Any]:
    fields = ("source", "quantity", "stepRate", "yoyo", "seamless", "total")
    return {"type": "edge"} | dict(zip(fields, given, strict=False))


# Known by their last word alone, whatever they are reached through.
FRAME_LISTS: dict[str, Callable[..., Any]] = {
    "generateFrameNames": _frame_names,
    "generateFrameNumbers": _frame_numbers,
}
CONSTRUCTORS: dict[str, Callable[..., Any]] = {
    **{shape.capitalize(): partial(_shape, shape) for shape in SHAPE_FIELDS},
    "Vector2": lambda x=0, y=None: {"x": x, "y": x if y is None else y},
    "RandomZone": lambda source: {"type": "random", "source": source},
    "EdgeZone": _edge_zone,
    "DeathZone": lambda source, on_enter: {"type": "onEnter" if on_enter else "onLeave", "source": source},
}
