"""How far a recording runs ahead of the reference or behind it, all along the reference."""

import numpy as np

from studio.build_comparison.alignment import Alignment
from studio.build_comparison.expected import RATE

Point = tuple[float, float]
"""A time in the reference, and where the reference would begin if all kept pace from there."""

_STRETCH = 12
_AGREES = 0.6
_STRAIGHT = 0.02


def lag_curve(alignment: Alignment, told: list[Point]) -> list[Point]:
    """Through the phases that are `told`, and between them wherever the alignment follows real motion."""
    points = list(told)
    for first in range(0, len(alignment.reference), _STRETCH):
        samples = alignment.between(first, first + _STRETCH)
        if samples.stop - samples.start > 2 and (alignment.agreement(samples) or 0) >= _AGREES:
            middle = (samples.start + samples.stop) // 2
            time, lag = alignment.frames[middle] / RATE, float(np.median(alignment.lags[samples]))
            if all(
                abs(due - time) > 3 / RATE and (due < time) == (due + by < time + lag) for due, by in told
            ):
                points.append((float(time), lag))
    points.sort()
    kept = {*told, *_corners(points)}
    return [each for each in points if each in kept]


def _corners(points: list[Point]) -> list[Point]:
    """Ramer, Douglas and Peucker's few points that keep a line's shape."""
    if len(points) < 3:
        return points
    times, lags = np.array(points).T
    strays = abs(lags - np.interp(times, times[[0, -1]], lags[[0, -1]]))
    if strays[1:-1].max() < _STRAIGHT:
        return [points[0], points[-1]]
    worst = int(strays[1:-1].argmax()) + 1
    return _corners(points[: worst + 1]) + _corners(points[worst:])[1:]
