"""Phases, sounds and emitters along a ruler. Dragging anywhere scrubs."""

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from studio.audio.samples import SAMPLE_RATE
from studio.base.time import NEVER, SECOND, Ticks, frame_at, frame_start
from ui.widgets.panel import Panel
from ui.window import theme
from ui.workbench import Workbench

LABELS_WIDTH, RIGHT_MARGIN, LANE_HEIGHT = 72, 12, 22
LANES = ("", "Phases", "Sounds", "Emitters")
_RULER_SECONDS = (1, 2, 5, 10, 30, 60, 300, 1800)
_PAGE = 30 * SECOND
"""How much of play by hand is shown at a time."""


class Tracks(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.setAccessibleName("Timeline")
        self.setMinimumHeight(LANE_HEIGHT * len(LANES) + 6)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setToolTip("Drag to scrub. Double-click a phase to loop it.")
        self._bench, self._transport = bench, bench.transport
        self._span = (0, _PAGE)
        self._playhead_x = 0
        self._drawn: QPixmap | None = None
        self._resume = False
        self._transport.state_changed.connect(self._redraw)
        self._transport.moved.connect(self._move_playhead)

    def x_of(self, time: Ticks) -> float:
        start, end = self._span
        return LABELS_WIDTH + (min(time, end) - start) / (end - start) * (
            self.width() - LABELS_WIDTH - RIGHT_MARGIN
        )

    def time_at(self, x: float) -> Ticks:
        """On a whole frame."""
        start, end = self._span
        time = start + round(
            (x - LABELS_WIDTH) / (self.width() - LABELS_WIDTH - RIGHT_MARGIN) * (end - start)
        )
        rate = self._transport.timeline.project.settings.display_hz
        return frame_start(frame_at(time, rate), rate)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._redraw()
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._resume = self._transport.playing
        self._transport.pause()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._transport.seek(self.time_at(event.position().x()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._resume and not self._transport.playing:
            self._transport.toggle_play()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        phase = self._transport.timeline.phase_at(self.time_at(event.position().x()))
        if phase.end != NEVER:
            self._transport.set_loop(phase.start, phase.end)
        self._transport.seek(phase.start)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._drawn = self._drawn or self._draw_lanes()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._drawn)
            painter.fillRect(self._playhead_x - 1, 0, 2, self.height(), QColor(theme.TEXT))

    def _redraw(self) -> None:
        self._drawn = None
        self._move_playhead()
        self.update()

    def _move_playhead(self) -> None:
        timeline, time = self._transport.timeline, self._transport.time
        page = timeline.start + (time - timeline.start) // _PAGE * _PAGE
        span = (page, page + _PAGE) if timeline.end == NEVER else (timeline.start, max(timeline.end, SECOND))
        if span != self._span:
            self._span = span
            self._redraw()
        for x in (self._playhead_x, playhead_x := round(self.x_of(time))):
            self.update(QRect(x - 2, 0, 4, self.height()))
        self._playhead_x = playhead_x

    def _draw_lanes(self) -> QPixmap:
        timeline, transport = self._transport.timeline, self._transport
        pixmap = QPixmap(self.size() * self.devicePixelRatio())
        pixmap.setDevicePixelRatio(self.devicePixelRatio())
        pixmap.fill(QColor(theme.GROUND))
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.DIM_TEXT))
            for lane, title in enumerate(LANES):
                painter.drawText(
                    QRectF(10, lane * LANE_HEIGHT, 60, LANE_HEIGHT), Qt.AlignmentFlag.AlignVCenter, title
                )
            painter.setClipRect(LABELS_WIDTH, 0, self.width(), self.height())
            if transport.loop_in is not None or transport.loop_out is not None:
                self._bar(
                    painter, 0, *transport.loop_range, theme.LOOP if transport.looping else theme.CONTROL
                )
            self._ruler(painter)
            for phase in timeline.phases:
                skipped = phase.skipped_at is not None
                self._bar(
                    painter, 1, phase.start, phase.end, theme.SKIPPED if skipped else theme.PHASE, phase.name
                )
            for sound in timeline.sounds:
                length = (
                    NEVER
                    if sound.loop
                    else frame_start(len(self._bench.document.media.sound(sound.key)), SAMPLE_RATE)
                )
                self._bar(
                    painter, 2, sound.start, min(sound.stop, sound.start + length), theme.SOUND, sound.key
                )
            for cue in timeline.emitters:
                self._bar(painter, 3, cue.stop, timeline.gone_at(cue), theme.COASTING, "coasting")
                self._bar(painter, 3, cue.start, min(cue.stop, cue.hide), theme.EMITTER, cue.name)
        return pixmap

    def _ruler(self, painter: QPainter) -> None:
        start, end = self._span
        roomy = (each for each in _RULER_SECONDS if self.x_of(start + each * SECOND) - LABELS_WIDTH > 48)
        step = next(roomy, _RULER_SECONDS[-1]) * SECOND
        painter.setPen(QColor(theme.DIM_TEXT))
        for time in range(-(-start // step) * step, end, step):
            x = round(self.x_of(time)) + 0.5
            painter.drawLine(QPointF(x, LANE_HEIGHT - 8), QPointF(x, LANE_HEIGHT - 2))
            painter.drawText(QPointF(x + 4, LANE_HEIGHT - 7), f"{time // SECOND} s")

    def _bar(
        self, painter: QPainter, lane: int, start: Ticks, end: Ticks, color: str, title: str = ""
    ) -> None:
        if end < max(start, self._span[0]) or start > self._span[1]:
            return
        left = self.x_of(max(start, self._span[0]))
        box = QRectF(left, lane * LANE_HEIGHT + 2, max(self.x_of(end) - left - 1, 2), LANE_HEIGHT - 4)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(color))
        painter.drawRoundedRect(box, 3, 3)
        if painter.fontMetrics().horizontalAdvance(title) + 6 <= box.width():
            painter.setPen(QColor(theme.TEXT))
            painter.drawText(box.adjusted(4, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, title)


class TimelinePanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.column.addWidget(Tracks(bench))

    def refresh(self) -> None:
        """The tracks follow the transport."""
