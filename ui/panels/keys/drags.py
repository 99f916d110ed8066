"""What a drag does. One that edits works from the project as it was, so nothing that it passes is lost."""

import math
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from studio.base.time import MS
from studio.project.changes.clip_timing import move_section_end, section_edges, stretch_section
from studio.project.changes.keys import (
    KeyEdit,
    KeyRef,
    by_track,
    move_keys,
    set_ease,
    stored_value,
    stretch_keys,
)
from studio.project.changes.tracks import track_property
from studio.project.clips.timing import END
from studio.project.edits import Changes, ValuePath
from ui.panels.keys.canvas import SheetCanvas
from ui.panels.keys.curves import Handle, as_bezier
from ui.panels.keys.hits import keys_within
from ui.panels.keys.metrics import ROWS_TOP, TITLES_WIDTH
from ui.panels.keys.painting import veiled
from ui.panels.keys.snapping import Snapping, Stop
from ui.panels.timeline.surface import LEAST_DRAG_PX, Drag, Pan, Pointer, Readout, beyond
from ui.style import theme


class _FromAPoint(Drag):
    def __init__(self, canvas: SheetCanvas, start: QPointF) -> None:
        super().__init__(canvas)
        self.canvas, self.start, self.start_ms = canvas, start, canvas.ms_at(start.x())


class PanWithRows(Pan):
    def __init__(self, canvas: SheetCanvas, start: QPointF) -> None:
        super().__init__(canvas, start)
        self._canvas, self._held_y = canvas, canvas.scrolled + start.y()

    def move(self, pointer: Pointer) -> None:
        super().move(pointer)
        self._canvas.scroll_rows_to(round(self._held_y - pointer.place.y()))


class Scrub(_FromAPoint):
    def __init__(self, canvas: SheetCanvas, start: QPointF) -> None:
        super().__init__(canvas, start)
        self._from_ms, self._snapping = canvas.editing.key_ms, Snapping(canvas, playhead=False)

    def move(self, pointer: Pointer) -> None:
        self.canvas.editing.seek_key(
            self._snapping.land(self.canvas.ms_at(pointer.place.x()), pointer.free).ms
        )

    def finish(self, keep: bool) -> None:
        if not keep:
            self.canvas.editing.seek_key(self._from_ms)


class BoxSelect(_FromAPoint):
    def __init__(self, canvas: SheetCanvas, start: QPointF, adding: bool) -> None:
        super().__init__(canvas, start)
        self.box = QRectF()
        self._before = canvas.editing.layers, canvas.keys.selected
        self._kept, self._scrolled = canvas.keys.selected if adding else set(), canvas.scrolled

    def move(self, pointer: Pointer) -> None:
        canvas = self.canvas
        y = self.start.y() + (0 if canvas.plot else self._scrolled - canvas.scrolled)
        self.box = QRectF(QPointF(canvas.x_of(self.start_ms), y), pointer.place).normalized()
        # The layers follow at the end, since the rows on show may depend on them.
        canvas.editing.select(canvas.editing.layers, self._kept | keys_within(canvas, self.box))

    def creep(self, place: QPointF) -> bool:
        canvas = self.canvas
        down = 0 if canvas.plot else beyond(place.y(), ROWS_TOP, canvas.height())
        canvas.scroll_rows_to(canvas.scrolled + round(down))
        return super().creep(place) or bool(down)

    def draw(self, painter: QPainter) -> None:
        painter.setClipRect(self.canvas.rect().adjusted(TITLES_WIDTH, ROWS_TOP, 0, 0))
        painter.setPen(QColor(theme.LINK))
        painter.setBrush(veiled(theme.LINK, 30))
        painter.drawRect(self.box)

    def finish(self, keep: bool) -> None:
        if keep:
            self.canvas.keys.select(self.canvas.keys.selected)
        else:
            self.canvas.editing.select(*self._before)


