"""The timeline's picture and its view. The tracks are drawn once, and only the playhead moves over them."""

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap, QWheelEvent
from PySide6.QtWidgets import QWidget

from studio.base.time import NEVER, Ticks
from ui.panels.timeline.bars import Bar, between
from ui.panels.timeline.chart import Chart
from ui.panels.timeline.painting import draw_lane, draw_playhead, draw_titles
from ui.panels.timeline.ruler import draw_flashes, draw_marks, draw_ruler
from ui.panels.timeline.view import ZOOM_STEP, View, extent
from ui.panels.timeline.waveforms import Waveforms
from ui.style import theme
from ui.widgets.catch_up import CatchUp
from ui.workbench import Workbench

_WHEEL_NOTCH, _NOTCH_PX = 120, 80
_MOST_PHASES_AT_ONCE = 60


class Canvas(QWidget):
    view_changed = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.bench, self.transport = bench, bench.transport
        self.view = View(0, 1, self.width())
        self.fitted = True
        """The view keeps the whole round in sight, however long it becomes."""
        self.held = False
        """A drag is under way, so nothing else may move the view."""
        self._chart: Chart | None = None
        self._drawn: QPixmap | None = None
        self._waveforms = Waveforms(bench.document.media)
        self._playhead: Ticks = self.transport.time
        self._shown_loop: object = None
        self._playing: object = None
        self._catch_up = CatchUp(self, bench.document, self._take_up_timeline)
        self.transport.timeline_changed.connect(self._follow_timeline)
        self.transport.state_changed.connect(self._take_up_loop)
        self.transport.moved.connect(self._move_playhead)
        bench.selection.changed.connect(self._show_selection)
        bench.stage.flashes_changed.connect(self._redraw)
        self._take_up_timeline()

    @property
    def chart(self) -> Chart:
        """Made when first needed, so that a hidden panel costs nothing."""
        if self._chart is None:
            self._chart = Chart(self.transport.timeline, self.bench.document.media)
        return self._chart

    @property
    def extent(self) -> tuple[Ticks, Ticks]:
        return extent(self.transport.timeline, self.transport.time)

    def x_of(self, time: Ticks) -> float:
        return self.view.x_of(time)

    def look(self, view: View, fitted: bool = False) -> None:
        self.fitted = fitted
        if view != self.view:
            self.view = view
            self._redraw()
        self.view_changed.emit()

    def fit(self) -> None:
        self.look(self.view.showing(*self.extent), fitted=True)

    def zoom(self, factor: float, x: float | None = None) -> None:
        """Around `x`, or else the playhead, or the middle if that is out of view."""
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
        """What changes too often to be kept with the tracks."""
        if self._sees(self._playhead):
            draw_playhead(painter, round(self.x_of(self._playhead)), self.height())

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.DevicePixelRatioChange):
            self.view = self.view._replace(right=self.width())
            self._refit()
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        notches = (event.angleDelta().x() or event.angleDelta().y()) / _WHEEL_NOTCH
        if self.held:
            return
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom(ZOOM_STEP**notches, max(event.position().x(), self.view.left))
        else:
            self.scroll_to(self.view.start - self.view.ticks(notches * _NOTCH_PX))

    def paintEvent(self, event: QPaintEvent) -> None:
        self._drawn = self._drawn or self._draw_tracks()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._drawn)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw_over(painter)

    def _sees(self, time: Ticks) -> bool:
        return self.view.start <= time <= self.view.end

    def _redraw(self) -> None:
        if not (self.held and self._catch_up.isActive()):
            self._drawn = None
        self.update()

    def _refit(self) -> None:
        self._redraw()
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
            self._redraw()

    def _move_playhead(self) -> None:
        """The view turns a page when the playhead leaves it, unless the user had looked away."""
        before, self._playhead = self._playhead, self.transport.time
        if self._playhead != before and (self._sees(before) or not self.transport.playing):
            self.reveal(self._playhead)
        for time in (before, self._playhead):
            self.update(QRect(round(self.view.near_x(time)) - 6, 0, 13, self.height()))

    def _note_target(self) -> None:
        rows = self.transport.timeline.project.timing.cues
        self._selected_target = next(
            (row.clip or row.target for row in rows if row.id == self.bench.selection.cue), None
        )

    def _show_selection(self) -> None:
        self._note_target()
        self._redraw()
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

    def _draw_tracks(self) -> QPixmap:
        media, view, height = self.bench.document.media, self.view, self.height()
        if (self._waveforms.media, self._waveforms.revision) != (media, media.revision):
            self._waveforms = Waveforms(media)
        pixmap = QPixmap(self.size() * self.devicePixelRatio())
        pixmap.setDevicePixelRatio(self.devicePixelRatio())
        pixmap.fill(QColor(theme.GROUND))
        font = self.font()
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
                draw_lane(painter, view, lane, self._waveforms, self.is_selected)
            font.setPixelSize(10)
            painter.setFont(font)
            draw_flashes(painter, view, self.bench.stage.flashes, height)
            draw_marks(painter, view, self.transport, height)
        return pixmap
