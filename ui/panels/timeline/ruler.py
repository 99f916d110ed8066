"""The ruler, and what is marked down from it: the loop range, skips, drops, markers and flashing."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from studio.base.time import MS, NEVER, SECOND, Ticks, frame_at, frame_start, to_ms
from studio.timeline.log import Drop, Marker, Skip
from studio.timeline.snapping import round_step_ms
from studio.timeline.timeline import Timeline
from ui.panels.timeline.chart import RULER_HEIGHT
from ui.panels.timeline.view import View
from ui.playback.transport import Transport
from ui.style import theme

if TYPE_CHECKING:
    from studio.flashes.hazard import Hazard

LOOP_HEIGHT = 7
_LABEL_PX, _LEAST_TICK_PX = 64, 6


def time_label(time: Ticks) -> str:
    minutes, ms = divmod(abs(time) // MS, 60_000)
    seconds = f"{ms / 1000:06.3f}" if minutes else f"{ms / 1000:.3f}"
    seconds = seconds.rstrip("0").rstrip(".")
    return ("−" if time < 0 else "") + (f"{minutes}:{seconds}" if minutes else f"{seconds} s")


def interruptions(timeline: Timeline) -> Iterator[tuple[Ticks, str]]:
    for entry in timeline.take.log:
        if isinstance(entry, Skip | Drop | Marker):
            yield entry.at, entry.kind


def draw_ruler(painter: QPainter, view: View, rate: int, height: int) -> None:
    """Close in, the ticks are frames, and then every frame is named."""
    frame_px = SECOND / rate / view.scale
    frames = range(frame_at(view.start, rate), frame_at(view.end, rate) + 1)
    step = round_step_ms(to_ms(view.ticks(_LABEL_PX))) * MS
    if frame_px >= _LABEL_PX:
        labels = {frame_start(frame, rate): f"frame {frame}" for frame in frames}
    else:
        labels = {time: time_label(time) for time in range(view.start // step * step, view.end, step)}
    if frame_px >= _LEAST_TICK_PX:
        ticks = [frame_start(frame, rate) for frame in frames]
    else:
        minor = step // (4 if step in (2 * SECOND, 60 * SECOND) else 5)
        ticks = list(range(view.start // step * step, view.end, minor))
    for time in ticks:
        painter.fillRect(round(view.x_of(time)), RULER_HEIGHT - 3, 1, 3, QColor(theme.HOVER).lighter())
    painter.setPen(QColor(theme.DIM_TEXT))
    for time, label in labels.items():
        x = round(view.x_of(time))
        painter.fillRect(x, RULER_HEIGHT, 1, height, QColor(theme.PANEL))
        painter.fillRect(x, LOOP_HEIGHT + 2, 1, RULER_HEIGHT - LOOP_HEIGHT - 2, QColor(theme.HOVER).lighter())
        if view.left - 4 <= x <= view.right - 4 - painter.fontMetrics().horizontalAdvance(label):
            painter.drawText(x + 4, RULER_HEIGHT - 5, label)


def draw_flashes(painter: QPainter, view: View, flashes: Iterable["Hazard"], height: int) -> None:
    shade = QColor(theme.ERROR)
    shade.setAlpha(45)
    painter.setPen(QColor(theme.GROUND))
    for hazard in flashes:
        left = view.near_x(hazard.start)
        flag = QRectF(left, LOOP_HEIGHT + 2, max(view.near_x(hazard.end) - left, 3), 13)
        painter.fillRect(QRectF(left, RULER_HEIGHT, flag.width(), height), shade)
        painter.fillRect(flag, QColor(theme.ERROR))
        if painter.fontMetrics().horizontalAdvance("flashing") < flag.width():
            painter.drawText(flag, Qt.AlignmentFlag.AlignCenter, "flashing")


def draw_marks(painter: QPainter, view: View, transport: Transport, height: int) -> None:
    start, end = transport.loop_range
    left, right = view.near_x(start), view.near_x(end)
    chosen = (transport.loop_in, transport.loop_out) != (None, None)
    if chosen and transport.looping:
        shade = QColor(theme.GROUND)
        shade.setAlpha(100)
        painter.fillRect(QRectF(0, RULER_HEIGHT, left, height), shade)
        painter.fillRect(QRectF(right, RULER_HEIGHT, view.right, height), shade)
    if chosen or end != NEVER:
        lit = chosen and transport.looping
        painter.fillRect(QRectF(left, 1, right - left, 4), QColor(theme.EMITTER if lit else theme.HOVER))
        for x in (left, right - 4):
            painter.fillRect(QRectF(x, 0, 4, LOOP_HEIGHT), QColor(theme.ACCENT if lit else theme.DIM_TEXT))
    painter.setBrush(QColor(theme.ERROR))
    for time, kind in interruptions(transport.timeline):
        if view.start <= time <= view.end:
            x = round(view.x_of(time)) + 0.5
            colour = QColor(theme.ACCENT if kind == "marker" else theme.ERROR)
            painter.setPen(QPen(colour, 1, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(x, RULER_HEIGHT), QPointF(x, height))
            flag = QRectF(x - 0.5, LOOP_HEIGHT + 2, painter.fontMetrics().horizontalAdvance(kind) + 12, 13)
            painter.fillRect(flag, colour)
            painter.setPen(QColor(theme.GROUND))
            painter.drawText(flag, Qt.AlignmentFlag.AlignCenter, kind)
