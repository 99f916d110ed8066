"""The dope sheet and the curve view under the mouse and the keyboard."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent

from studio.project.changes.keys import KeyRef
from ui.panels.keys import drags
from ui.panels.keys.actions import SheetActions
from ui.panels.keys.hits import Hit, hit_at
from ui.panels.keys.keyboard import Keyboard, select_row
from ui.panels.keys.menus import Menus
from ui.panels.keys.metrics import ROWS_TOP, TITLES_WIDTH
from ui.panels.keys.picture import PaintedSheet
from ui.panels.keys.snapping import Snapping
from ui.panels.keys.tips import tip_for
from ui.panels.timeline.surface import Drag, Press
from ui.widgets.menus import pop_up
from ui.workbench import Workbench

_HELD = Qt.KeyboardModifier
_CURSORS = {
    **dict.fromkeys(("section_end", "grip"), Qt.CursorShape.SizeHorCursor),
    **dict.fromkeys(("keys", "handle", "sound", "mark"), Qt.CursorShape.OpenHandCursor),
    **dict.fromkeys(("fold", "button"), Qt.CursorShape.PointingHandCursor),
}


class DopeSheet(PaintedSheet):
    other_view_wanted = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.setAccessibleName("Dope sheet")
        self.setMinimumSize(TITLES_WIDTH + 200, ROWS_TOP + 54)
        self.acts = SheetActions(self)
        self.menus = Menus(self, self.acts)
        self._keyboard = Keyboard(self, self.acts, self.other_view_wanted.emit)
        self._anchor: KeyRef | None = None
        """The key that was last clicked, from which Shift selects a range."""

    def claims(self, event: QKeyEvent) -> bool:
        return self.hasFocus() and self._keyboard.answer(event) is not None

    def tip_at(self, point: QPointF) -> str:
        return tip_for(self, hit_at(self, point))

    def hover(self, point: QPointF) -> None:
        self.setCursor(_CURSORS.get(hit_at(self, point).kind, Qt.CursorShape.ArrowCursor))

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
            self.take(drags.PanWithRows(self, point))
        elif event.button() != Qt.MouseButton.LeftButton:
            return
        elif hit.row and hit.kind in ("fold", "title", "button"):
            self._press_title(hit, event)
        elif hit.kind in ("ruler", "section", "between_marks") or (
            hit.kind == "mark" and hit.name not in self.keys.clip.marks
        ):
            self.take(drags.Scrub(self, point))
            self.follow(self.pointer_of(event))
        else:
            self.held = True  # Or selecting would scroll the rows from under the pointer.
            self.hold(Press(point, *self._gestures(hit, point, event.modifiers())))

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

    def _ms_under(self, point: QPointF, held: Qt.KeyboardModifier) -> float:
        return Snapping(self).land(self.ms_at(point.x()), self.is_free(held)).ms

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
