"""Easing curves, with Phaser's names and quirks.

The particle simulation compiles `curve` and the functions above it, so those use only numbers and `math`.
Their order of operations matters: a colour ramp truncates, which can make the last bit visible.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

_FAMILIES = ("Quad", "Cubic", "Quart", "Quint", "Sine", "Expo", "Circ", "Elastic", "Back", "Bounce")
_DIRECTIONS = ("easeIn", "easeOut", "easeInOut")
QUAD, CUBIC, QUART, QUINT, SINE, EXPO, CIRC, ELASTIC, BACK, BOUNCE, LINEAR, STEPPED = range(12)
IN, OUT, IN_OUT = range(3)

_CODES = {
    "Linear": (LINEAR, OUT),
    **{
        f"{family}.{direction}": (family_code, direction_code)
        for family_code, family in enumerate(_FAMILIES)
        for direction_code, direction in enumerate(_DIRECTIONS)
    },
    "Stepped": (STEPPED, OUT),
}
EASE_NAMES = tuple(_CODES)

_SPELLINGS = {
    **{name: name for name in EASE_NAMES},
    **{family: f"{family}.easeOut" for family in _FAMILIES},
    "Power0": "Linear",
    **{f"Power{power}": f"{family}.easeOut" for power, family in enumerate(_FAMILIES[:4], 1)},
}
_SHORT_DIRECTIONS = dict(zip(("in", "out", "inout"), _DIRECTIONS, strict=True))
# Overshoot; amplitude and period; number of steps.
_DEFAULT_PARAMS = {BACK: (1.70158, 0.0), ELASTIC: (1.0, 0.1), STEPPED: (1.0, 0.0)}


def bounce_out(t: float) -> float:
    if t < 1 / 2.75:
        centre, floor = 0.0, 0.0
    elif t < 2 / 2.75:
        centre, floor = 1.5 / 2.75, 0.75
    elif t < 2.5 / 2.75:
        centre, floor = 2.25 / 2.75, 0.9375
    else:
        centre, floor = 2.625 / 2.75, 0.984375
    return 7.5625 * (t - centre) * (t - centre) + floor


def elastic(direction: int, t: float, amplitude: float, period: float) -> float:
    amplitude = max(amplitude, 1.0)
    phase = period * math.asin(1 / amplitude) / math.tau
    from_peak = t - 1 if direction == IN else t if direction == OUT else 2 * t - 1
    swing = amplitude * math.pow(2, -10 * abs(from_peak)) * math.sin((from_peak - phase) * math.tau / period)
    if direction == IN_OUT:
        swing /= 2
    return -swing if from_peak < 0 else swing + 1


def rising(family: int, t: float, overshoot: float) -> float:
    """The In curve of a family whose other curves mirror it."""
    if family == EXPO:
        return math.pow(2.0, 10 * (t - 1))
    if family == CIRC:
        return 1 - math.sqrt(max(0.0, 1 - t * t))
    if family == BACK:
        return t * t * ((overshoot + 1) * t - overshoot)
    if family == BOUNCE:
        return 1 - bounce_out(1 - t)
    power = t * t
    for _ in range(family - QUAD):
        power *= t
    return power


def curve(family: int, direction: int, first: float, second: float, t: float) -> float:
    """The ease that `resolve` describes, at `t` from 0 to 1."""
    if family == LINEAR:
        return t
    if (t <= 0 or t >= 1) and (family in (SINE, ELASTIC, STEPPED)):
        return 0.0 if t <= 0 else 1.0
    if family == STEPPED:
        return (int(first * t) + 1) * (1 / first)
    if family == ELASTIC:
        return elastic(direction, t, first, second)
    if family == SINE:
        if direction == IN_OUT:
            return (1 - math.cos(math.pi * t)) / 2
        return 1 - math.cos(t * math.pi / 2) if direction == IN else math.sin(t * math.pi / 2)
    if direction == IN:
        # Phaser lowers Expo In by 0.001, so it starts just under 0 and ends short of 1.
        return rising(family, t, first) - (0.001 if family == EXPO else 0.0)
    if direction == IN_OUT and t < 0.5:
        return rising(family, 2 * t, first * 1.525) / 2
    if family in (QUAD, BOUNCE):
        part = t if direction == OUT else 2 * t - 1
        risen = part * (2 - part) if family == QUAD else bounce_out(part)
        return risen if direction == OUT else (risen + 1) / 2
    if direction == OUT:
        return 1 - rising(family, 1 - t, first)
    return 1 - rising(family, 2 - 2 * t, first * 1.525) / 2


@lru_cache(maxsize=256)
def canonical_name(name: str) -> str | None:
    """The entry of `EASE_NAMES` that Phaser reads `name` as, or None if it does not know the name."""
    family, dot, direction = name.partition(".")
    spelled = family[:1].upper() + family[1:] + dot + _SHORT_DIRECTIONS.get(direction.lower(), direction)
    return _SPELLINGS.get(spelled)


def resolve(name: str, params: Sequence[float] = ()) -> tuple[int, int, float, float]:
    """The leading arguments of `curve`. An unknown name is linear, as in Phaser."""
    family, direction = _CODES[canonical_name(name) or "Linear"]
    first, second = (*params, *_DEFAULT_PARAMS.get(family, (0.0, 0.0))[len(params) :])[:2]
    return family, direction, first, second


def ease(name: str, t: float, params: Sequence[float] = ()) -> float:
    return curve(*resolve(name, params), t)
