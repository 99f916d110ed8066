"""The figure of one of Phaser's five shapes, with a handle for each way of resizing it."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple, TypeAlias

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath, QPolygonF, QTransform

from studio.particles.shapes import SHAPE_FIELDS, Shape, measures
from studio.project.edits import Changes
from ui.stage.gizmos.figure import DIAGONALS, Figure, Grip, Handle, along_an_axis, shifted

Measures: TypeAlias = Mapping[str, float]
Reshape: TypeAlias = Callable[[QPointF, bool], Measures]
"""The measures that a drag changes, given it in the shape's own pixels."""

_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))


class _Point(NamedTuple):
    at: QPointF
    reshape: Reshape
    cursor: Qt.CursorShape


def shape_figure(
    label: str, colour: str, shape: Shape, to_stage: QTransform, write: Callable[[Measures], Changes]
) -> Figure:
    def grip(verb: str, reshape: Reshape, cursor: Qt.CursorShape) -> Grip:
        return Grip(
            f"{verb} {label}", lambda drag, shift: write(reshape(drag / to_stage.m11(), shift)), cursor
        )

    move = grip("Move", partial(_moved, shape, _corner_names(shape)), Qt.CursorShape.SizeAllCursor)
    handles = [Handle(to_stage.map(at), grip("Resize", *how)) for at, *how in _points(shape)]  # type: ignore[arg-type]
    return Figure(label, colour, move, to_stage.map(_outline(shape)), handles)


def _corner_names(shape: Shape) -> list[tuple[str, str]]:
    return [(x, "y" + x[1:]) for x in SHAPE_FIELDS[shape["shape"]] if x.startswith("x")]


def _box(shape: Shape) -> QRectF:
    x, y, *size = measures(shape)
    width, height = size if len(size) == 2 else (2 * size[0], 2 * size[0])
    box = QRectF(x, y, width, height)
    return box if shape["shape"] == "rectangle" else box.translated(-width / 2, -height / 2)


def _outline(shape: Shape) -> QPainterPath:
    path = QPainterPath()
    if shape["shape"] in ("circle", "ellipse"):
        path.addEllipse(_box(shape))
    elif shape["shape"] == "rectangle":
        path.addRect(_box(shape))
    else:
        path.addPolygon(QPolygonF([QPointF(shape[x], shape[y]) for x, y in _corner_names(shape)]))
        path.closeSubpath()
    return path


def _points(shape: Shape) -> Iterator[_Point]:
    if "x1" in shape:
        for x, y in _corner_names(shape):
            yield _Point(
                QPointF(shape[x], shape[y]), partial(_moved, shape, [(x, y)]), Qt.CursorShape.CrossCursor
            )
        return
    box = _box(shape)
    for across, down in (*_CORNERS, *_SIDES) if shape["shape"] == "rectangle" else _SIDES:
        at = box.center() + QPointF(across * box.width(), down * box.height()) / 2
        straight = Qt.CursorShape.SizeHorCursor if across else Qt.CursorShape.SizeVerCursor
        cursor = DIAGONALS[across != down] if across and down else straight
        yield _Point(at, partial(_resized, shape, across, down), cursor)


def _moved(shape: Shape, corners: list[tuple[str, str]], drag: QPointF, constrained: bool) -> Measures:
    drag = along_an_axis(drag, constrained)
    return {
        name: shifted(shape[name], by)
        for corner in corners
        for name, by in zip(corner, (drag.x(), drag.y()), strict=True)
    }


def _resized(shape: Shape, across: int, down: int, drag: QPointF, constrained: bool) -> Measures:
    """A rectangle keeps its far side still, and a round shape its centre. Shift keeps the proportions."""
    wider, taller = across * drag.x(), down * drag.y()
    if shape["shape"] == "circle":
        return {"radius": max(shifted(shape["radius"], wider + taller), 0)}
    width, height = shape["width"], shape["height"]
    if shape["shape"] == "ellipse":
        wider, taller = 2 * wider, 2 * taller
    if constrained and width and height:
        growth = max(wider / width, taller / height, key=math.fabs)
        wider, taller = growth * width, growth * height
    new = {"width": max(shifted(width, wider), 0), "height": max(shifted(height, taller), 0)}
    if shape["shape"] == "rectangle":
        for axis, side, direction in (("x", "width", across), ("y", "height", down)):
            if direction < 0:
                new[axis] = round(shape[axis] + shape[side] - new[side], 4)
    return new
