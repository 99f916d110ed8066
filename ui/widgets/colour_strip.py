"""Colours side by side: swatches, or the stops of a gradient."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QLinearGradient, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QColorDialog, QWidget

from studio.particles.keys import WHITE
from ui.style.theme import ACCENT, GROUND, TEXT

_INSET = 9
_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class ColourStrip(QWidget):
    """A click opens a picker, which previews as one gesture. Stops are evenly spaced, as in Phaser."""

    edited = Signal(object)
    drag_began = Signal()
    drag_ended = Signal(bool)

    def __init__(self, name: str, gradient: bool) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumSize(60, 22)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip("Click a colour to change it")
        self.colours = [WHITE]
        self.current = 0
        self._gradient = gradient

    def show_colours(self, colours: Sequence[float]) -> None:
        self.colours = [int(colour) & WHITE for colour in colours]
        self.current = min(self.current, len(colours) - 1)
        self.update()

    def add_colour(self) -> None:
        self.current = len(self.colours)
        self.edited.emit([*self.colours, self.colours[-1]])

    def remove_colour(self) -> None:
        if len(self.colours) > 1:
            self.edited.emit([*self.colours[: self.current], *self.colours[self.current + 1 :]])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.current = min(range(len(self.colours)), key=lambda i: abs(self._x_of(i) - event.position().x()))
        self.update()
        if event.button() == Qt.MouseButton.LeftButton:
            self._pick()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(event.key() in _STEPS)  # Or the transport would have them.
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Return:
            self._pick()
        elif event.key() in _STEPS:
            self.current = (self.current + _STEPS[event.key()]) % len(self.colours)
            self.update()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        count, height = len(self.colours), self.height()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._gradient:
                ramp = QLinearGradient(_INSET, 0, self.width() - _INSET, 0)
                ramp.setStops([(i / max(count - 1, 1), QColor(each)) for i, each in enumerate(self.colours)])
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(ramp)
                painter.drawRoundedRect(self.rect(), 3, 3)
            for index, colour in enumerate(self.colours):
                marked = index == self.current and (count > 1 or self.hasFocus())
                painter.setBrush(QColor(colour))
                painter.setPen(QPen(QColor((TEXT if self._gradient else ACCENT) if marked else GROUND), 2))
                if self._gradient:
                    painter.drawEllipse(QPointF(self._x_of(index), height / 2), 6, 6)
                else:
                    width = self.width() / count
                    painter.drawRoundedRect(QRectF(index * width + 1, 1, width - 3, height - 2), 3, 3)

    def _x_of(self, index: int) -> float:
        if self._gradient:
            return _INSET + index / max(len(self.colours) - 1, 1) * (self.width() - 2 * _INSET)
        return (index + 0.5) / len(self.colours) * self.width()

    def _pick(self) -> None:
        dialog = QColorDialog(QColor(self.colours[self.current]), self.window())
        dialog.currentColorChanged.connect(partial(self._preview, self.current))
        dialog.finished.connect(lambda accepted: self.drag_ended.emit(bool(accepted)))
        dialog.finished.connect(dialog.deleteLater)
        self.drag_began.emit()
        dialog.open()

    def _preview(self, index: int, colour: QColor) -> None:
        self.edited.emit([*self.colours[:index], colour.rgb() & WHITE, *self.colours[index + 1 :]])
