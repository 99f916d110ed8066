"""Pixi's values over a particle's life, as the evenly spaced points that Phaser takes."""

from typing import Any

import numpy as np

from studio.particles.forms import tidy

_INTERVALS = 40


def sampled(curve: dict[str, Any], life_ease: Any, channel: int | None = None) -> list[float]:
    """Two points if it is straight. `channel` picks red, green or blue from a curve of colours."""
    points = curve.get("list") or [{"time": 0, "value": curve["start"]}, {"time": 1, "value": curve["end"]}]
    times = [float(point["time"]) for point in points]
    values = [
        float(point["value"] if channel is None else colour(point["value"]) >> (16 - 8 * channel) & 255)
        for point in points
    ]
    ages = [_eased(curve.get("ease"), _eased(life_ease, at / _INTERVALS)) for at in range(_INTERVALS + 1)]
    # Pixi does not step a curve whose second point is its end.
    if curve.get("isStepped") and len(times) > 1 and times[1] < 1:
        return [values[max(int(np.searchsorted(times, age)) - 1, 0)] for age in ages]
    found = np.interp(ages, times, values)
    straight = np.allclose(found, np.linspace(found[0], found[-1], len(found)))
    return [float(each) for each in (found[[0, -1]] if straight else found)]


def colours(curve: dict[str, Any], life_ease: Any) -> list[int]:
    channels = [sampled(curve, life_ease, channel) for channel in range(3)]
    ages = np.linspace(0, 1, max(map(len, channels)))
    levels = (np.interp(ages, np.linspace(0, 1, len(each)), each).round() for each in channels)
    return [int(red) << 16 | int(green) << 8 | int(blue) for red, green, blue in zip(*levels, strict=True)]


def colour(text: str) -> int:
    return int(text.removeprefix("#"), 16) & 0xFFFFFF


def mean(points: list[float]) -> float:
    return (sum(points) - (points[0] + points[-1]) / 2) / (len(points) - 1)


def over_life(points: list[float]) -> Any:
    points = [tidy(round(point, 4)) for point in points]
    if len(set(points)) == 1:
        return points[0]
    return {"start": points[0], "end": points[1]} if len(points) == 2 else {"values": points}


def between(one: float, other: float) -> Any:
    return tidy(one) if one == other else {"min": tidy(min(one, other)), "max": tidy(max(one, other))}


def _eased(segments: Any, age: float) -> float:
    """Pixi's ease is a row of quadratic Bézier curves."""
    if not isinstance(segments, list) or not segments:
        return age
    index = min(int(len(segments) * age), len(segments) - 1)
    part, along = segments[index], age * len(segments) - index
    rise = 2 * (1 - along) * (part["cp"] - part["s"]) + along * (part["e"] - part["s"])
    return float(part["s"] + along * rise)
