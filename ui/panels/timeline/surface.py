"""What the timeline and the dope sheet share: a stretch of time that is zoomed, scrolled and dragged on."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRect, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QWheelEvent,
)
from PySide6.QtWidgets import QScrollBar, QToolTip, QWidget

from studio.base.time import MS, Ticks
from ui.panels.timeline.painting import draw_readout
from ui.panels.timeline.view import ZOOM_STEP, View
from ui.panels.timeline.waveforms import Waveforms
from ui.style import theme
from ui.workbench import Workbench

LEAST_DRAG_PX = 4
_WHEEL_NOTCH, _NOTCH_PX = 120, 80
_CREEP_MS, _FASTEST_CREEP_PX = 30, 30
_HELD = Qt.KeyboardModifier


class Pointer(NamedTuple):
    place: QPointF
    free: bool = False
    """Nothing snaps."""
    shift: bool = False


class Readout(NamedTuple):
    time: Ticks
    text: str
    colour: str


def beyond(value: float, low: float, high: float) -> float:
    """The pixels to scroll by, for a pointer that is past an edge: more, the further it is."""
    return min(max(value - min(max(value, low), high), -_FASTEST_CREEP_PX), _FASTEST_CREEP_PX) / 2


class Drag:
    readout: Readout | None = None

    def __init__(self, surface: "TimeSurface") -> None:
        self.surface = surface

    def move(self, pointer: Pointer) -> None:
        raise NotImplementedError

    def finish(self, keep: bool) -> None:
        pass

    def creep(self, place: QPointF) -> bool:
        """Scroll on while the pointer is past an edge. False if it is not."""
        view = self.surface.view
        if across := beyond(place.x(), view.left, view.right):
            self.surface.scroll_to(view.start + view.ticks(across))
        return bool(across)

    def draw(self, painter: QPainter) -> None:
        if readout := self.readout:
            view, height = self.surface.view, self.surface.height()
            draw_readout(painter, view, view.near_x(readout.time), height, readout.text, readout.colour)


class Pan(Drag):
    def __init__(self, surface: "TimeSurface", start: QPointF) -> None:
        super().__init__(surface)
        self._held = surface.view.time_at(start.x())

    def move(self, pointer: Pointer) -> None:
        self.surface.scroll_to(self.surface.view.pinned(self._held, pointer.place.x()).start)

    def creep(self, place: QPointF) -> bool:
        return False


class Press(NamedTuple):
    """One that has yet to become a drag or a click."""

    place: QPointF
    drag: Callable[[], Drag | None]
    click: Callable[[], object]


class TimeSurface(QWidget):
    """Its picture is drawn once and kept, and only the playhead and a drag move over it."""

    view_changed = Signal()
    fitted = True
    """The view keeps the whole in sight, however long that becomes."""
    held = False
    """A button is down, so nothing else may move the view."""
    snaps = True
    drag: Drag | None = None
    drawn: QPixmap | None = None

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.bench = bench
        self._waveforms = Waveforms(bench.document.media)
        self._press: Press | None = None
        self._pointer = Pointer(QPointF())
        self._creeping = QTimer(self, interval=_CREEP_MS)
        self._creeping.timeout.connect(self._creep)

    @property
    def view(self) -> View:
        raise NotImplementedError

    @property
    def extent(self) -> tuple[Ticks, Ticks]:
        """How far the view can be scrolled."""
        raise NotImplementedError

    def fit(self) -> None:
        raise NotImplementedError

    def zoom(self, factor: float, x: float | None = None) -> None:
        """Around `x`, or else the playhead, or the middle if that is out of view."""
        raise NotImplementedError

    def scroll_to(self, start: Ticks) -> None:
        raise NotImplementedError

    def draw(self) -> QPixmap:
        raise NotImplementedError

    def draw_over(self, painter: QPainter) -> None:
        """What changes too often to be kept."""
        raise NotImplementedError

    def hover(self, point: QPointF) -> None:
        raise NotImplementedError

    def tip_at(self, point: QPointF) -> str:
        raise NotImplementedError

    def claims(self, event: QKeyEvent) -> bool:
        """Whether the key is its own, and not the window's."""
        raise NotImplementedError

    def starts_a_drag(self, way: QPointF) -> bool:
        return way.manhattanLength() >= LEAST_DRAG_PX

    def scroll_down(self, notches: float) -> bool:
        """False if it has no rows to scroll, so that the wheel goes through time."""
        return False

    @property
    def waveforms(self) -> Waveforms:
        media = self.bench.document.media
        if (self._waveforms.media, self._waveforms.revision) != (media, media.revision):
            self._waveforms = Waveforms(media)
        return self._waveforms

    def zoom_buttons(self, what: str, whole: str) -> list[tuple[str, str, str, Callable[[], None]]]:
        """Each one's title, key, icon and work."""
        return [
            (f"Zoom the {what} out", "-", "magnify-minus-outline", partial(self.zoom, 1 / ZOOM_STEP)),
            (f"Zoom the {what} in", "=", "magnify-plus-outline", partial(self.zoom, ZOOM_STEP)),
            (f"Fit the {whole}", "Shift+Z", "arrow-expand-horizontal", self.fit),
        ]

    def blank(self) -> QPixmap:
        pixmap = QPixmap(self.size() * self.devicePixelRatio())
        pixmap.setDevicePixelRatio(self.devicePixelRatio())
        pixmap.fill(QColor(theme.GROUND))
        return pixmap

    def redraw(self) -> None:
        self.drawn = None
        self.update()

    def repaint_playhead(self, *times: Ticks) -> None:
        view = self.view
        for time in times:
            self.update(QRect(round(view.near_x(time)) - 6, 0, 13, self.height()))

    def pointer_of(self, event: QMouseEvent) -> Pointer:
        held = event.modifiers()
        return Pointer(event.position(), self.is_free(held), bool(held & _HELD.ShiftModifier))

    def is_free(self, held: Qt.KeyboardModifier) -> bool:
        return self.snaps == bool(held & _HELD.AltModifier)

    def hold(self, press: Press) -> None:
        self._press, self.held = press, True

    def take(self, drag: Drag | None) -> None:
        self.drag, self.held = drag, True

    def follow(self, pointer: Pointer) -> None:
        if self.drag:
            self._pointer, view = pointer, self.view
            x = min(max(pointer.place.x(), view.left), view.right)
            self.drag.move(pointer._replace(place=QPointF(x, pointer.place.y())))
            if not self._creeping.isActive():
                self._creeping.start()
            self.update()

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if self.held and isinstance(event, QKeyEvent):
            event.accept()  # No shortcut may change the project under a drag.
            if kind == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Escape:
                self._let_go(keep=False)
            elif event.key() == Qt.Key.Key_Alt and kind != QEvent.Type.ShortcutOverride:
                self.follow(self._pointer._replace(free=self.snaps == (kind == QEvent.Type.KeyPress)))
            return True
        if self.held and kind in (QEvent.Type.Hide, QEvent.Type.WindowDeactivate):
            self._let_go(keep=False)
        elif isinstance(event, QKeyEvent) and kind == QEvent.Type.ShortcutOverride:
            event.setAccepted(self.claims(event))
        elif isinstance(event, QHelpEvent) and kind == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), self.tip_at(QPointF(event.pos())), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        self.drawn = drawn = self.drawn or self.draw()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, drawn)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw_over(painter)
            if self.drag:
                self.drag.draw(painter)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (press := self._press) and self.starts_a_drag(event.position() - press.place):
            self._press = None
            self.take(press.drag())
        if self.drag:
            self.follow(self.pointer_of(event))
        elif not self.held:
            self.hover(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.held and not event.buttons():
            if self._press:
                self._press.click()
            self._let_go(keep=True)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn, held = event.angleDelta(), event.modifiers()
        sideways = abs(turn.x()) > abs(turn.y())
        notches = (turn.x() if sideways else turn.y()) / _WHEEL_NOTCH
        if held & _HELD.ControlModifier:
            self.zoom(ZOOM_STEP**notches, max(event.position().x(), self.view.left))
        elif sideways or held & _HELD.ShiftModifier or not self.scroll_down(-notches):
            self.scroll_to(self.view.start - self.view.ticks(notches * _NOTCH_PX))

    def _creep(self) -> None:
        if self.drag and self.drag.creep(self._pointer.place):
            self.follow(self._pointer)
        else:
            self._creeping.stop()

    def _let_go(self, keep: bool) -> None:
        drag, self.drag, self._press = self.drag, None, None
        self._creeping.stop()
        if drag:
            drag.finish(keep)
        self.held = False
        self.redraw()


class TimeScrollBar(QScrollBar):
    def __init__(self, surface: TimeSurface, name: str) -> None:
        super().__init__(Qt.Orientation.Horizontal, accessibleName=name)
        self._surface = surface
        self.valueChanged.connect(lambda ms: surface.scroll_to(ms * MS))
        surface.view_changed.connect(self.refresh)

    def refresh(self) -> None:
        view, (start, end) = self._surface.view, self._surface.extent
        last = view.start if self._surface.fitted else max(end - view.length, view.start)
        with QSignalBlocker(self):
            self.setRange(min(start, view.start) // MS, last // MS)
            self.setPageStep(view.length // MS)
            self.setSingleStep(view.length // MS // 10)
            self.setValue(view.start // MS)
