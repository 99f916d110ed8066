"""The timeline under the mouse and the keyboard."""

from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter

from studio.base.time import NEVER
from ui.panels.timeline.canvas import TimelineCanvas
from ui.panels.timeline.chart import REACH_PX, Grip, Hit
from ui.panels.timeline.dragging import LoopDrag, Scrub, retiming
from ui.panels.timeline.keyboard import Keyboard, select_bar
from ui.panels.timeline.painting import box_of
from ui.panels.timeline.ruler import LOOP_HEIGHT
from ui.panels.timeline.surface import Drag, Pan, Press
from ui.panels.timeline.tips import LOOP_TIP, RULER_TIP, tip_for
from ui.style import theme
from ui.workbench import Workbench

_LEAST_DRAG_PX = 3


class Tracks(TimelineCanvas):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.setAccessibleName("Timeline")
        self.setMinimumHeight(96)
        self._keyboard = Keyboard(self)
        self._hover: Hit | None = None
        self.view_changed.connect(lambda: self._set_hover(None))

    def claims(self, event: QKeyEvent) -> bool:
        return self._keyboard.claims(event)

    def starts_a_drag(self, way: QPointF) -> bool:
        return abs(way.x()) >= _LEAST_DRAG_PX

    def leaveEvent(self, event: QEvent) -> None:
        self._set_hover(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self._keyboard.press(event))
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self.held or point.x() < self.view.left - REACH_PX:
            return
        if event.button() == Qt.MouseButton.MiddleButton:
            self.take(Pan(self, point))
        elif event.button() != Qt.MouseButton.LeftButton:
            return
        elif (end := self._loop_end(point)) is not None:
            self.take(LoopDrag(self, end))
        elif hit := self._hit(point):
            self.hold(Press(point, partial(self._drag_of, hit.grip, point.x()), self.update))
            self._keyboard.rest_on(hit.lane.track, hit.grip)
            select_bar(self.bench, hit.bar, hit.grip)
        else:
            self.take(Scrub(self))
            self.follow(self.pointer_of(event))

    def hover(self, point: QPointF) -> None:
        self._set_hover(hit := self._hit(point))
        grip = hit.grip if hit else None
        on_edge = grip and abs(self.x_of(grip.time) - point.x()) <= REACH_PX
        if on_edge or self._loop_end(point) is not None:
            self.setCursor(Qt.CursorShape.SizeHorCursor)
        else:
            self.setCursor(Qt.CursorShape.OpenHandCursor if grip else Qt.CursorShape.ArrowCursor)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        hit = self._hit(event.position())
        if hit is None or event.button() != Qt.MouseButton.LeftButton:
            self.mousePressEvent(event)
            return
        if hit.bar.clip:
            self.transport.seek(hit.bar.start)
            self.bench.clip_editing.open(hit.bar.clip, alone=False)
            return
        under = self.transport.timeline.phase_at(self.view.time_at(event.position().x()))
        bar = hit.bar if hit.bar.row else under
        if bar.start < bar.end:
            self.transport.set_loop(bar.start, None if bar.end >= NEVER else bar.end)
        self.transport.seek(bar.start)

    def draw_over(self, painter: QPainter) -> None:
        if self._hover and not self.drag:
            painter.fillRect(
                box_of(self.view, self._hover.lane, self._hover.bar) & self._area(), QColor(255, 255, 255, 22)
            )
            for grip in self.chart.grips(self._hover.bar):
                self._draw_grip(painter, self._hover._replace(grip=grip), theme.TEXT)
        if self.hasFocus() and not self.drag and (focused := self._keyboard.focused()):
            self._draw_grip(painter, focused, theme.ACCENT)
        super().draw_over(painter)

    def _area(self) -> QRectF:
        return QRectF(self.rect().adjusted(self.view.left, 0, 0, 0))

    def _draw_grip(self, painter: QPainter, hit: Hit, colour: str) -> None:
        if hit.grip:
            box = QRectF(round(self.view.near_x(hit.grip.time)) - 2, hit.lane.top, 3, hit.lane.height - 1)
            painter.fillRect(box & self._area(), QColor(colour))

    def _hit(self, point: QPointF) -> Hit | None:
        return self.chart.hit(self.view, self.height(), point.x(), point.y())

    def _loop_end(self, point: QPointF) -> int | None:
        gaps = [abs(self.x_of(time) - point.x()) for time in self.transport.loop_range]
        return gaps.index(min(gaps)) if point.y() <= LOOP_HEIGHT + 1 and min(gaps) <= REACH_PX + 2 else None

    def tip_at(self, point: QPointF) -> str:
        if hit := self._hit(point):
            return tip_for(hit, self.transport.timeline)
        if self._loop_end(point) is not None:
            return LOOP_TIP
        time = self.view.time_at(point.x())
        flashes = (each for each in self.bench.stage.flashes if each.start <= time <= each.end)
        return "\n".join(f"{each.what} over {each.extent}" for each in flashes) or RULER_TIP

    def _set_hover(self, hit: Hit | None) -> None:
        if (hit and hit.bar) is not (self._hover and self._hover.bar):
            self.update()
        self._hover = hit

    def _drag_of(self, grip: Grip | None, x: float) -> Drag | None:
        return retiming(self, grip, self.view.time_at(x)) if grip else Scrub(self)
