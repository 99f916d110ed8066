"""A gizmo as plain data: an outline on the stage, and what dragging its parts changes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainterPath

from studio.project.edits import Changes

Pull: TypeAlias = Callable[[QPointF, bool], Changes]
"""The changes for a drag so far, in the stage's pixels, and whether Shift is held."""

DIAGONALS = (Qt.CursorShape.SizeFDiagCursor, Qt.CursorShape.SizeBDiagCursor)


class Grip(NamedTuple):
    text: str
    """The undo step's name."""
    pull: Pull
    cursor: Qt.CursorShape = Qt.CursorShape.SizeAllCursor


class Handle(NamedTuple):
    at: QPointF
    grip: Grip
    round: bool = False
    """For one that turns or bends."""


@dataclass(eq=False)
class Figure:
    """`move` is taken by its label, its `pin`, or its outline unless that is a layer's `frame`."""

    label: str
    colour: str
    move: Grip
    outline: QPainterPath = field(default_factory=QPainterPath)
    handles: list[Handle] = field(default_factory=list)
    pin: QPointF | None = None
    frame: bool = False


def along_an_axis(drag: QPointF, constrained: bool) -> QPointF:
    if not constrained:
        return drag
    return QPointF(drag.x(), 0) if abs(drag.x()) >= abs(drag.y()) else QPointF(0, drag.y())


def shifted(value: float, by: float) -> float:
    """By whole pixels, so that exported configs stay tidy, and an `int` stays one."""
    return round(value + round(by), 4)
