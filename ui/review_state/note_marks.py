"""A note as the picture and the scrub bar show it."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from studio.references.history import Drawn, Note


class Mark(NamedTuple):
    note: Note
    side: int
    """The capture that it was made on."""
    first: int
    last: int
    """In the player's frames."""
    open: bool


def draw_strokes(painter: QPainter, strokes: tuple[Drawn, ...], picture: QRectF) -> None:
    """Outlined, so that they show on any colour."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for stroke in strokes:
        points = [
            picture.topLeft() + QPointF(x * picture.width(), y * picture.height()) for x, y in stroke.points
        ]
        for colour, width in ((QColor(0, 0, 0, 150), 5.5), (QColor(stroke.color), 3)):
            painter.setPen(
                QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
            )
            painter.drawPolyline([*points, points[-1] + QPointF(0.01, 0)])