class Edit(_FromAPoint):
    """Holds something at `held_ms` on the ruler."""

    def __init__(self, canvas: SheetCanvas, start: QPointF, held_ms: float, snapping: Snapping) -> None:
        super().__init__(canvas, start)
        self.keys, self.placing, self.held_ms, self._snapping = canvas.keys, canvas.placing, held_ms, snapping
        self.project, self.name, self.chosen = self.keys.project, self.keys.name, self.keys.selected
        self._made: object = None
        self.keys.document.begin_drag()

    def landing(self, pointer: Pointer) -> Stop:
        return self._snapping.land(
            self.held_ms + self.canvas.ms_at(pointer.place.x()) - self.start_ms, pointer.free
        )

    def edit(self, text: str, outcome: object, make: Callable[[], Changes | KeyEdit]) -> None:
        """Only if `outcome` is not what the last move came to."""
        if outcome != self._made:
            self._made = outcome
            self.keys.edit(text, make)

    def tell(self, stop: Stop, words: str) -> None:
        colour = theme.ACCENT if stop.title else theme.DIM_TEXT
        self.readout = Readout(
            round(stop.ms * MS), words + (f"  ·  at {stop.title}" if stop.title else ""), colour
        )

    def finish(self, keep: bool) -> None:
        self.keys.document.end_drag(keep)
        if not keep:
            self.keys.select(self.chosen)


class MoveKeys(Edit):
    """In the curve view they also go up and down, and with Shift only one way."""

    def __init__(self, canvas: SheetCanvas, start: QPointF, held: KeyRef) -> None:
        super().__init__(canvas, start, canvas.placing.ms_of(*held), Snapping(canvas, canvas.keys.selected))
        self._held, self._curves = held, canvas.curves
        self._earliest = min(self.placing.keys(track)[index].ms for track, index in self.chosen)

    def move(self, pointer: Pointer) -> None:
        track, index = self._held
        stop, lane, own_ms = (
            self.landing(pointer),
            self.placing.lane(track),
            self.placing.keys(track)[index].ms,
        )
        across, up = pointer.place.x() - self.canvas.x_of(self.start_ms), self.start.y() - pointer.place.y()
        if self._curves is None or abs(up) < (abs(across) if pointer.shift else LEAST_DRAG_PX):
            up = 0
        if (
            abs(across) < (max(abs(up), LEAST_DRAG_PX) if pointer.shift else LEAST_DRAG_PX)
            and not pointer.free
        ):
            stop = Stop(self.held_ms)
        by_ms = round(lane.own(stop.ms) - own_ms, 3)
        if by_ms < -self._earliest:
            by_ms, stop = -self._earliest, Stop(lane.on_ruler(own_ms - self._earliest))
        shown, orientation = self._lifted(up), self.keys.orientation
        values = {
            key: stored_value(self.placing.clip, key[0], each, orientation) for key, each in shown.items()
        }
        self.edit(
            "Move keys",
            (by_ms, values),
            lambda: move_keys(self.project, self.name, self.chosen, by_ms, orientation, values),
        )
        value = f"  ·  {shown[self._held]:g}" if self._held in shown else ""
        self.tell(stop, f"{round(own_ms + by_ms, 2):g} ms  ({round(by_ms, 2):+g}){value}")

    def _lifted(self, pixels: float) -> dict[KeyRef, float]:
        """To no more digits than a pixel is worth."""
        lifted, curves = {}, self._curves
        for track, index in self.chosen if pixels else ():
            if curves and track in curves.curves and isinstance(self.placing.keys(track)[index].value, float):
                step, (low, high) = curves.per_pixel(track), track_property(self.placing.clip, track).limits
                value = round(
                    curves.curves[track].values[index] + pixels * step, -math.floor(math.log10(step))
                )
                lifted[track, index] = float(min(max(value, low), high))
        return lifted


class StretchKeys(Edit):
    """By one of the selection's grips, while the other end stays."""

    def __init__(self, canvas: SheetCanvas, start: QPointF, side: int) -> None:
        span = canvas.selection_span()
        assert span
        super().__init__(canvas, start, span[side], Snapping(canvas, canvas.keys.selected))
        self._fixed_ms = span[1 - side]

    def move(self, pointer: Pointer) -> None:
        stop, length = self.landing(pointer), self.held_ms - self._fixed_ms
        if (factor := (stop.ms - self._fixed_ms) / length) < (least := 1000 / self.canvas.rate / abs(length)):
            factor = min(least, 1)
            stop = Stop(self._fixed_ms + length * factor)
        self.edit("Stretch keys", factor, lambda: self._stretched(factor))
        self.tell(stop, f"{abs(length) * factor:.0f} ms long  ({factor:.0%})")

    def _stretched(self, factor: float) -> KeyEdit:
        changes: dict[ValuePath, Any] = {}
        now: set[KeyRef] = set()
        for track, indexes in by_track(self.chosen).items():
            about, own = self.placing.lane(track).own(self._fixed_ms), ((track, index) for index in indexes)
            made = stretch_keys(self.project, self.name, own, about, factor, self.keys.orientation)
            changes |= made.changes
            now |= made.keys
        return KeyEdit(changes, now)


