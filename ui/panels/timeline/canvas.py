"""The timeline's picture and its view."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QPainter, QPixmap, QWheelEvent

from studio.base.time import NEVER, Ticks
from ui.panels.timeline.bars import Bar, between
from ui.panels.timeline.chart import TimelineChart
from ui.panels.timeline.painting import draw_lane, draw_playhead, draw_titles
from ui.panels.timeline.ruler import draw_flashes, draw_marks, draw_ruler
from ui.panels.timeline.surface import TimeSurface
from ui.panels.timeline.view import View, extent
from ui.widgets.catch_up import CatchUp
from ui.workbench import Workbench

_MOST_PHASES_AT_ONCE = 60


class TimelineCanvas(TimeSurface):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.transport = bench.transport
        self._view = View(0, 1, self.width())
        self._chart: TimelineChart | None = None
        self._playhead: Ticks = self.transport.time
        self._shown_loop: object = None
        self._playing: object = None
        self._catch_up = CatchUp(self, bench.document, self._take_up_timeline)
        self.transport.timeline_changed.connect(self._follow_timeline)
        self.transport.state_changed.connect(self._take_up_loop)
        self.transport.moved.connect(self._move_playhead)
        bench.selection.changed.connect(self._show_selection)
        bench.stage.flashes_changed.connect(self.redraw)
        self._take_up_timeline()

    @property
    def chart(self) -> TimelineChart:
        """Made when first needed, so that a hidden panel costs nothing."""
        if self._chart is None:
            self._chart = TimelineChart(self.transport.timeline, self.bench.document.media)
        return self._chart

    @property
    def view(self) -> View:
        return self._view

    @property
    def extent(self) -> tuple[Ticks, Ticks]:
        return extent(self.transport.timeline, self.transport.time)

    def x_of(self, time: Ticks) -> float:
        return self.view.x_of(time)

    def look(self, view: View, fitted: bool = False) -> None:
        self.fitted = fitted
        if view != self.view:
            self._view = view
            self.redraw()
        self.view_changed.emit()

    def fit(self) -> None:
        self.look(self.view.showing(*self.extent), fitted=True)

    def zoom(self, factor: float, x: float | None = None) -> None:
        view, (start, end) = self.view, self.extent
        if x is None:
            x = self.x_of(self._playhead) if self._sees(self._playhead) else (view.left + view.right) / 2
        view = view.zoomed(factor, x)
        self.look(view.within(start, end), fitted=view.length >= end - start)

    def zoom_to_selection(self) -> None:
        """With nothing selected, to the playhead's phase."""
        bar = self._nearest_selected() or self.transport.timeline.phase_at(self._playhead)
        end = self.extent[1] if bar.end >= NEVER else bar.end
        margin = (end - bar.start) // 10
        self.look(self.view.showing(bar.start - margin, end + margin))

    def scroll_to(self, start: Ticks) -> None:
        first, last = self.extent
        latest = max(last - self.view.length, first)
        self.look(self.view._replace(start=min(max(start, first), latest)), self.fitted)

    def reveal(self, time: Ticks) -> None:
        if not (self.held or self._sees(time)):
            backwards = self.transport.playing and self.transport.clock.speed < 0
            start = time - self.view.length * (19 if backwards else 1) // 20
            self.look(self.view._replace(start=max(start, self.extent[0])))

    def is_selected(self, bar: Bar) -> bool:
        selection = self.bench.selection
        if not bar.row:
            return bar.kind != "completion" and bar.title == selection.phase
        if selection.cue is None or bar.row == selection.cue:
            return bar.row == selection.cue
        return (bar.clip or bar.title) == self._selected_target and any(
            grip.edge.row == selection.cue for grip in self.chart.grips(bar)
        )

    def draw_over(self, painter: QPainter) -> None:
        if self._sees(self._playhead):
            draw_playhead(painter, round(self.x_of(self._playhead)), self.height())

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.DevicePixelRatioChange):
            self._view = self.view._replace(right=self.width())
            self._refit()
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self.held:
            super().wheelEvent(event)

    def _sees(self, time: Ticks) -> bool:
        return self.view.start <= time <= self.view.end

    def redraw(self) -> None:
        if not (self.held and self._catch_up.isActive()):
            self.drawn = None
        self.update()

    def _refit(self) -> None:
        self.redraw()
        if self.fitted and not self.held:
            self.fit()
        else:
            self.view_changed.emit()

    def _follow_timeline(self) -> None:
        """In a drag of a long round the stage and the readout follow every move, and the bars catch up."""
        self._chart = None
        if self.held and len(self.transport.timeline.phases) <= _MOST_PHASES_AT_ONCE:
            self._catch_up.now()
        else:
            self._catch_up.soon()

    def _take_up_timeline(self) -> None:
        programme = self.bench.programme
        playing = self.bench.document.media, programme.scenario, programme.hand
        self.fitted |= playing != self._playing
        self._playing = playing
        self._note_target()
        self._refit()

    def _take_up_loop(self) -> None:
        if (
            loop := (self.transport.loop_in, self.transport.loop_out, self.transport.looping)
        ) != self._shown_loop:
            self._shown_loop = loop
            self.redraw()

    def _move_playhead(self) -> None:
        """The view turns a page when the playhead leaves it, unless the user had looked away."""
        before, self._playhead = self._playhead, self.transport.time
        if self._playhead != before and (self._sees(before) or not self.transport.playing):
            self.reveal(self._playhead)
        self.repaint_playhead(before, self._playhead)

    def _note_target(self) -> None:
        rows = self.transport.timeline.project.timing.cues
        self._selected_target = next(
            (row.clip or row.target for row in rows if row.id == self.bench.selection.cue), None
        )

    def _show_selection(self) -> None:
        self._note_target()
        self.redraw()
        bar = self._nearest_selected() if self.isVisible() and not self.transport.playing else None
        if bar and not between([bar], self.view.start, self.view.end):
            self.reveal(bar.start)

    def _nearest_selected(self) -> Bar | None:
        """A cue before its phase, and one in view before the rest."""
        lanes = [lane for track in self.chart.tracks.values() for lane in track]
        start, end, now = self.view.start, self.view.end, self._playhead
        return min(
            (bar for lane in lanes for bar in lane if self.is_selected(bar)),
            key=lambda bar: (
                not bar.row,
                bar.end < start or bar.start > end,
                max(bar.start - now, now - bar.end),
            ),
            default=None,
        )

    def draw(self) -> QPixmap:
        view, height, pixmap, font = self.view, self.height(), self.blank(), self.font()
        font.setPixelSize(11)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font)
            draw_titles(painter, view, self.chart.strips(view, height), height)
            painter.setClipRect(view.left, 0, view.right, height)
            draw_ruler(painter, view, self.transport.timeline.project.settings.display_hz, height)
            for lane in self.chart.lanes(view, height):
                font.setPixelSize(11 if lane.height >= 15 else 9)
                painter.setFont(font)
                draw_lane(painter, view, lane, self.waveforms, self.is_selected)
            font.setPixelSize(10)
            painter.setFont(font)
            draw_flashes(painter, view, self.bench.stage.flashes, height)
            draw_marks(painter, view, self.transport, height)
        return pixmap
