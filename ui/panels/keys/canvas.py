"""What the dope sheet has in view: its stretch of time, its rows or curves, and where things lie."""

from collections.abc import Iterator
from operator import is_not
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QRectF

from studio.audio.samples import SAMPLE
from studio.base.time import MS, Ticks, from_ms
from studio.project.changes.keys import by_track
from studio.timeline.clips.run import Run, Stage
from ui.panels.keys import painting
from ui.panels.keys.curves import COLOURS, Curves, Scale
from ui.panels.keys.key_editing import KeyEditing
from ui.panels.keys.key_times import KeyTimes
from ui.panels.keys.metrics import AXIS_WIDTH, GRIP_PX, ROW_HEIGHT, ROWS_TOP, TITLES_WIDTH
from ui.panels.keys.rows import SheetRow, rows_of
from ui.panels.timeline.surface import TimeSurface
from ui.panels.timeline.view import View
from ui.workbench import Workbench

if TYPE_CHECKING:
    from ui.panels.keys.curve_plot import CurvePlot

_NOTCH_ROWS = 2
_MARGIN_PX, _LEAST_MS, _FURTHEST_OUT = 20, 100, 4


class SheetCanvas(TimeSurface):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.editing, self.keys = bench.clip_editing, KeyEditing(bench)
        self._view = View(0, 1, self.width(), TITLES_WIDTH)
        self.scrolled = 0
        """Pixels of rows above the first in sight."""
        self.folded: set[str] = set()
        self.only_selected = False
        self.current: tuple[str, str] | None = None
        """The `id` of the row that the keyboard works on."""
        self.plot: CurvePlot | None = None
        """While curves are shown in place of the rows' keys."""
        self.plotted: list[str] = []
        self._placing: KeyTimes | None = None
        self._rows: list[SheetRow] | None = None
        self._curves: Curves | None = None
        self._scales: dict[str, Scale] | None = None
        self._followed: tuple[str | None, tuple[str, ...]] = None, ()
        self._shown: tuple[object, ...] = (None,) * 3
        bench.document.changed.connect(self.keep_up)
        bench.programme.changed.connect(self.keep_up)
        self.editing.changed.connect(self._follow_selection)
        self._follow_selection()

    @property
    def is_open(self) -> bool:
        return self.editing.clip is not None

    @property
    def placing(self) -> KeyTimes:
        """This and the like are made when first needed, so that a hidden panel costs nothing."""
        self.keep_up()
        if self._placing is None:
            keys, run = self.keys, self.editing.run
            if not (run and run.clip is keys.clip and run.stage.orientation == keys.orientation):
                run = Run(Stage.of(keys.project, keys.orientation), keys.name, self.editing.arguments)
            self._placing = KeyTimes(run)
        return self._placing

    @property
    def rows(self) -> list[SheetRow]:
        self.keep_up()
        if self._rows is None:
            only = (self.only_selected and self.editing.layers) or None
            self._rows = rows_of(self.keys.clip, self.folded, only) if self.is_open else []
        return self._rows

    @property
    def curves(self) -> Curves | None:
        self.keep_up()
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
            self._view = self._showing(0, max(self.placing.fitted_ms if self.is_open else 0, _LEAST_MS))
        return self._view

    @property
    def extent(self) -> tuple[Ticks, Ticks]:
        view = self.view
        return -view.ticks(_MARGIN_PX), from_ms(self._last_ms) + view.length // (1 if self.held else 2)

    @property
    def most_scrolled(self) -> int:
        return max(len(self.rows) * ROW_HEIGHT - (self.height() - ROWS_TOP), 0)

    @property
    def rate(self) -> int:
        return self.keys.project.settings.display_hz

    @property
    def current_row(self) -> SheetRow | None:
        return next((row for row in self.rows if row.id == self.current), None)

    def x_of(self, ms: float) -> float:
        return painting.x_of(self.view, ms)

    def ms_at(self, x: float) -> float:
        return self.view.time_at(x) / MS

    def top_of(self, position: int) -> int:
        return ROWS_TOP + position * ROW_HEIGHT - self.scrolled

    def rows_between(self, top: float, bottom: float) -> Iterator[tuple[SheetRow, int]]:
        """Each with its top."""
        first, last = (int((y + self.scrolled - ROWS_TOP) // ROW_HEIGHT) for y in (top, bottom))
        for position in range(max(first, 0), min(last + 1, len(self.rows))):
            yield self.rows[position], self.top_of(position)

    def rows_in_sight(self) -> Iterator[tuple[SheetRow, int]]:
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

    def keep_up(self) -> None:
        """The window may be painted while an edit is still being told of, so the signal alone is too late."""
        now = self.keys.project, self.bench.transport.timeline, self.editing.clip
        if any(map(is_not, now, self._shown)):
            self._shown = now
            self.rebuild()

    def rebuild(self) -> None:
        self._placing = self._rows = None
        self.redraw()

    def redraw(self) -> None:
        self._curves = None
        super().redraw()

    def look(self, view: View, fitted: bool = False) -> None:
        self._view, self.fitted = view, fitted
        self.redraw()

    def fit(self) -> None:
        self.look(self._view, fitted=True)

    def zoom(self, factor: float, x: float | None = None) -> None:
        view = self.view
        if x is None:
            x = self.x_of(self.editing.key_ms)
            x = x if view.left <= x <= view.right else (view.left + view.right) / 2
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

    def event(self, event: QEvent) -> bool:
        kinds = QEvent.Type
        if event.type() in (kinds.Resize, kinds.DevicePixelRatioChange, kinds.FocusIn, kinds.FocusOut):
            self.redraw()
        return super().event(event)

    def scroll_down(self, notches: float) -> bool:
        self.scroll_rows_to(self.scrolled + round(notches * _NOTCH_ROWS * ROW_HEIGHT))
        return True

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
            if seen.isdisjoint(editing.layers) and editing.layers[0] in self.keys.clip.layers:
                self.scroll_rows_to([row.layer for row in self.rows].index(editing.layers[0]) * ROW_HEIGHT)
        self.redraw()
