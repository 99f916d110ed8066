"""The dope sheet's picture and its view. Its rows are drawn once, and the playhead moves over them."""

from collections.abc import Iterator
from operator import is_not
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap, QWheelEvent
from PySide6.QtWidgets import QWidget

from studio.audio.samples import SAMPLE
from studio.base.time import MS, Ticks, from_ms
from studio.project.changes.keys import by_track
from studio.timeline.clips.run import Run, Stage
from ui.panels.keys import painting
from ui.panels.keys.curves import COLOURS, Curves, Scale
from ui.panels.keys.key_editing import KeyEditing
from ui.panels.keys.metrics import AXIS_WIDTH, GRIP_PX, MARKS_TOP, ROW_HEIGHT, ROWS_TOP, TITLES_WIDTH
from ui.panels.keys.placing import Placing
from ui.panels.keys.rows import Row, rows_of
from ui.panels.timeline.painting import draw_playhead
from ui.panels.timeline.ruler import draw_ruler
from ui.panels.timeline.view import ZOOM_STEP, View
from ui.panels.timeline.waveforms import Waveforms
from ui.style import theme
from ui.workbench import Workbench

if TYPE_CHECKING:
    from ui.panels.keys.curve_plot import CurvePlot

_WHEEL_NOTCH, _NOTCH_PX, _NOTCH_ROWS = 120, 80, 2
_MARGIN_PX, _LEAST_MS, _FURTHEST_OUT = 20, 100, 4


