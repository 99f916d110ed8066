"""What controls with draggable handles share: one drag is one gesture, and Esc cancels it."""

from typing import Any

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from studio.particles.forms import tidy


class Handles(QWidget):
    edited = Signal(object)
    """All the numbers, in a list."""
    drag_began = Signal()
    drag_ended = Signal(bool)
    """False if the drag was cancelled."""
    held: int | None = None

    def __init__(self, name: str, limits: tuple[float, float], decimals: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.numbers: list[Any] = []
        self._limits, self._decimals = limits, decimals

    def handle_at(self, position: QPointF) -> int | None:
        raise NotImplementedError

    def number_at(self, position: QPointF) -> float:
        raise NotImplementedError

    def moved_to(self, index: int, number: float) -> list[float]:
        return [*self.numbers[:index], number, *self.numbers[index + 1 :]]

    def settle(self) -> None:
        """Fit the scale to the numbers. It stays still during a drag."""
        raise NotImplementedError

    def event(self, event: QEvent) -> bool:
        if self.held is not None and isinstance(event, QKeyEvent):
            event.accept()
            if event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Escape:
                self._let_go(keep=False)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.held = self.handle_at(event.position())
            if self.held is not None:
                self.grabKeyboard()
                self.drag_began.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.held is not None:
            low, high = self._limits
            number = tidy(min(max(round(self.number_at(event.position()), self._decimals), low), high))
            if (numbers := self.moved_to(self.held, number)) != self.numbers:
                self.edited.emit(numbers)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.held is not None and event.button() == Qt.MouseButton.LeftButton:
            self._let_go(keep=True)

    def _let_go(self, keep: bool) -> None:
        self.held = None
        self.releaseKeyboard()
        self.drag_ended.emit(keep)
        self.settle()
