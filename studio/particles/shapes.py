"""The shapes of zones, and the points that an edge zone places along one."""

import math
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, TypeAlias

Shape: TypeAlias = Mapping[str, Any]
Point: TypeAlias = tuple[float, float]

SHAPE_FIELDS = {
    "rectangle": ("x", "y", "width", "height"),
    "circle": ("x", "y", "radius"),
    "ellipse": ("x", "y", "width", "height"),
    "line": ("x1", "y1", "x2", "y2"),
    "triangle": ("x1", "y1", "x2", "y2", "x3", "y3"),
}


def measures(shape: Shape) -> list[float]:
    return [shape[field] for field in SHAPE_FIELDS[shape["shape"]]]


def _path(shape: Shape) -> list[Point]:
    """The corners of a straight-sided shape, in the order that its edge is walked."""
    if shape["shape"] == "rectangle":
        x, y, width, height = measures(shape)
        return [(x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)]
    numbers = measures(shape)
    corners = list(zip(numbers[::2], numbers[1::2], strict=True))
    return corners if shape["shape"] == "line" else [*corners, corners[0]]


def _sides(shape: Shape) -> list[tuple[Point, Point, float]]:
    return [(a, b, math.sqrt((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2)) for a, b in pairwise(_path(shape))]


def _radii(shape: Shape) -> Point:
    if shape["shape"] == "circle":
        return shape["radius"], shape["radius"]
    return shape["width"] / 2, shape["height"] / 2


def edge_length(shape: Shape) -> float:
    if shape["shape"] == "rectangle":
        return float(2 * (shape["width"] + shape["height"]))
    if shape["shape"] not in ("circle", "ellipse"):
        return sum(length for _, _, length in _sides(shape))
    across, down = _radii(shape)
    # Ramanujan's second approximation, which is exact for a circle.
    flatness = 3 * ((across - down) / (across + down)) ** 2 if across + down else 0
    return math.pi * (across + down) * (1 + flatness / (10 + math.sqrt(4 - flatness)))


def edge_divisions(zone: Mapping[str, Any]) -> float:
    """How many parts an edge zone cuts its shape into; a `stepRate` leaves the last one short."""
    quantity, step_px = zone.get("quantity", 1), zone.get("stepRate", 0)
    return float(edge_length(zone["source"]) / step_px if step_px and not quantity else quantity)


def edge_points(zone: Mapping[str, Any]) -> list[Point]:
    shape, divisions = zone["source"], edge_divisions(zone)
    fractions = [index / divisions for index in range(math.ceil(divisions))]
    if shape["shape"] in ("circle", "ellipse"):
        across, down = _radii(shape)
        turns = [math.tau * fraction for fraction in fractions]
        points = [(shape["x"] + across * math.cos(t), shape["y"] + down * math.sin(t)) for t in turns]
    else:
        sides, length = _sides(shape), edge_length(shape)
        points = [_along(sides, length * fraction) for fraction in fractions]
    # A lone point counts as its own repeat, so Phaser's default quantity of 1 leaves none.
    return points[:-1] if zone.get("seamless", True) and points[0] == points[-1] else points


def _along(sides: list[tuple[Point, Point, float]], distance: float) -> Point:
    for (x1, y1), (x2, y2), length in sides:
        if distance < length:
            return x1 + (x2 - x1) * distance / length, y1 + (y2 - y1) * distance / length
        distance -= length
    return sides[-1][1]
