"""Plots that look the same everywhere. Importing this loads pyqtgraph, which is slow."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QVBoxLayout, QWidget

from ui.style.theme import ACCENT, DIM_TEXT, GROUND, HOVER

# Its tidying at exit is for PyQt, and makes PySide print a warning.
pg.setConfigOption("exitCleanup", False)


class QuietPlot:
    """A filled line that fills `holder` and leaves the mouse to it, so the wheel still scrolls the panel."""

    def __init__(self, holder: QWidget, axis: str) -> None:
        self.widget: Any = pg.PlotWidget(background=GROUND, enableMenu=False)
        self.widget.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        plot = self.widget.getPlotItem()
        plot.hideButtons()
        plot.disableAutoRange()
        plot.hideAxis("left" if axis == "bottom" else "bottom")
        self.axis = plot.getAxis(axis)
        font = holder.font()
        font.setPixelSize(10)
        self.axis.setStyle(tickFont=font, tickLength=3, maxTickLevel=0)
        self.axis.setPen(HOVER)
        self.axis.setTextPen(DIM_TEXT)
        fill = QColor(ACCENT)
        fill.setAlpha(40)
        self.line = pg.PlotCurveItem(pen=pg.mkPen(ACCENT, width=1.5), brush=fill, fillLevel=0, antialias=True)
        plot.addItem(self.line)
        self.box = plot.getViewBox()
        layout = QVBoxLayout(holder)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.widget)

    def to_data(self, position: QPointF) -> QPointF:
        return QPointF(self.box.mapSceneToView(self.widget.mapToScene(position.toPoint())))

    def to_pixels(self, x: float, y: float) -> QPointF:
        return QPointF(self.widget.mapFromScene(self.box.mapViewToScene(QPointF(x, y))))
