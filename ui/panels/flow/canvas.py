"""The open routine's flowchart: selecting, dragging, and the light of the playhead."""

from html import escape

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFontMetricsF,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame

from studio.project.flow.steps import Arm, StepPath
from ui.panels.flow.chart import Gap, RoutineChart
from ui.panels.flow.painting import paint_chart, paint_gap, paint_selection
from ui.panels.flow.step_actions import StepActions
from ui.style import theme
from ui.workbench import Workbench

_EDGE = 24
"""A drag this near the top or the bottom scrolls."""


class FlowCanvas(QAbstractScrollArea):
    add_wanted = Signal(object, QPoint)
    """At this gap, with the menu at this point of the screen."""
    menu_wanted = Signal(QPoint)

    def __init__(self, bench: Workbench, does: StepActions) -> None:
        super().__init__(accessibleName="Flowchart", frameShape=QFrame.Shape.NoFrame)
        self._bench, self._editing, self._does = bench, bench.flow_editing, does
        self.lit: set[StepPath] = set()
        self.unreached: set[StepPath] = set()
        self.faults: dict[StepPath, str] = {}
        self._shown: tuple[StepPath, StepPath | None] | None = None
        self._pressed: QPointF | None = None
        self._dragging = False
        self._gap: Gap | None = None
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(20)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport().setMouseTracking(True)
        self.lay_out()

    def lay_out(self) -> None:
        editing, room = self._editing, self.viewport().size()
        project, type_ = self._bench.document.project, QFontMetricsF(self.font())
        self.chart = chart = RoutineChart(project, editing.routine, self.faults, room.width(), type_)
        self._gap = self._gap if self._gap in chart.gaps else None
        for bar, whole, seen in (
            (self.verticalScrollBar(), chart.height, room.height()),
            (self.horizontalScrollBar(), chart.width, room.width()),
        ):
            bar.setRange(0, max(round(whole - seen), 0))
            bar.setPageStep(seen)
        box = chart.boxes.get(editing.selected or ())
        if self._shown != (shown := (editing.routine, editing.selected)):
            if box or not self._shown or self._shown[0] != editing.routine:
                self.bring_into_view(box.head if box else QRectF())
            self._shown = shown
        self.setAccessibleDescription(f"{box.title}. {box.detail} {box.condition} {box.fault}" if box else "")
        self.viewport().update()

    def bring_into_view(self, rect: QRectF) -> None:
        bar = self.verticalScrollBar()
        lowest = round(rect.bottom()) + _EDGE - self.viewport().height()
        bar.setValue(min(max(bar.value(), lowest), round(rect.top()) - _EDGE))

    @property
    def scrolled(self) -> QPointF:
        return QPointF(self.horizontalScrollBar().value(), self.verticalScrollBar().value())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(theme.GROUND))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-self.scrolled)
            seen = QRectF(event.rect()).translated(self.scrolled)
            paint_chart(painter, self.chart, seen, self.lit, self.unreached)
            if box := self.chart.boxes.get(self._editing.selected or ()):
                paint_selection(painter, box)
            if self._gap:
                paint_gap(painter, self._gap, self._dragging)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, is_left = event.position() + self.scrolled, event.button() == Qt.MouseButton.LeftButton
        if is_left and (gap := self.chart.gap_at(point)):
            self.add_wanted.emit(gap.path, event.globalPosition().toPoint())
            return
        box = self.chart.box_at(point)
        self._shown = (
            self._editing.routine,
            box.path if box else None,
        )  # It must not slip from under the pointer.
        self._editing.select(box.path if box else self._editing.routine)
        self._pressed = point if box and is_left else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point, selected = event.position() + self.scrolled, self._editing.selected
        if self._pressed is not None and selected and not isinstance(self._editing.step, Arm):
            self._dragging |= (point - self._pressed).manhattanLength() >= QApplication.startDragDistance()
        if self._dragging and selected:
            self._gap = self.chart.nearest_gap(point, selected)
            self.bring_into_view(QRectF(point, point))
        else:
            self._gap, box = self.chart.gap_at(point), self.chart.box_at(point)
            lines = (box.title, box.detail, box.condition) if box and box.head.contains(point) else ()
            self.viewport().setToolTip("".join(f"<div>{escape(each)}</div>" for each in lines))
        shapes = Qt.CursorShape
        held = shapes.ClosedHandCursor if self._dragging else shapes.PointingHandCursor
        self.viewport().setCursor(held if self._gap else shapes.ArrowCursor)
        self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gap, dragged, clicked = self._gap, self._dragging, self._pressed is not None
        self._end_drag()
        if dragged and gap:
            self._does.move_to(gap.path)
        elif clicked and not self._bench.transport.playing:
            self._does.seek()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.chart.box_at(event.position() + self.scrolled):
            self._does.enter()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(event.globalPos())

    def leaveEvent(self, event: QEvent) -> None:
        if not self._dragging:
            self._end_drag()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_plain = event.modifiers() == Qt.KeyboardModifier.NoModifier
            if is_plain and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Escape):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editing, paths = self._editing, [*self.chart.boxes]
        if event.key() == Qt.Key.Key_Escape:
            if not self._dragging:
                editing.select(editing.routine)
            self._end_drag()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and paths:
            way = 1 if event.key() == Qt.Key.Key_Down else -1
            wanted = paths.index(editing.selected) + way if editing.selected in paths else 0
            editing.select(paths[min(max(wanted, 0), len(paths) - 1)])
        else:
            super().keyPressEvent(event)

    def _end_drag(self) -> None:
        self._pressed, self._dragging, self._gap = None, False, None
        self.viewport().unsetCursor()
        self.viewport().update()
