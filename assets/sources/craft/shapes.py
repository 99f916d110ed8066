"""Outlines, and ways to combine them. Nothing here changes a shape that it is given."""

import math
import re
from collections.abc import Iterable
from functools import reduce
from typing import TypeAlias

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainterPath, QPainterPathStroker, QTransform

Shape: TypeAlias = QPainterPath

# Qt flattens curves to about a unit when it strokes or combines them, so both are done enlarged.
_FINE = 16


def path(commands: str) -> Shape:
    """A shape from SVG's absolute M, L, Q, C and Z commands."""
    shape = Shape()
    shape.setFillRule(Qt.FillRule.WindingFill)
    for command, numbers in re.findall(r"([MLQCZ])([^MLQCZ]*)", commands):
        values = [float(number) for number in numbers.split()]
        points = [QPointF(x, y) for x, y in zip(values[::2], values[1::2], strict=True)]
        match command:
            case "M":
                shape.moveTo(points[0])
            case "L":
                for point in points:
                    shape.lineTo(point)
            case "Q":
                shape.quadTo(points[0], points[1])
            case "C":
                shape.cubicTo(points[0], points[1], points[2])
            case "Z":
                shape.closeSubpath()
    return shape


def polygon(points: Iterable[tuple[float, float]]) -> Shape:
    shape = Shape()
    shape.addPolygon([QPointF(x, y) for x, y in points])
    shape.closeSubpath()
    return shape


def box(width: float, height: float, radius: float = 0, x: float = 0, y: float = 0) -> Shape:
    """A rounded rectangle centred on (x, y)."""
    shape = Shape()
    shape.addRoundedRect(x - width / 2, y - height / 2, width, height, radius, radius)
    return shape


def disc(radius: float, x: float = 0, y: float = 0) -> Shape:
    shape = Shape()
    shape.addEllipse(QPointF(x, y), radius, radius)
    return shape


def star(points: int, outer: float, inner: float) -> Shape:
    corners = [(math.pi * i / points, inner if i % 2 else outer) for i in range(2 * points)]
    return polygon((radius * math.sin(angle), -radius * math.cos(angle)) for angle, radius in corners)


def placed(shape: Shape, x: float = 0, y: float = 0, scale: float = 1, degrees: float = 0) -> Shape:
    return QTransform().translate(x, y).rotate(degrees).scale(scale, scale).map(shape)


def stretched(shape: Shape, across: float, down: float = 1) -> Shape:
    return QTransform.fromScale(across, down).map(shape)


def union(*shapes: Shape) -> Shape:
    return placed(reduce(Shape.united, (placed(shape, scale=_FINE) for shape in shapes)), scale=1 / _FINE)


def cut(shape: Shape, hole: Shape) -> Shape:
    return placed(placed(shape, scale=_FINE).subtracted(placed(hole, scale=_FINE)), scale=1 / _FINE)


def clipped(shape: Shape, window: Shape) -> Shape:
    return placed(placed(shape, scale=_FINE).intersected(placed(window, scale=_FINE)), scale=1 / _FINE)


def mirrored(shape: Shape) -> Shape:
    """The shape together with its reflection in x = 0. They overlap by a hair, which hides the join."""
    half = placed(shape, -0.03)
    return union(half, stretched(half, -1))


def around(shape: Shape, copies: int) -> Shape:
    """Copies of the shape, evenly turned about the origin."""
    return union(*(placed(shape, degrees=360 * i / copies) for i in range(copies)))


def spaced_along(shape: Shape, count: int) -> list[tuple[float, float]]:
    """Evenly spaced points on a closed outline."""
    points = (shape.pointAtPercent(step / count) for step in range(count))
    return [(point.x(), point.y()) for point in points]


def stroke(shape: Shape, width: float, sharp: bool = False) -> Shape:
    pen = QPainterPathStroker()
    pen.setWidth(width * _FINE)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap if sharp else Qt.PenCapStyle.RoundCap)
    pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin if sharp else Qt.PenJoinStyle.RoundJoin)
    return placed(pen.createStroke(placed(shape, scale=_FINE)), scale=1 / _FINE)
