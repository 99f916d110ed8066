"""A slider for one number, or for the two ends of a range."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen

from ui.style.theme import ACCENT, DIM_TEXT, HOVER, PANEL
from ui.widgets.handles import Handles

_INSET = 7


class Slider(Handles):
    """It spans the `usual` values, and grows to hold others. Its handles may meet and cross."""

    def __init__(
        self, name: str, usual: tuple[float, float], limits: tuple[float, float], decimals: int
    ) -> None:
        super().__init__(name, limits, decimals)
        self.setMinimumSize(40, 20)
        self._usual = self._span = usual

    def show_numbers(self, numbers: Sequence[float]) -> None:
        self.numbers = list(numbers)
        if self.held is None:
            self.settle()
        self.update()

    def settle(self) -> None:
        self._span = min(self._usual[0], *self.numbers), max(self._usual[1], *self.numbers)
        self.update()

    def x_of(self, number: float) -> float:
        low, high = self._span
        return _INSET + (number - low) / (high - low) * (self.width() - 2 * _INSET)

    def handle_at(self, position: QPointF) -> int:
        return min(range(len(self.numbers)), key=lambda i: abs(self.x_of(self.numbers[i]) - position.x()))

    def number_at(self, position: QPointF) -> float:
        low, high = self._span
        return low + min(max((position.x() - _INSET) / (self.width() - 2 * _INSET), 0), 1) * (high - low)

    def moved_to(self, index: int, number: float) -> list[float]:
        numbers = sorted(super().moved_to(index, number))
        self.held = numbers.index(number)
        return numbers

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if self.held is not None and abs(self.x_of(self.numbers[self.held]) - event.position().x()) > _INSET:
            self.mouseMoveEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        y, places = self.height() / 2, [self.x_of(number) for number in self.numbers]
        colour = QColor(DIM_TEXT if self.property("unset") else ACCENT)
        origin = places[0] if len(places) > 1 else self.x_of(max(self._span[0], 0))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for ink, left, right in (
                (QColor(HOVER), _INSET, self.width() - _INSET),
                (colour, origin, places[-1]),
            ):
                painter.setPen(QPen(ink, 3, c=Qt.PenCapStyle.RoundCap))
                painter.drawLine(QPointF(left, y), QPointF(right, y))
            painter.setPen(QPen(QColor(PANEL), 1.5))
            painter.setBrush(colour)
            for x in places:
                painter.drawEllipse(QPointF(x, y), 5.5, 5.5)
