"""How late or early a build runs, along the reference. It is the player's scrub bar too."""

import html
import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QWidget

from studio.base.time import from_ms, to_ms
from studio.references.build_result import BuildResult, Timed
from ui.record.compare.verdicts import VERDICT_COLOURS, timed_in_words
from ui.review_state.player import Player
from ui.style.theme import ACCENT, CONTROL, DIM_TEXT, GOOD, GROUND, HOVER, PANEL, TEXT

_LEFT, _RIGHT, _NAMES, _UNTOLD, _AXIS = 76, 16, 20, 16, 18
_REACH = 7
_CENTRED = Qt.AlignmentFlag.AlignVCenter


def _round_step(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * each for each in (1, 2, 5, 10) if power * each >= least)


class DriftPlot(QWidget):
    def __init__(self, player: Player, result: BuildResult) -> None:
        super().__init__(accessibleName="Drift", mouseTracking=True)
        self._player, self._result = player, result
        drifts = [each.drift_ms or 0 for each in (*result.seen, *result.sounds)] + [
            by for _, by in result.drift
        ]
        room = max(result.tolerance_ms, 20) * 1.3
        self._low, self._high = min(min(drifts) * 1.15, -room), max(max(drifts) * 1.15, room)
        self._length = max(1, *(each.expected_ms for each in (*result.seen, *result.sounds)))
        self._drawn = QPixmap()
        """All but the playhead."""
        self.setFixedHeight(170)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        player.moved.connect(self.update)
        player.loaded.connect(self._follow_player)

    def x_of(self, ms: float) -> float:
        return self._area().left() + self._area().width() * ms / self._length

    def place_of(self, timed: Timed) -> QPointF:
        """What has no time lies in a row below the plot."""
        drift = timed.drift_ms
        y = self._area().bottom() + _UNTOLD / 2 if drift is None else self._y_of(drift)
        return QPointF(self.x_of(timed.expected_ms), y)

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        if self._drawn.size() != self.size() * ratio:
            self._drawn = QPixmap(self.size() * ratio)
            self._drawn.setDevicePixelRatio(ratio)
            self._drawn.fill(QColor(PANEL))
            with QPainter(self._drawn) as painter:
                painter.setFont(self.font())
                self._draw_phases(painter)
                self._draw_axes(painter)
                self._draw_drift(painter)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._drawn)
            x = self.x_of(to_ms(self._player.time))
            painter.fillRect(QRectF(x - 1, _NAMES, 2, self._area().height() + _UNTOLD), QColor(ACCENT))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point, area = event.position(), self._area()
        if event.buttons() & Qt.MouseButton.LeftButton and self._player.frames:
            self._player.pause()
            self._player.seek(from_ms(max(point.x() - area.left(), 0) / area.width() * self._length))
        every = (*self._result.seen, *self._result.sounds)
        near = [each for each in every if (self.place_of(each) - point).manhattanLength() <= _REACH]
        self.setToolTip("".join(f"<p>{html.escape(timed_in_words(each))}</p>" for each in near[:4]))

    def _follow_player(self) -> None:
        if self._player.frames:
            self._length, self._drawn = max(to_ms(self._player.clock.bounds[1]), self._length), QPixmap()
        self.update()

    def _area(self) -> QRectF:
        return QRectF(self.rect()).adjusted(_LEFT, _NAMES, -_RIGHT, -_UNTOLD - _AXIS)

    def _y_of(self, drift_ms: float) -> float:
        return self._area().bottom() - self._area().height() * (drift_ms - self._low) / (
            self._high - self._low
        )

    def _draw_phases(self, painter: QPainter) -> None:
        area, phases = self._area(), self._result.phases
        painter.fillRect(area, QColor(GROUND))
        ends = [*(each.expected_ms for each in self._result.seen[1:]), self._length]
        for phase, end in zip(phases, ends, strict=False):
            left, right = self.x_of(phase.expected_ms), self.x_of(end)
            painter.fillRect(QRectF(round(left), 3, 1, area.bottom() - 3), QColor(CONTROL))
            room, name = QRectF(left + 4, 0, right - left - 5, _NAMES), phase.name.rpartition("/")[2]
            name = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, int(room.width()))
            painter.setPen(QColor(TEXT if phase.verdict == "on time" else VERDICT_COLOURS[phase.verdict]))
            painter.drawText(room, _CENTRED, name if room.width() > 24 else "")

    def _draw_axes(self, painter: QPainter) -> None:
        area, tolerance = self._area(), self._result.tolerance_ms
        top, bottom = self._y_of(tolerance), self._y_of(-tolerance)
        painter.fillRect(QRectF(area.left(), top, area.width(), bottom - top), QColor(f"#1c{GOOD[1:]}"))
        painter.fillRect(QRectF(area.left(), round(self._y_of(0)), area.width(), 1), QColor(HOVER))
        painter.setPen(QColor(DIM_TEXT))
        step, to_the_right = _round_step((self._high - self._low) / 5), _CENTRED | Qt.AlignmentFlag.AlignRight
        for count in range(math.ceil(self._low / step), math.floor(self._high / step) + 1):
            room = QRectF(0, self._y_of(count * step) - 9, _LEFT - 8, 18)
            painter.drawText(
                room, to_the_right, f"{count * step:+,.0f} ms".replace("-", "−") if count else "on time"
            )
        step = _round_step(self._length * 70 / max(area.width(), 70))
        for count in range(int(self._length / step) + 1):
            room = QRectF(self.x_of(count * step) - 30, self.height() - _AXIS, 60, _AXIS)
            painter.drawText(room, Qt.AlignmentFlag.AlignCenter, f"{count * step / 1000:g} s")

    def _draw_drift(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(DIM_TEXT), 1.5))
        painter.drawPolyline([QPointF(self.x_of(ms), self._y_of(by)) for ms, by in self._result.drift])
        is_heard = any(each.verdict != "unknown" for each in self._result.sounds)
        for each in self._result.sounds if is_heard else ():
            painter.setPen(QPen(QColor(VERDICT_COLOURS[each.verdict]), 1.5))
            painter.drawLine(self.place_of(each) - QPointF(0, 5), self.place_of(each) + QPointF(0, 5))
        painter.setPen(QPen(QColor(GROUND), 1))
        for each in self._result.seen:
            painter.setBrush(QColor(VERDICT_COLOURS[each.verdict]))
            painter.drawEllipse(self.place_of(each), 4.5, 4.5)
