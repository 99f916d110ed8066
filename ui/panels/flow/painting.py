"""Drawing a routine's chart."""

from collections.abc import Container

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QPolygonF

from studio.project.flow.steps import (
    Arm,
    CallStep,
    ChooseStep,
    EachStep,
    EventsStep,
    PhaseStep,
    RepeatStep,
    StepPath,
)
from ui.panels.flow import words
from ui.panels.flow.chart import ICON, LINE, PAD, WRAPPED, Box, Gap, Line, RoutineChart
from ui.style import theme

_ARROW, _EDGE = "#6b7382", "#4b5260"
_LOOKS = {
    PhaseStep: (theme.PHASE, "#1a2130", "#5a6f9a"),
    EachStep: ("#2c4a45", "#172322", "#467a71"),
    RepeatStep: ("#2c4a45", "#172322", "#467a71"),
    ChooseStep: ("#493c5e", "", "#75629a"),
    Arm: ("#322b41", "#1c1a24", "#54476e"),
}
"""The colours of its head, of its inside and of its edge."""
_UNREACHED = 0.5
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


def paint_chart(
    painter: QPainter,
    chart: RoutineChart,
    seen: QRectF,
    lit: Container[StepPath],
    unreached: Container[StepPath],
) -> None:
    boxes = [each for each in chart.boxes.values() if each.whole.intersects(seen)]
    for box in boxes:
        _shape(painter, box, box.path in lit)
    for line in chart.lines:
        _line(painter, line)
    for box in boxes:
        painter.setOpacity(_UNREACHED if box.path in unreached else 1)
        _words(painter, box)
    painter.setOpacity(1)
    for gap in (each for each in chart.gaps if each.is_empty):
        painter.setPen(QPen(QColor(_ARROW), 1, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(_crisp(gap.rect), 4, 4)
        painter.setPen(QColor(theme.DIM_TEXT))
        painter.drawText(gap.rect, Qt.AlignmentFlag.AlignCenter, "+  Add a step")


def paint_selection(painter: QPainter, box: Box) -> None:
    painter.setPen(QPen(QColor(theme.TEXT), 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(_outline(box), 5, 5)


def paint_gap(painter: QPainter, gap: Gap, is_drop: bool) -> None:
    """A bar where a dragged step would go, or the button that adds one."""
    middle = gap.rect.center()
    painter.setPen(QPen(QColor(theme.ACCENT), 3 if is_drop else 1, c=Qt.PenCapStyle.RoundCap))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if gap.is_empty:
        painter.drawRoundedRect(_crisp(gap.rect), 4, 4)
    elif is_drop:
        painter.drawLine(QPointF(gap.rect.left(), middle.y()), QPointF(gap.rect.right(), middle.y()))
    else:
        painter.setBrush(QColor(theme.ACCENT))
        painter.drawEllipse(middle, 8, 8)
        painter.setPen(QPen(QColor(theme.GROUND), 2))
        for arm in (QPointF(4, 0), QPointF(0, 4)):
            painter.drawLine(middle - arm, middle + arm)


def _crisp(rect: QRectF) -> QRectF:
    return QRectF(rect.toRect()).adjusted(0.5, 0.5, -0.5, -0.5)


def _outline(box: Box) -> QRectF:
    return box.head if isinstance(box.step, ChooseStep) else box.whole


def _shape(painter: QPainter, box: Box, is_lit: bool) -> None:
    head, inside, edge = _LOOKS.get(type(box.step), (theme.CONTROL, "", _EDGE))
    radius = min(box.head.height() / 2, 13) if isinstance(box.step, ChooseStep) else 5
    painter.setPen(Qt.PenStyle.NoPen)
    if inside:
        painter.setBrush(QColor(inside))
        painter.drawRoundedRect(box.whole, radius, radius)
    is_leaf = box.whole == box.head
    painter.setBrush(QColor("#5e4c1c" if is_lit and is_leaf else "#382427" if box.fault else head))
    painter.drawRoundedRect(box.head, radius, radius)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(QColor(theme.ERROR if box.fault else theme.ACCENT if is_lit else edge), 1 + is_lit))
    painter.drawRoundedRect(_crisp(_outline(box)), radius, radius)


def _line(painter: QPainter, line: Line) -> None:
    painter.setPen(QPen(QColor(_ARROW), 1.2))
    painter.drawPolyline(line.points)
    if line.is_arrow:
        tip, way = line.points[-1], line.points[-1] - line.points[-2]
        way *= 6 / max(way.manhattanLength(), 1)
        side = QPointF(-way.y(), way.x()) * 0.55
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(_ARROW))
        painter.drawPolygon(QPolygonF([tip, tip - way + side, tip - way - side]))


def _words(painter: QPainter, box: Box) -> None:
    plain, head = painter.font(), box.head
    bold = QFont(plain)
    bold.setBold(True)
    theme.icon(words.kind(box.step).glyph).paint(painter, round(head.x()) + 7, round(head.y()) + PAD, 16, 16)
    row = QRectF(head.x() + ICON, head.y() + PAD, head.width() - ICON - PAD, LINE)
    if isinstance(box.step, CallStep | EventsStep):
        theme.icon("mdi6.chevron-right").paint(painter, round(head.right()) - 20, round(row.y()), 16, 16)
        row.adjust(0, 0, -16, 0)
    for text, font, colour in (
        (box.title, bold, theme.TEXT),
        (box.detail, plain, "#b4bccb"),
        (box.condition, plain, "#cdb4f5"),
    ):
        if text:
            painter.setFont(font)
            painter.setPen(QColor(colour))
            painter.drawText(
                row,
                _LEFT,
                painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(row.width())),
            )
            row.translate(0, LINE)
    painter.setFont(plain)
    painter.setPen(QColor(theme.ERROR))
    painter.drawText(QRectF(row.topLeft(), head.bottomRight() - QPointF(PAD, 0)), WRAPPED, box.fault)
