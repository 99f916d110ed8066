"""The dope sheet and the curve view under the mouse and the keyboard."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QToolTip

from studio.project.changes.keys import KeyRef
from ui.panels.keys import drags
from ui.panels.keys.actions import SheetActions
from ui.panels.keys.drags import LEAST_DRAG_PX, Drag, Pointer
from ui.panels.keys.hits import Hit, hit_at
from ui.panels.keys.keyboard import Keyboard, select_row
from ui.panels.keys.menus import Menus
from ui.panels.keys.metrics import ROWS_TOP, TITLES_WIDTH
from ui.panels.keys.painting import veiled
from ui.panels.keys.picture import Picture
from ui.panels.keys.snapping import Snapping
from ui.panels.keys.tips import tip_for
from ui.panels.timeline.painting import draw_readout
from ui.style import theme
from ui.widgets.menus import pop_up
from ui.workbench import Workbench

_CREEP_MS, _FASTEST_CREEP_PX = 30, 30
_HELD = Qt.KeyboardModifier
_CURSORS = {
    **dict.fromkeys(("section_end", "grip"), Qt.CursorShape.SizeHorCursor),
    **dict.fromkeys(("keys", "handle", "sound", "mark"), Qt.CursorShape.OpenHandCursor),
    **dict.fromkeys(("fold", "button"), Qt.CursorShape.PointingHandCursor),
}


class Sheet(Picture):
    other_view_wanted = Signal()

    def __init__(self, bench: Workbench) -> None:
        self.drag: Drag | None = None
        super().__init__(bench)
        self.setAccessibleName("Dope sheet")
        self.setMinimumSize(TITLES_WIDTH + 200, ROWS_TOP + 54)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.snaps = True
        self.acts = SheetActions(self)
        self.menus = Menus(self, self.acts)
        self._keyboard = Keyboard(self, self.acts, self.other_view_wanted.emit)
        self._pressed: tuple[QPointF, Callable[[], Drag], Callable[[], object]] | None = None
        """Where, the drag that a move would start, and what a click would do."""
        self._anchor: KeyRef | None = None
        """The key that was last clicked, from which Shift selects a range."""
        self._pointer = Pointer(QPointF())
        self._creeping = QTimer(self, interval=_CREEP_MS)
        self._creeping.timeout.connect(self._creep)

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if self.held and isinstance(event, QKeyEvent):
            event.accept()  # No shortcut may change the clip under a drag.
            if kind == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Escape:
                self._let_go(keep=False)
            elif event.key() == Qt.Key.Key_Alt and kind != QEvent.Type.ShortcutOverride:
                self._follow(self._pointer._replace(free=self.snaps == (kind == QEvent.Type.KeyPress)))
            return True
        if kind in (QEvent.Type.Hide, QEvent.Type.WindowDeactivate) and self.held:
            self._let_go(keep=False)
        elif isinstance(event, QKeyEvent) and kind == QEvent.Type.ShortcutOverride:
            event.setAccepted(self.hasFocus() and self._keyboard.answer(event) is not None)
        elif isinstance(event, QHelpEvent) and kind == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), tip_for(self, hit_at(self, QPointF(event.pos()))), self)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        run = self._keyboard.answer(event) if self.hasFocus() else None
        event.setAccepted(run is not None)
        if run:
            run()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self.held or (hit := hit_at(self, point)).kind == "nothing":
            return
        if event.button() == Qt.MouseButton.MiddleButton:
            self._take(drags.Pan(self, point))
        elif event.button() != Qt.MouseButton.LeftButton:
            return
        elif hit.row and hit.kind in ("fold", "title", "button"):
            self._press_title(hit, event)
        elif hit.kind in ("ruler", "section", "between_marks") or (
            hit.kind == "mark" and hit.name not in self.keys.clip.marks
        ):
            self._take(drags.Scrub(self, point))
            self._follow(self._pointer_of(event))
        else:
            self.held = True
            self._pressed = point, *self._gestures(hit, point, event.modifiers())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self._pressed and (point - self._pressed[0]).manhattanLength() >= LEAST_DRAG_PX:
            (_, start, _), self._pressed = self._pressed, None
            self._take(start())
        if self.drag:
            self._follow(self._pointer_of(event))
        elif not self.held:
            self.setCursor(_CURSORS.get(hit_at(self, point).kind, Qt.CursorShape.ArrowCursor))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.held and not event.buttons():
            if self._pressed:
                self._pressed[2]()
            self._let_go(keep=True)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        hit = hit_at(self, event.position())
        row = hit.row
        if event.button() != Qt.MouseButton.LeftButton or hit.kind in ("nothing", "fold", "button", "ruler"):
            self.mousePressEvent(event)
        elif hit.kind == "keys":
            self.editing.seek_key(self.placing.ms_of(*min(hit.keys)))
        elif hit.kind == "section" or (hit.kind == "mark" and hit.name in self.keys.clip.marks):
            self.acts.rename_mark(hit.name)
        elif hit.kind == "between_marks":
            self.acts.add_mark(self._ms_under(event.position(), event.modifiers()))
        elif row and row.kind == "sound":
            self.acts.rename_sound(row.name)
        elif row and hit.kind == "title":
            self.keys.select(self.keys.of_tracks(row.tracks))
        elif hit.kind == "space":
            ms = self._ms_under(event.position(), event.modifiers())
            self.acts.add_keys(row.tracks if row else self._nearest_curve(event.position()), ms)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.held or not self.is_open:
            return
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            hit, ms = Hit("title", self.current_row), self.editing.key_ms
        else:
            hit, ms = hit_at(self, point := QPointF(event.pos())), self.editing.key_ms
            ms = ms if point.x() < self.view.left else self._ms_under(point, event.modifiers())
            if hit.keys and not hit.keys <= self.keys.selected:
                self.keys.select(hit.keys)
            elif hit.row and hit.row.layer and hit.row.layer not in self.editing.layers:
                select_row(self, hit.row, with_keys=False)
        pop_up(self, partial(self.menus.at, hit, ms), event.globalPos())

    def draw_over(self, painter: QPainter) -> None:
        super().draw_over(painter)
        if self.drag and (readout := self.drag.readout):
            x = self.view.near_x(readout.time)
            draw_readout(painter, self.view, x, self.height(), readout.text, readout.colour)
        if self.drag and self.drag.box:
            painter.setClipRect(self.rect().adjusted(TITLES_WIDTH, ROWS_TOP, 0, 0))
            painter.setPen(QColor(theme.LINK))
            painter.setBrush(veiled(theme.LINK, 30))
            painter.drawRect(self.drag.box)

    def _pointer_of(self, event: QMouseEvent) -> Pointer:
        held = event.modifiers()
        return Pointer(
            event.position(), self.snaps == bool(held & _HELD.AltModifier), bool(held & _HELD.ShiftModifier)
        )

    def _ms_under(self, point: QPointF, held: Qt.KeyboardModifier) -> float:
        return Snapping(self).land(self.ms_at(point.x()), self.snaps == bool(held & _HELD.AltModifier)).ms

    def _nearest_curve(self, point: QPointF) -> list[str]:
        if not (curves := self.curves):
            return []

        def gap(track: str) -> float:
            own = self.placing.lane(track).own(self.ms_at(point.x()))
            return abs(curves.point(track, own, curves.curves[track].at(own)).y() - point.y())

        return sorted(curves.curves, key=gap)[:1]

    def _press_title(self, hit: Hit, event: QMouseEvent) -> None:
        row, held = hit.row, event.modifiers()
        assert row
        if hit.kind == "fold":
            self.fold(
                set(self.keys.clip.layers) if held & _HELD.AltModifier else {row.name},
                row.name not in self.folded,
            )
        elif hit.kind == "title":
            select_row(self, row, adding=bool(held & (_HELD.ShiftModifier | _HELD.ControlModifier)))
        elif row.kind == "track":
            self.acts.add_keys(row.tracks)
        else:
            beside = self.mapToGlobal(QPoint(TITLES_WIDTH, int(event.position().y())))
            pop_up(self, partial(self.menus.fill_tracks, [row.name]), beside)

    def _gestures(
        self, hit: Hit, point: QPointF, held: Qt.KeyboardModifier
    ) -> tuple[Callable[[], Drag], Callable[[], object]]:
        """The drag that a move would start from here, and what a click would do."""
        shift, adding = (
            bool(held & _HELD.ShiftModifier),
            bool(held & (_HELD.ShiftModifier | _HELD.ControlModifier)),
        )
        row = hit.row
        if row:
            self.current = row.id
        if hit.kind == "keys":
            return partial(drags.MoveKeys, self, point, min(hit.keys)), self._press_keys(hit, shift, adding)
        if hit.kind == "mark":
            seek = partial(self.editing.seek_key, self.keys.clip.marks[hit.name])
            return partial(drags.MoveMark, self, point, hit.name), seek
        if hit.kind == "section_end":
            seek = partial(self.editing.seek_key, self.placing.edges[hit.number + 1])
            return partial(drags.MoveSectionEnd, self, point, hit.number, shift), seek
        if hit.kind == "grip":
            return partial(drags.StretchKeys, self, point, hit.number), self.update
        if hit.handle:
            return partial(drags.ShapeEase, self, point, hit.handle), self.update
        if row and hit.kind == "sound":
            self.editing.select(self.editing.layers)
            return partial(drags.MoveSound, self, point, row.name), self.update
        layers = [row.layer] if row and row.layer else self.editing.layers
        return partial(drags.BoxSelect, self, point, adding), self.update if adding else partial(
            self.editing.select, layers
        )

    def _press_keys(self, hit: Hit, shift: bool, adding: bool) -> Callable[[], object]:
        """They are selected at once, to be dragged. Whatever would unselect others waits for a click."""
        before, pressed, (track, index) = self.keys.selected, set(hit.keys), min(hit.keys)
        if (
            shift
            and self._anchor in before
            and self._anchor
            and self._anchor[0] == track
            and len(pressed) == 1
        ):
            low, high = sorted((index, self._anchor[1]))
            pressed = {(track, each) for each in range(low, high + 1)}
        self._anchor = track, index
        if pressed <= before:
            return partial(self.keys.select, before - set(hit.keys) if adding else pressed)
        self.keys.select(before | pressed if adding else pressed)
        return self.update

    def _take(self, drag: Drag) -> None:
        self.drag, self.held = drag, True

    def _follow(self, pointer: Pointer) -> None:
        if self.drag:
            self._pointer, view = pointer, self.view
            x = min(max(pointer.place.x(), view.left), view.right)
            self.drag.move(pointer._replace(place=QPointF(x, pointer.place.y())))
            if not self._creeping.isActive():
                self._creeping.start()
            self.update()

    def _creep(self) -> None:
        """Past an edge, the view scrolls on, faster the further the pointer is."""
        place, view = self._pointer.place, self.view

        def beyond(value: float, low: float, high: float) -> float:
            return min(max(value - min(max(value, low), high), -_FASTEST_CREEP_PX), _FASTEST_CREEP_PX) / 2

        across = beyond(place.x(), view.left, view.right)
        down = (
            beyond(place.y(), ROWS_TOP, self.height())
            if isinstance(self.drag, drags.BoxSelect) and not self.plot
            else 0
        )
        if not (across or down) or isinstance(self.drag, drags.Pan):
            self._creeping.stop()
            return
        self.scroll_to(view.start + view.ticks(across))
        self.scroll_rows_to(self.scrolled + round(down))
        self._follow(self._pointer)

    def _let_go(self, keep: bool) -> None:
        drag, self.drag, self._pressed = self.drag, None, None
        self._creeping.stop()
        if drag:
            drag.finish(keep)
        self.held = False
        self.redraw()
