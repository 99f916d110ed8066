"""A track's value at a time."""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

from studio.base.easing import curve, resolve
from studio.project.clips.properties import ValueType
from studio.project.clips.tracks import FOREVER, HOLD, Bezier, Key, Shake, Track

_HALVINGS = 30


@lru_cache(maxsize=512)
def ease_of(ease: str | Bezier, overshoot: float | None = None) -> Callable[[float], float]:
    """From a share of the time to a share of the way."""
    if ease == HOLD:
        return math.floor
    if isinstance(ease, str):
        params = () if overshoot is None else (max(overshoot, 1) if ease == "Stepped" else overshoot,)
        return partial(curve, *resolve(ease, params))
    return partial(_bezier, *ease)


def _bezier(x1: float, y1: float, x2: float, y2: float, share: float) -> float:
    def along(first: float, second: float, t: float) -> float:
        return 3 * (1 - t) * t * ((1 - t) * first + t * second) + t**3

    low, high = 0.0, 1.0
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if along(x1, x2, middle) < share else (low, middle)
    return along(y1, y2, (low + high) / 2)


def bowed(start: complex, end: complex, bend: float, share: float) -> complex:
    """On a parabola, whose middle lies `bend` of the distance to the left of the straight way."""
    return start + (end - start) * complex(share, -4 * bend * share * (1 - share))


def _mixed(start: int, end: int, share: float) -> int:
    pairs = ((shift, start >> shift & 255, end >> shift & 255) for shift in (16, 8, 0))
    return sum(min(max(round(one + (other - one) * share), 0), 255) << shift for shift, one, other in pairs)


def wobble(shake: Shake, seed: int, ms: float) -> float:
    """From -1 to 1. Noise glides between values that depend on the seed alone."""
    turns = ms * shake.rate_hz / 1000
    if shake.wave == "sine":
        return math.sin(turns * math.tau)
    step, share = divmod(turns, 1)
    one, other = (_noise((seed + int(step) + each) % 2**32) for each in (0, 1))
    return one + (other - one) * share * share * (3 - 2 * share)


def _noise(number: int) -> float:
    """In 32-bit steps, which JavaScript can repeat exactly."""
    for factor in (0x85EBCA6B, 0xC2B2AE35):
        number = (number ^ number >> 16) * factor % 2**32
    return (number ^ number >> 16) / 2**31 - 1


class Curve:
    """`values` are those of `keys`, as `Run.filled` gives them."""

    __slots__ = ("keys", "kind", "times", "track", "values")

    def __init__(self, track: Track, keys: Sequence[Key], values: Sequence[Any], kind: ValueType) -> None:
        self.track, self.keys, self.values, self.kind = track, keys, values, kind
        self.times = [key.ms for key in keys]

    @property
    def cycles(self) -> bool:
        return bool(self.track.repeat or self.track.yoyo)

    def within_a_pass(self, since_ms: float) -> float:
        """The key time, that long after the first key."""
        first, length, track = self.times[0], self.times[-1] - self.times[0], self.track
        if since_ms <= 0 or not length:
            return first + since_ms
        passes, into = divmod(since_ms, length * (1 + track.yoyo))
        if track.repeat != FOREVER and passes > track.repeat:
            return first if track.yoyo else first + length
        return first + (2 * length - into if into > length else into)

    def at(self, ms: float, first: Any = None) -> Any:
        """`first` stands for a first key that has no value."""
        count, values = bisect_right(self.times, ms), self.values
        if count == len(values):
            return values[-1]
        start = values[max(count - 1, 0)]
        start = first if start is None else start
        if count == 0 or self.kind in ("flag", "words") or ms == self.times[count - 1]:
            return start
        key, since = self.keys[count], self.times[count - 1]
        share = ease_of(key.ease, key.overshoot)((ms - since) / (key.ms - since))
        if self.kind == "number":
            number, snap = start + (values[count] - start) * share, self.track.snap
            return round(number / snap, 0) * snap if snap else number
        if self.kind == "place":
            return bowed(start, values[count], key.bend, share)
        return _mixed(start, values[count], share)
