"""The player's scrub bar, with a marker for each note."""

import html
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from studio.references.history import Note
from ui.review_state.note_marks import Mark
from ui.review_state.player import Player
from ui.style.theme import ACCENT, CONTROL, DIM_TEXT, ERROR, HOVER, LOOP, PANEL

_INSET, _MARKERS, _TRACK = 14, 14, 14
_REACH = 6


class ScrubBar(QWidget):
    note_clicked = Signal(Note)

    def __init__(self, player: Player) -> None:
        super().__init__(accessibleName="Scrub bar", mouseTracking=True)
        self.marks: Sequence[Mark] = ()
        self._player = player
        self._scrubbing = False
        self.setFixedHeight(_MARKERS + _TRACK + 6)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        for signal in (player.moved, player.loaded, player.state_changed):
            signal.connect(self.update)

    def x_of(self, frame: float) -> float:
        """The middle of a frame's share of the bar."""
        return _INSET + (frame + 0.5) * self._frame_width()

    def paintEvent(self, event: QPaintEvent) -> None:
        player = self._player
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(PANEL))
            painter.fillRect(self._band(0, max(player.frames - 1, 0), _MARKERS, _TRACK), QColor(CONTROL))
            if not player.frames:
                return
            painter.fillRect(self._band(0, player.frame, _MARKERS, _TRACK), QColor(HOVER))
            if player.marked:
                painter.fillRect(self._band(*player.marked, _MARKERS, _TRACK), QColor(LOOP))
            if self._frame_width() >= 5:
                for frame in range(1, player.frames):
                    tick = QRectF(round(self.x_of(frame - 0.5)), _MARKERS + _TRACK - 4, 1, 4)
                    painter.fillRect(tick, QColor(PANEL))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for mark in sorted(self.marks, key=lambda mark: mark.open):
                painter.setBrush(QColor(ERROR if mark.open else DIM_TEXT))
                left, right = self.x_of(mark.first), self.x_of(mark.last)
                painter.drawRoundedRect(QRectF(left, 6, right - left + 0.01, 3), 1.5, 1.5)
                painter.drawEllipse(QPointF(left, 7.5), 4.5, 4.5)
            painter.setBrush(QColor(ACCENT))
            painter.drawRoundedRect(QRectF(self.x_of(player.frame) - 1.5, _MARKERS - 2, 3, _TRACK + 4), 1, 1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        mark = self._mark_at(event.position())
        self._scrubbing = mark is None
        if mark:
            self.note_clicked.emit(mark.note)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._scrubbing and self._player.frames:
            self._player.show_frame(int((event.position().x() - _INSET) / self._frame_width()))
        mark = self._mark_at(event.position())
        self.setToolTip(f"<p>{html.escape(f'{mark.note.by}: {mark.note.text}')}</p>" if mark else "")

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._scrubbing = False

    def _frame_width(self) -> float:
        return (self.width() - 2 * _INSET) / max(self._player.frames, 1)

    def _band(self, first: int, last: int, top: float, height: float) -> QRectF:
        return QRectF(self.x_of(first - 0.5), top, (last - first + 1) * self._frame_width(), height)

    def _mark_at(self, point: QPointF) -> Mark | None:
        def distance(mark: Mark) -> float:
            return abs(self.x_of(mark.first) - point.x())

        near = (mark for mark in self.marks if point.y() < _MARKERS and distance(mark) <= _REACH)
        return min(near, key=distance, default=None)
