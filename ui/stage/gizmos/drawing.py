"""Figures as they lie in the viewport: how they look, and which part of one is under the pointer."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QPainter,
    QPainterPath,
    QPainterPathStroker,
    QPen,
    QPixmap,
    QTransform,
)
from PySide6.QtWidgets import QGraphicsView

from ui.stage.gizmos.figure import Figure, Grip
from ui.style.theme import GROUND

_HANDLE, _PIN, _REACH = 3.5, 7.0, 7.0
_FRAME_POINTS = 7
"""Those of a rectangle and a stalk."""
_SHADOW = QColor(0, 0, 0, 140)


class FiguresInView:
    def __init__(
        self, figures: Sequence[Figure], to_view: QTransform, room: QRectF, font: QFontMetricsF
    ) -> None:
        self.figures = figures
        self.labels: dict[Figure, QRectF] = {}
        self.area = QRectF()
        """All that it paints on."""
        self._to_view = to_view
        for figure in reversed(figures):
            box = to_view.map(figure.outline).boundingRect()
            if figure.pin is not None:
                box |= _around(to_view.map(figure.pin), _PIN + 4)
            if box.adjusted(-1, -1, 1, 1).intersects(room):
                self.area |= box.adjusted(-6, -6, 6, 6) & room
                if figure.label:
                    self.labels[figure] = label = self._place_label(figure, room, font)
                    self.area |= label & room

    def grip_at(self, point: QPointF) -> Grip | None:
        """The nearest pin or handle, or else a label, or else an outline."""
        front_first = self.figures[::-1]
        spots = [(figure.pin, figure.move) for figure in front_first if figure.pin is not None]
        spots += [(handle.at, handle.grip) for figure in front_first for handle in figure.handles]
        near = [(QLineF(self._to_view.map(at), point).length(), grip) for at, grip in spots]
        distance, grip = min(near, key=lambda pair: pair[0], default=(0, None))
        if grip and distance <= _REACH + 2:
            return grip
        stroker = QPainterPathStroker()
        stroker.setWidth(1.5 * _REACH)
        taken = [figure for figure, label in self.labels.items() if label.contains(point)] or [
            figure
            for figure in front_first
            if not figure.frame and stroker.createStroke(self._to_view.map(figure.outline)).contains(point)
        ]
        return taken[0].move if taken else None

    def paint(self, painter: QPainter) -> None:
        for figure in self.figures:
            outline, colour = self._to_view.map(figure.outline), QColor(figure.colour)
            painter.setRenderHint(
                QPainter.RenderHint.Antialiasing, not (figure.frame and _is_upright(outline))
            )
            painter.strokePath(outline, QPen(_SHADOW, 3))
            painter.strokePath(outline, QPen(colour, 1 if figure.frame else 1.5))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(GROUND))
            painter.setBrush(colour)
            for handle in figure.handles:
                box = _around(QPointF(self._to_view.map(handle.at).toPoint()), _HANDLE + handle.round)
                (painter.drawEllipse if handle.round else painter.drawRect)(box)
            if figure.pin is not None:
                _paint_pin(painter, self._to_view.map(figure.pin), colour)
        for figure, label in self.labels.items():
            paint_label(painter, label, figure.label, figure.colour)

    def _place_label(self, figure: Figure, room: QRectF, font: QFontMetricsF) -> QRectF:
        """Beside the pin or over the outline, kept in sight and clear of the other labels."""
        label = QRectF(QPointF(), label_size(figure.label, font))
        if figure.pin is not None and not (figure.frame and figure.handles):
            label.moveBottomLeft(self._to_view.map(figure.pin) + QPointF(_PIN + 3, -_PIN))
        else:
            corners = [self._to_view.map(handle.at) for handle in figure.handles if not handle.round]
            top = min(corners, key=lambda at: (round(at.y()), at.x()))
            label.moveBottomLeft(top + QPointF(_PIN, -5))
        label.moveLeft(round(min(max(label.left(), room.left()), room.right() - label.width())))
        label.moveTop(round(min(max(label.top(), room.top()), room.bottom() - label.height())))
        step = (label.height() + 2) * (1 if label.center().y() < room.center().y() else -1)
        while any(label.intersects(other) for other in self.labels.values()):
            label.translate(0, step)
        return label


def blank_sheet(view: QGraphicsView) -> QPixmap:
    """A clear pixmap with one pixel for each of the viewport's own."""
    pixmap = QPixmap(view.viewport().size() * view.devicePixelRatioF())
    pixmap.setDevicePixelRatio(view.devicePixelRatioF())
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


def label_size(text: str, font: QFontMetricsF) -> QSizeF:
    return QSizeF(round(font.horizontalAdvance(text)) + 10, round(font.height()) + 3)


def paint_label(painter: QPainter, box: QRectF, text: str, colour: str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(18, 20, 24, 220))
    painter.drawRoundedRect(box, 3, 3)
    painter.setPen(QColor(colour))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def _is_upright(outline: QPainterPath) -> bool:
    """Such an outline is sharper without smoothing."""
    if not 1 < outline.elementCount() <= _FRAME_POINTS:
        return False
    return bool(outline.elementAt(0).y == outline.elementAt(1).y)


def _around(point: QPointF, radius: float) -> QRectF:
    return QRectF(point.x() - radius, point.y() - radius, 2 * radius, 2 * radius)


def _paint_pin(painter: QPainter, at: QPointF, colour: QColor) -> None:
    painter.setBrush(QColor(18, 20, 24, 200))
    for pen in (QPen(_SHADOW, 4), QPen(colour, 1.5)):
        painter.setPen(pen)
        painter.drawEllipse(at, _PIN, _PIN)
    for arm in (QPointF(_PIN + 4, 0), QPointF(0, _PIN + 4)):
        painter.drawLine(at - arm, at + arm)
