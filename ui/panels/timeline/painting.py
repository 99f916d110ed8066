"""Draws the bars that are in view, and what lies over them."""

from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen

from ui.panels.timeline.bars import Bar, Kind, Part, between
from ui.panels.timeline.chart import RULER_HEIGHT, Strip
from ui.panels.timeline.view import View
from ui.panels.timeline.waveforms import Waveforms
from ui.style import theme

_COLOURS: dict[Kind, str] = {
    "phase": theme.PHASE,
    "skipped": theme.SKIPPED,
    "clip": "#57458a",
    "motion": "#7d4a86",
    "completion": "#b9a5f0",
    "emitting": theme.EMITTER,
    "coasting": theme.COASTING,
    "spent": theme.COASTING,
    "hidden": theme.COASTING,
    "sound": "#1f4743",
    "loop": "#1f4353",
}
_WAVES: dict[Kind, str] = {"sound": "#3a8f84", "loop": "#3a84a3"}
_SLIVERS = _COLOURS | _WAVES
_LEAST_TEXT_HEIGHT, _LEAST_TEXT_WIDTH, _LEAST_WAVE_WIDTH = 10, 26, 4
_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft


def box_of(view: View, lane: Strip, span: Bar | Part) -> QRectF:
    left, top = round(view.near_x(span.start)), round(lane.top)
    width = max(round(view.near_x(span.end)) - left - 1, 1)
    return QRectF(left, top, width, max(round(lane.top + lane.height) - top - 1, 1))


def draw_titles(painter: QPainter, view: View, strips: list[Strip], height: int) -> None:
    painter.fillRect(0, 0, view.left, height, QColor(theme.PANEL))
    painter.fillRect(0, 0, view.right, RULER_HEIGHT, QColor(theme.PANEL))
    painter.setPen(QColor(theme.DIM_TEXT))
    for strip in strips:
        painter.fillRect(QRectF(0, strip.top - 1, view.right, 1), QColor(theme.CONTROL))
        painter.drawText(QRectF(10, strip.top, view.left, min(strip.height, 30)), _LEFT, strip.track)


def draw_lane(
    painter: QPainter, view: View, lane: Strip, waveforms: Waveforms, selected: Callable[[Bar], bool]
) -> None:
    free_from = float(view.left)
    for bar in between(lane.bars, view.start, view.end):
        chosen, box = selected(bar), box_of(view, lane, bar)
        if bar.kind == "completion":
            _draw_completion(
                painter, box, free_from, bar.title, theme.ACCENT if chosen else _COLOURS[bar.kind]
            )
            free_from = box.left() + 8
        elif box.width() < _LEAST_WAVE_WIDTH:
            painter.fillRect(box, theme.brush(theme.ACCENT if chosen else _SLIVERS[bar.kind]))
        else:
            for part in bar.parts:
                _draw_part(painter, view, box_of(view, lane, part), bar, part, waveforms)
            _draw_clip_marks(painter, view, box, bar)
            if chosen:
                outline(painter, box, theme.ACCENT)


def outline(painter: QPainter, box: QRectF, colour: str) -> None:
    painter.setPen(QColor(colour))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 2, 2)


def draw_playhead(painter: QPainter, x: int, height: int) -> None:
    painter.fillRect(x, RULER_HEIGHT - 4, 1, height, QColor(theme.TEXT))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.TEXT))
    corners = (-4.5, -10), (4.5, -10), (4.5, -5), (0, 0), (-4.5, -5)
    painter.drawPolygon([QPointF(x + 0.5 + across, RULER_HEIGHT + down) for across, down in corners])