class Canvas(QWidget):
    view_changed = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.bench, self.editing, self.keys = bench, bench.clip_editing, KeyEditing(bench)
        self._view = View(0, 1, self.width(), TITLES_WIDTH)
        self.scrolled = 0
        """Pixels of rows above the first in sight."""
        self.fitted = True
        """The view keeps the whole clip in sight, however long it becomes."""
        self.held = False
        """A drag is under way, so the view and the curves' scales stay still."""
        self.folded: set[str] = set()
        self.only_selected = False
        self.current: tuple[str, str] | None = None
        """The `id` of the row that the keyboard works on."""
        self.plot: CurvePlot | None = None
        """While curves are shown in place of the rows' keys."""
        self.plotted: list[str] = []
        self._placing: Placing | None = None
        self._rows: list[Row] | None = None
        self._curves: Curves | None = None
        self._scales: dict[str, Scale] | None = None
        self._drawn: QPixmap | None = None
        self._waveforms = Waveforms(bench.document.media)
        self._playhead_ms = 0.0
        self._followed: tuple[str | None, tuple[str, ...]] = None, ()
        self._shown: tuple[object, ...] = (None,) * 3
        bench.document.changed.connect(self._keep_up)
        bench.programme.changed.connect(self._keep_up)
        self.editing.changed.connect(self._follow_selection)
        self.editing.moved.connect(self._move_playhead)
        self._follow_selection()

    @property
    def is_open(self) -> bool:
        return self.editing.clip is not None

    @property
    def placing(self) -> Placing:
        """This and the like are made when first needed, so that a hidden panel costs nothing."""
        self._keep_up()
        if self._placing is None:
            keys, run = self.keys, self.editing.run
            if not (run and run.clip is keys.clip and run.stage.orientation == keys.orientation):
                run = Run(Stage.of(keys.project, keys.orientation), keys.name, self.editing.arguments)
            self._placing = Placing(run)
        return self._placing

    @property
    def rows(self) -> list[Row]:
        self._keep_up()
        if self._rows is None:
            only = (self.only_selected and self.editing.layers) or None
            self._rows = rows_of(self.keys.clip, self.folded, only) if self.is_open else []
        return self._rows

    @property
    def curves(self) -> Curves | None:
        self._keep_up()
        if self.plot and self._curves is None:
            tracks = [track for track in self.plotted if track in self.placing.clip.tracks]
            scales = self._scales if self.held else None
            self._curves = Curves(self.placing, tracks, self.view, self.height(), scales)
            self._scales = self._curves.scales
        return self._curves

    @property
    def view(self) -> View:
        self._view = self._view._replace(right=self.width(), left=TITLES_WIDTH + AXIS_WIDTH * bool(self.plot))
        if self.fitted and not self.held:
            self._view = self._showing(0, self._last_ms)
        return self._view

    @property
    def extent(self) -> tuple[Ticks, Ticks]:
        """How far the view can be scrolled."""
        view = self.view
        return -view.ticks(_MARGIN_PX), from_ms(self._last_ms) + view.length // (1 if self.held else 2)

    @property
    def most_scrolled(self) -> int:
        return max(len(self.rows) * ROW_HEIGHT - (self.height() - ROWS_TOP), 0)

    @property
    def rate(self) -> int:
        return self.keys.project.settings.display_hz

    @property
    def current_row(self) -> Row | None:
        return next((row for row in self.rows if row.id == self.current), None)

    def x_of(self, ms: float) -> float:
        return painting.x_of(self.view, ms)

    def ms_at(self, x: float) -> float:
        return self.view.time_at(x) / MS

    def top_of(self, position: int) -> int:
        return ROWS_TOP + position * ROW_HEIGHT - self.scrolled

    def rows_between(self, top: float, bottom: float) -> Iterator[tuple[Row, int]]:
        """Each with its top."""
        first, last = (int((y + self.scrolled - ROWS_TOP) // ROW_HEIGHT) for y in (top, bottom))
        for position in range(max(first, 0), min(last + 1, len(self.rows))):
            yield self.rows[position], self.top_of(position)

    def rows_in_sight(self) -> Iterator[tuple[Row, int]]:
        return self.rows_between(ROWS_TOP, self.height())

    def mark_boxes(self) -> list[tuple[QRectF, float, str]]:
        advance = self.fontMetrics().horizontalAdvance
        widths = {name: advance(name) for _, name in self.placing.drawn_marks}
        return painting.mark_boxes(self.view, self.placing, widths)

    def sound_boxes(self, name: str, top: int) -> list[QRectF]:
        placing, sound, view = self.placing, self.placing.clip.sounds[name], self.view
        length = len(self.bench.document.media.sound(sound.key)) * SAMPLE / MS
        stops, boxes = [] if sound.until is None else placing.comings(sound.until), []
        for start in placing.comings(sound.at):
            end = min(
                [placing.edges[-1] if sound.loop else start + length, *(ms for ms in stops if ms > start)]
            )
            left, right = view.near_x(from_ms(start)), view.near_x(from_ms(end))
            boxes.append(QRectF(left, top + 1, max(right - left, 8), ROW_HEIGHT - 3))
        return boxes

    def selection_span(self) -> tuple[float, float] | None:
        """On the ruler. None unless the selected keys lie at different times."""
        chosen = by_track(self.keys.selected).items()
        times = [self.placing.ms_of(track, end(indexes)) for track, indexes in chosen for end in (min, max)]
        return (min(times), max(times)) if times and max(times) - min(times) >= 1 else None

    def selection_box(self) -> QRectF | None:
        """Its sides are the grips that stretch the selection."""
        if not (span := self.selection_span()):
            return None
        top, bottom = ROWS_TOP + 1, self.height() - 1
        if not self.plot:
            tracks = {track for track, _ in self.keys.selected}
            lit = [
                position
                for position, row in enumerate(self.rows)
                if (row.kind == "track" or row.name in self.folded) and not tracks.isdisjoint(row.tracks)
            ]
            if not lit:
                return None
            top, bottom = self.top_of(lit[0]), self.top_of(lit[-1] + 1) - 1
        left, right = (self.view.near_x(from_ms(ms)) for ms in span)
        return QRectF(left - GRIP_PX, top, right - left + 2 * GRIP_PX, bottom - top)

    def rebuild(self) -> None:
        self._placing = self._rows = None
        self.redraw()

    def redraw(self) -> None:
        self._drawn = self._curves = None
        self.update()

    def look(self, view: View, fitted: bool = False) -> None:
        self._view, self.fitted = view, fitted
        self.redraw()

    def fit(self) -> None:
        self.look(self._view, fitted=True)

    def zoom(self, factor: float, x: float | None = None) -> None:
        """Around `x`, or else the playhead, or the middle if that is out of view."""
        view = self.view
        if x is None and not view.left <= (x := self.x_of(self.editing.key_ms)) <= view.right:
            x = (view.left + view.right) / 2
        if factor > 1 or view.length < from_ms(self._last_ms) * _FURTHEST_OUT:
            self.look(view.zoomed(factor, x))
            self.scroll_to(self._view.start)

    def zoom_to_selection(self) -> None:
        if span := self.is_open and self.selection_span():
            self.look(self._showing(*span))
        else:
            self.fit()

    def scroll_to(self, start: Ticks) -> None:
        view, (first, last) = self.view, self.extent
        start = max(min(start, last - view.length), first)
        if start != view.start:
            self.look(view._replace(start=start))

    def scroll_rows_to(self, pixels: int) -> None:
        if (pixels := min(max(pixels, 0), self.most_scrolled)) != self.scrolled:
            self.scrolled = pixels
            self.redraw()

    def reveal(self, ms: float) -> None:
        view = self.view
        if not (self.held or view.start <= from_ms(ms) <= view.end):
            self.scroll_to(from_ms(ms) - view.length // 10)

    def go_to_row(self, wanted: tuple[str, str]) -> None:
        """Make it the current one, and bring it into sight."""
        self.current = wanted
        for position in (position for position, row in enumerate(self.rows) if row.id == wanted):
            least = (position + 1) * ROW_HEIGHT - (self.height() - ROWS_TOP)
            self.scroll_rows_to(min(max(self.scrolled, least), position * ROW_HEIGHT))
        self.redraw()

    def fold(self, layers: set[str], folded: bool) -> None:
        self.folded = self.folded | layers if folded else self.folded - layers
        self.rebuild()

    def plot_selection(self) -> None:
        """The curves of the selected keys' tracks, or else of the selected layers, or else the first few."""
        lit, layers = {track for track, _ in self.editing.keys}, self.editing.layers
        tracks = [*self.keys.clip.tracks] if self.is_open else []
        chosen = [each for each in tracks if (each in lit if lit else each.partition(".")[0] in layers)]
        self.plotted = (chosen if layers or lit else tracks)[: len(COLOURS)]
        self.redraw()

    def draw_over(self, painter: QPainter) -> None:
        """What changes too often to be kept with the rows."""
        self._playhead_ms = self.editing.key_ms
        if (x := round(self.x_of(self._playhead_ms))) >= self.view.left:
            draw_playhead(painter, x, self.height())

    def event(self, event: QEvent) -> bool:
        kinds = QEvent.Type
        if event.type() in (kinds.Resize, kinds.DevicePixelRatioChange, kinds.FocusIn, kinds.FocusOut):
            self.redraw()
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn, held = event.angleDelta(), event.modifiers()
        sideways = abs(turn.x()) > abs(turn.y())
        notches = (turn.x() if sideways else turn.y()) / _WHEEL_NOTCH
        if held & Qt.KeyboardModifier.ControlModifier:
            self.zoom(ZOOM_STEP**notches, max(event.position().x(), self.view.left))
        elif sideways or held & Qt.KeyboardModifier.ShiftModifier:
            self.scroll_to(self.view.start - self.view.ticks(notches * _NOTCH_PX))
        else:
            self.scroll_rows_to(self.scrolled - round(notches * _NOTCH_ROWS * ROW_HEIGHT))

    def paintEvent(self, event: QPaintEvent) -> None:
        self._keep_up()
        if self._drawn is None:
            self.scrolled = min(self.scrolled, self.most_scrolled)
            self._drawn = self._draw()
            self.view_changed.emit()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._drawn)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.is_open:
                self.draw_over(painter)

    def _keep_up(self) -> None:
        """The window may be painted while an edit is still being told of, so the signal alone is too late."""
        now = self.keys.project, self.bench.transport.timeline, self.editing.clip
        if any(map(is_not, now, self._shown)):
            self._shown = now
            self.rebuild()

    @property
    def _last_ms(self) -> float:
        return max(self.placing.last_ms if self.is_open else 0, _LEAST_MS)

    def _showing(self, first_ms: float, last_ms: float) -> View:
        view = self._view
        inner = view._replace(left=view.left + _MARGIN_PX, right=view.right - 3 * _MARGIN_PX)
        scale = inner.showing(from_ms(first_ms), from_ms(last_ms)).scale
        return view._replace(scale=scale).pinned(from_ms(first_ms), inner.left)

    def _follow_selection(self) -> None:
        (name, layers), editing = self._followed, self.editing
        self._followed = editing.name, editing.layers
        if name != editing.name:
            self.fitted, self.scrolled, self.folded, self.current = True, 0, set(), None
        if self.only_selected and layers != editing.layers:
            self._rows = None
        lit = {track for track, _ in editing.keys}
        if name != editing.name or not (lit <= set(self.plotted) if lit else layers == editing.layers):
            self.plot_selection()
        if editing.layers and layers != editing.layers and not self.held and self.isVisible():
            seen = {row.layer for row, _ in self.rows_in_sight()}
            if seen.isdisjoint(editing.layers):
                self.scroll_rows_to([row.layer for row in self.rows].index(editing.layers[0]) * ROW_HEIGHT)
        self.redraw()

    def _move_playhead(self) -> None:
        if not (self.isVisible() and self.is_open) or self._drawn is None:
            return
        before, now, view = self._playhead_ms, self.editing.key_ms, self.view
        if now != before and (view.start <= from_ms(before) <= view.end or not self.bench.transport.playing):
            self.reveal(now)
        for ms in (before, now):
            self.update(QRect(round(view.near_x(from_ms(ms))) - 6, 0, 13, self.height()))

    def _draw(self) -> QPixmap:
        pixmap = QPixmap(self.size() * self.devicePixelRatio())
        pixmap.setDevicePixelRatio(self.devicePixelRatio())
        pixmap.fill(QColor(theme.GROUND))
        font, body = self.font(), self.rect().adjusted(TITLES_WIDTH, ROWS_TOP, 0, 0)
        font.setPixelSize(11)
        with QPainter(pixmap) as painter:
            painter.setFont(font)
            painter.fillRect(0, 0, TITLES_WIDTH - 1, self.height(), QColor(theme.PANEL))
            if self.is_open:
                self._draw_header(painter)
                self._draw_titles(painter)
                painter.setClipRect(body)
                self._draw_body(painter, body)
            if advice := self._advice():
                painter.setPen(QColor(theme.DIM_TEXT))
                painter.drawText(body, Qt.AlignmentFlag.AlignCenter, advice)
        return pixmap

    def _advice(self) -> str:
        if not self.is_open:
            return "No clip is open."
        if not self.keys.clip.tracks:
            return (
                "No keys yet. Press + beside a layer to animate it."
                if self.keys.clip.layers
                else "Add a layer first."
            )
        return (
            "Select a layer or a track with keys to see its curves."
            if self.curves and not self.curves.curves
            else ""
        )

    def _draw_header(self, painter: QPainter) -> None:
        view, height, placing = self.view, self.height(), self.placing
        painter.setClipRect(view.left, 0, view.right, height)
        end = view.near_x(from_ms(placing.edges[-1]))
        for outside in (
            QRectF(0, MARKS_TOP, view.near_x(0), height),
            QRectF(end, MARKS_TOP, view.right, height),
        ):
            painter.fillRect(outside, painting.veiled("#000000", 110))
        draw_ruler(painter, view, self.rate, height)
        painting.draw_sections(painter, view, placing, height)
        for box, _, name in self.mark_boxes():
            painting.draw_mark(painter, box, name, name in placing.clip.marks, height)
        painter.fillRect(0, ROWS_TOP - 1, view.right, 1, QColor(theme.CONTROL))

    def _draw_titles(self, painter: QPainter) -> None:
        painter.setClipRect(0, ROWS_TOP, TITLES_WIDTH, self.height())
        lit = {("track", track) for track, _ in self.editing.keys} | {
            ("layer", each) for each in self.editing.layers
        }
        for row, top in self.rows_in_sight():
            box, colour = (
                QRect(0, top, TITLES_WIDTH - 1, ROW_HEIGHT),
                self.curves.colour(row.name) if self.curves else "",
            )
            is_lit = row.id in lit or (row.kind == "sound" and row.id == self.current)
            painting.draw_title(
                painter, box, row, self.placing, folded=row.name in self.folded, lit=is_lit, colour=colour
            )
            if row.id == self.current and self.hasFocus():
                painter.fillRect(0, top, 2, ROW_HEIGHT - 1, QColor(theme.ACCENT))

    def _draw_body(self, painter: QPainter, body: QRect) -> None:
        view, selected = self.view, self.keys.selected
        if box := self.selection_box():
            painter.fillRect(box, painting.veiled(theme.ACCENT, 16))
            for x in (box.left(), box.right() - 3):
                painter.fillRect(QRectF(x, box.top(), 3, box.height()), painting.veiled(theme.ACCENT, 170))
        if self.plot and self.curves:
            self.plot.draw(painter, body, self.curves, selected)
            return
        for row, top in self.rows_in_sight():
            if row.kind == "layer":
                painting.draw_summary(painter, view, top, row, self.placing, selected)
            elif row.kind == "track":
                painting.draw_track(painter, view, top, row.name, self.placing, selected)
            else:
                self._draw_sound(painter, row.name, top)

    def _draw_sound(self, painter: QPainter, name: str, top: int) -> None:
        media, sound, view = self.bench.document.media, self.placing.clip.sounds[name], self.view
        if (self._waveforms.media, self._waveforms.revision) != (media, media.revision):
            self._waveforms = Waveforms(media)
        for box, start in zip(self.sound_boxes(name, top), self.placing.comings(sound.at), strict=True):
            painter.fillRect(box, QColor(theme.PHASE))
            size, since = box.size().toSize(), max(view.time_at(box.left()) - from_ms(start), 0)
            painter.drawImage(
                box,
                self._waveforms.picture(
                    sound.key, since, view.scale, size.width(), size.height(), theme.LINK
                ),
            )
            words = sound.key + (f" on {sound.at}" if isinstance(sound.at, str) else "")
            room = QRectF(
                box.left() + 2, box.top(), self.fontMetrics().horizontalAdvance(words) + 4, box.height()
            )
            painter.fillRect(room & box, painting.veiled(theme.PHASE, 215))
            painting.draw_words(painter, room.adjusted(2, 0, 0, 0), words, theme.TEXT)
