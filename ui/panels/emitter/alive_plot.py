"""Live particles over time, with the playhead. Importing this loads pyqtgraph."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QGraphicsItem, QWidget

from studio.base.time import MS, NEVER
from studio.checks.emitters.runs import Census
from ui.style.theme import DIM_TEXT, TEXT
from ui.widgets.plots import QuietPlot

_MOST_POINTS = 600


class AlivePlot(QWidget):
    scrubbed = Signal(float)
    """Seconds from the emitter's start."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Live particles")
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self._seconds = 1.0
        self._plot = QuietPlot(self, "bottom")
        self._plot.axis.setHeight(16)
        self._plot.axis.tickStrings = lambda values, *_: [f"{value:g} s" for value in values]
        self.playhead = pg.InfiniteLine(pen=TEXT)
        dashed, words = pg.mkPen(DIM_TEXT, style=Qt.PenStyle.DotLine), {"color": DIM_TEXT, "position": 0.25}
        self._marks = [pg.InfiniteLine(pen=dashed, label=name, labelOpts=words) for name in ("stop", "hide")]
        for item in (*self._marks, self.playhead):
            self._plot.widget.addItem(item)
        # Then a move of the playhead costs only a copy of the pixels that it uncovers.
        for item in (self._plot.line, self._plot.axis):
            item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def show_census(self, census: Census) -> None:
        cue, steps = census.cue, np.arange(0, len(census.alive), len(census.alive) // _MOST_POINTS + 1)
        self._plot.line.setData(steps / census.rate, census.alive[steps])
        self._seconds = len(census.alive) / census.rate
        for mark, time in zip(self._marks, (cue.stop, cue.hide), strict=True):
            mark.setVisible(time != NEVER)
            if time != NEVER:
                mark.setPos((time - cue.start) / MS / 1000)
                self._seconds = max(self._seconds, mark.value())
        across = (-0.04 * self._seconds, 1.04 * self._seconds)
        self._plot.box.setRange(xRange=across, yRange=(0, 1.1 * max(int(census.alive.max()), 1)), padding=0)

    def show_playhead(self, seconds: float) -> None:
        self.playhead.setPos(min(max(seconds, 0), self._seconds))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.scrubbed.emit(min(max(self._plot.to_data(event.position()).x(), 0), self._seconds))