def draw_readout(painter: QPainter, view: View, x: float, height: int, text: str, colour: str) -> None:
    """A line through the tracks, with words beside it on the ruler."""
    painter.setPen(QPen(QColor(colour), 1))
    painter.drawLine(QPointF(round(x) + 0.5, 0), QPointF(round(x) + 0.5, height))
    width = painter.fontMetrics().horizontalAdvance(text) + 14
    box = QRectF(max(x + 4 if x + 4 + width <= view.right else x - 4 - width, 0), 1, width, RULER_HEIGHT - 3)
    painter.fillRect(box, QColor(theme.CONTROL))
    outline(painter, box, colour)
    painter.setPen(QColor(theme.TEXT))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def _draw_completion(painter: QPainter, box: QRectF, free_from: float, event: str, colour: str) -> None:
    """A diamond, with its event's name before it where that fits. In a crowd, a tick."""
    if box.left() < free_from:
        painter.fillRect(QRectF(box.left(), box.center().y() - 2, 1, 4), QColor(colour).darker(140))
        return
    x, y, half = box.left(), box.center().y(), min(box.height() / 2 + 1, 4.5)
    room = QRectF(free_from, box.top() - 2, x - 8 - free_from, box.height() + 4)
    if box.height() >= _LEAST_TEXT_HEIGHT and painter.fontMetrics().horizontalAdvance(event) <= room.width():
        painter.setPen(QColor(theme.DIM_TEXT))
        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, event)
    painter.setPen(QColor(theme.GROUND))
    painter.setBrush(QColor(colour))
    painter.drawPolygon(
        [QPointF(x - half, y), QPointF(x, y - half), QPointF(x + half, y), QPointF(x, y + half)]
    )


def _draw_clip_marks(painter: QPainter, view: View, box: QRectF, bar: Bar) -> None:
    """A notch at each, and its name where that fits between the bar's title and the next."""
    metrics, colour = painter.fontMetrics(), QColor(_COLOURS["completion"])
    places = {round(view.near_x(time)): name for name, time in reversed(bar.marks)}
    title_ends = max(box.left(), view.left) + metrics.horizontalAdvance(bar.title) + 6
    for x, until in pairwise([*sorted(places), box.right()]):
        is_clear = x > title_ends
        painter.fillRect(
            QRectF(x - 1, box.bottom(), 2, -(box.height() if is_clear else 3)).normalized(), colour
        )
        fits = metrics.horizontalAdvance(places[int(x)]) + 7 <= until - x
        if is_clear and fits and box.height() >= _LEAST_TEXT_HEIGHT:
            painter.setPen(colour.lighter(115))
            painter.drawText(QRectF(x + 4, box.top() - 2, until - x, box.height() + 4), _LEFT, places[int(x)])


def _draw_part(
    painter: QPainter, view: View, box: QRectF, bar: Bar, part: Part, waveforms: Waveforms
) -> None:
    colour = QColor(_COLOURS[part.kind])
    if part.kind == "spent":
        painter.fillRect(QRectF(box.left(), box.center().y() - 1, box.width(), 2), colour)
        painter.fillRect(QRectF(box.right() - 1, box.top(), 2, box.height()), QColor(theme.EMITTER))
        return
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QBrush(colour, Qt.BrushStyle.BDiagPattern) if part.kind == "hidden" else QBrush(colour))
    painter.drawRoundedRect(box, 2, 2)
    if part.kind in _WAVES:
        ratio = painter.device().devicePixelRatio()
        size, since = (box.size() * ratio).toSize(), max(view.time_at(box.left()) - bar.start, 0)
        wave = waveforms.picture(
            bar.title, since, view.scale / ratio, size.width(), size.height(), _WAVES[part.kind]
        )
        painter.drawImage(box, wave)
    room = box.adjusted(max(view.left - box.left(), 0) + 4, -2, -1, 2)
    if box.height() >= _LEAST_TEXT_HEIGHT and room.width() >= _LEAST_TEXT_WIDTH:
        first, metrics = part is bar.parts[0], painter.fontMetrics()
        words = metrics.elidedText(
            bar.title if first else part.kind, Qt.TextElideMode.ElideRight, int(room.width())
        )
        if part.kind in _WAVES:
            # The name keeps to the top, on a backing, so that the waveform does not strike it through.
            room.setHeight(min(room.height(), 18))
            colour.setAlpha(215)
            painter.fillRect(
                QRectF(room.left() - 3, room.top(), metrics.horizontalAdvance(words) + 6, 16) & box, colour
            )
        painter.setPen(QColor(theme.TEXT if first else theme.DIM_TEXT))
        painter.drawText(room, _LEFT, words)
