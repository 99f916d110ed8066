"""The timeline under the mouse and the keyboard."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QToolTip

from studio.base.errors import InputError
from studio.base.time import NEVER
from ui.panels.timeline.canvas import Canvas
from ui.panels.timeline.chart import REACH_PX, Grip, Hit
from ui.panels.timeline.dragging import Drag, LoopDrag, Pan, Retime, Scrub
from ui.panels.timeline.keyboard import Keyboard, select_bar
from ui.panels.timeline.painting import box_of, draw_readout
from ui.panels.timeline.ruler import LOOP_HEIGHT
from ui.panels.timeline.tips import LOOP_TIP, RULER_TIP, tip_for
from ui.style import theme
from ui.workbench import Workbench

_LEAST_DRAG_PX, _CREEP_MS, _FASTEST_CREEP_PX = 3, 30, 30
_ALT = Qt.KeyboardModifier.AltModifier


class Tracks(Canvas):
    def __init__(self, bench: Workbench) -> None:
        self.drag: Drag | None = None
        super().__init__(bench)
        self.setAccessibleName("Timeline")
        self.setMinimumHeight(96)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._keyboard = Keyboard(self)
        self._pressed: tuple[float, Hit] | None = None
        """A bar that is held, and has yet to be moved."""
        self._hover: Hit | None = None
        self._pointer = 0.0, True
        self._creeping = QTimer(self, interval=_CREEP_MS)
        self._creeping.timeout.connect(self._creep)
        self.view_changed.connect(lambda: self._set_hover(None))

    def event(self, event: QEvent) -> bool:
        if self.drag and isinstance(event, QKeyEvent):
            event.accept()  # No shortcut may change the round under a drag.
            if event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Escape:
                self._let_go(keep=False)
            elif event.key() == Qt.Key.Key_Alt and event.type() != QEvent.Type.ShortcutOverride:
                self._follow(self._pointer[0], snapping=event.type() == QEvent.Type.KeyRelease)
            return True
        if event.type() in (QEvent.Type.Hide, QEvent.Type.WindowDeactivate) and self.drag:
            self._let_go(keep=False)
        elif event.type() == QEvent.Type.Leave:
            self._set_hover(None)
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(self._keyboard.claims(event))
        elif isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), self._tip(QPointF(event.pos())), self)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self._keyboard.press(event))
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self.drag or point.x() < self.view.left - REACH_PX:
            return
        if event.button() == Qt.MouseButton.MiddleButton:
            self._take(Pan(self.view.time_at(point.x())))
        elif event.button() != Qt.MouseButton.LeftButton:
            return
        elif (end := self._loop_end(point)) is not None:
            self._take(LoopDrag(self.bench, end))
        elif hit := self._hit(point):
            self._pressed, self.held = (point.x(), hit), True
            self._keyboard.rest_on(hit.lane.track, hit.grip)
            select_bar(self.bench, hit.bar, hit.grip)
        else:
            self._take(Scrub(self.bench))
            self._follow(point.x(), snapping=True)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self._pressed and abs(point.x() - self._pressed[0]) >= _LEAST_DRAG_PX:
            (x, hit), self._pressed = self._pressed, None
            self._take_bar(hit.grip, x)
        if self.drag:
            self._follow(point.x(), snapping=not event.modifiers() & _ALT)
        elif not self.held:
            self._set_hover(hit_now := self._hit(point))
            grip = hit_now.grip if hit_now else None
            on_edge = grip and abs(self.x_of(grip.time) - point.x()) <= REACH_PX
            if on_edge or self._loop_end(point) is not None:
                self.setCursor(Qt.CursorShape.SizeHorCursor)
            else:
                self.setCursor(Qt.CursorShape.OpenHandCursor if grip else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not event.buttons():
            self._let_go(keep=True)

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
        if self.drag and (readout := self.drag.readout):
            x = self.view.near_x(readout.time)
            draw_readout(painter, self.view, x, self.height(), readout.text, readout.colour)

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

    def _tip(self, point: QPointF) -> str:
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

    def _take(self, drag: Drag) -> None:
        self.drag, self.held = drag, True

    def _take_bar(self, grip: Grip | None, x: float) -> None:
        try:
            self._take(
                Retime(self.bench, self.chart, grip, self.view.time_at(x)) if grip else Scrub(self.bench)
            )
        except InputError as error:
            self.bench.notice.emit(f"That edge cannot move: {error}.")

    def _follow(self, x: float, snapping: bool) -> None:
        if self.drag:
            self._pointer = x, snapping
            view = self.drag.move(self.view, min(max(x, self.view.left), self.view.right), snapping)
            if isinstance(self.drag, Pan):
                self.scroll_to(view.start)
            elif isinstance(self.drag, Retime):
                self.look(view)
            if not (self.view.left <= x <= self.view.right or self._creeping.isActive()):
                self._creeping.start()
            self.update()

    def _creep(self) -> None:
        """Past either side, the view scrolls on, faster the further the pointer is."""
        x, view = self._pointer[0], self.view
        beyond = min(max(x - min(max(x, view.left), view.right), -_FASTEST_CREEP_PX), _FASTEST_CREEP_PX)
        start = view.start + view.ticks(beyond / 2)
        if not beyond or isinstance(self.drag, Pan):
            self._creeping.stop()
        elif isinstance(self.drag, Retime) and beyond > 0:
            self.look(view._replace(start=start))
        else:
            self.scroll_to(start)
        self._follow(*self._pointer)

    def _let_go(self, keep: bool) -> None:
        drag, self.drag, self._pressed = self.drag, None, None
        self._creeping.stop()
        if drag:
            self.look(drag.finish(self.view, keep), self.fitted)
        self.held = False
        self.update()