class ShapeEase(Edit):
    def __init__(self, canvas: SheetCanvas, start: QPointF, handle: Handle) -> None:
        assert canvas.curves
        super().__init__(canvas, start, 0, Snapping(canvas))
        self._handle, self._way = handle, canvas.curves.way_to(handle.key)
        self._ease = as_bezier(self.keys.key(handle.key)) or (0, 0, 1, 1)

    def move(self, pointer: Pointer) -> None:
        (start, end), (key, side), numbers = self._way, self._handle, [*self._ease]
        way, gone = end - start, pointer.place - start
        if way.x():
            numbers[2 * side] = round(min(max(gone.x() / way.x(), 0), 1), 3)
        if way.y():
            numbers[2 * side + 1] = (
                side if pointer.shift else round(min(max(gone.y() / way.y(), -100), 100), 3)
            )
        ease = numbers[0], numbers[1], numbers[2], numbers[3]
        self.edit(
            "Shape the ease",
            ease,
            lambda: set_ease(self.project, self.name, [key], ease, self.keys.orientation),
        )
        self.tell(
            Stop(self.canvas.ms_at(start.x() + way.x() * numbers[2 * side])),
            ", ".join(f"{each:g}" for each in ease),
        )


class MoveSectionEnd(Edit):
    def __init__(self, canvas: SheetCanvas, start: QPointF, index: int, stretching: bool) -> None:
        following = [*(each.name for each in canvas.placing.clip.sections), END][index + 1]
        super().__init__(canvas, start, canvas.placing.edges[index + 1], Snapping(canvas, but=[following]))
        self._index, self._change = index, stretch_section if stretching else move_section_end

    def move(self, pointer: Pointer) -> None:
        stop, index = self.landing(pointer), self._index
        self.edit("Resize a section", stop.ms, lambda: self._change(self.project, self.name, index, stop.ms))
        section, end = self.keys.clip.sections[index], section_edges(self.keys.clip)[index + 1]
        self.tell(stop if end == stop.ms else Stop(end), f"{section.name}: {section.ms:g} ms")


class MoveMark(Edit):
    def __init__(self, canvas: SheetCanvas, start: QPointF, mark: str) -> None:
        super().__init__(canvas, start, canvas.placing.clip.marks[mark], Snapping(canvas, but=[mark]))
        self._mark = mark

    def move(self, pointer: Pointer) -> None:
        stop = self.landing(pointer)
        self.edit("Move a mark", stop.ms, lambda: {("clips", self.name, "marks", self._mark): stop.ms})
        self.tell(stop, f"{self._mark}: {stop.ms:g} ms")


class MoveSound(Edit):
    """One that lands on a mark hangs on it from then on."""

    def __init__(self, canvas: SheetCanvas, start: QPointF, name: str) -> None:
        self._sound, self._path = (
            canvas.placing.clip.sounds[name],
            ("clips", canvas.keys.name, "sounds", name),
        )
        comings, pressed = canvas.placing.comings(self._sound.at), canvas.ms_at(start.x())
        held_ms = max((ms for ms in comings if ms <= pressed), default=comings[0])
        super().__init__(canvas, start, held_ms, Snapping(canvas))

    def move(self, pointer: Pointer) -> None:
        stop, until = self.landing(pointer), self._sound.until
        if isinstance(until, int | float):
            until = max(round(until + stop.ms - self.held_ms, 3), 0)
        moved = dict(self._sound) | {"at": stop.mark or stop.ms, "until": until}
        self.edit("Move a sound", stop, lambda: {self._path: moved})
        self.tell(stop, f"{stop.ms:g} ms")
