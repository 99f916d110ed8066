"""A value over a particle's life, with points to drag. Importing this loads pyqtgraph."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF
from PySide6.QtGui import QMouseEvent

from studio.particles.forms import over_life, tidy
from studio.particles.keys import Form, form_of, numbers_of
from ui.style.theme import GROUND, TEXT
from ui.widgets.handles import Handles
from ui.widgets.plots import QuietPlot

_LIFE = np.linspace(0, 1, 161)
_REACH_PX = 16


class LifeCurve(Handles):
    """Points move only up and down, because Phaser spaces them evenly."""

    def __init__(
        self, name: str, usual: tuple[float, float], limits: tuple[float, float], decimals: int
    ) -> None:
        super().__init__(name, limits, decimals)
        self._usual = usual
        self._value: Any = None
        self._heights: list[float] = []
        self._plot = QuietPlot(self, "left")
        self._plot.axis.setWidth(34)
        self._points = pg.ScatterPlotItem(size=10, brush=TEXT, pen=GROUND)
        self._plot.widget.addItem(self._points)

    def show_value(self, value: Any) -> None:
        self._value, self.numbers = value, numbers_of(value)
        self._heights = [over_life(value, float(t)) for t in _LIFE]
        self._plot.line.setData(_LIFE, np.array(self._heights, float))
        self._points.setData(np.linspace(0, 1, len(self.numbers)), self.numbers)
        if self.held is None:
            self.settle()

    def settle(self) -> None:
        reached = [*self._usual, *self.numbers, *self._heights]
        low, high = min(reached), max(reached)
        margin = (high - low) * 0.12
        self._plot.box.setRange(xRange=(-0.03, 1.03), yRange=(low - margin, high + margin), padding=0)
        self._plot.axis.setTicks([[(tick, f"{tick:.4g}") for tick in (low, (low + high) / 2, high)]])

    def place_of(self, index: int) -> QPointF:
        return self._plot.to_pixels(index / (len(self.numbers) - 1), self.numbers[index])

    def handle_at(self, position: QPointF) -> int | None:
        index = min(range(len(self.numbers)), key=lambda i: abs(self.place_of(i).x() - position.x()))
        return index if abs(self.place_of(index).x() - position.x()) <= _REACH_PX else None

    def number_at(self, position: QPointF) -> float:
        return self._plot.to_data(position).y()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """On a curve of values, this adds a point, or removes the one under the pointer."""
        if form_of(self._value) is not Form.CURVE:
            return
        numbers, index = list(self.numbers), self.handle_at(event.position())
        if index is None:
            point = self._plot.to_data(event.position())
            after = min(max(int(point.x() * (len(numbers) - 1)), 0), len(numbers) - 2)
            numbers.insert(after + 1, tidy(round(point.y(), self._decimals)))
        elif len(numbers) > 2:
            del numbers[index]
        self.edited.emit(numbers)
