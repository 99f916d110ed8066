"""The curve view's picture. Importing this loads pyqtgraph."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsScene, QWidget

from studio.project.changes.keys import KeyRef
from ui.panels.keys.curves import Curves
from ui.panels.keys.metrics import AXIS_WIDTH
from ui.panels.keys.painting import shape_of, veiled
from ui.style import theme
from ui.widgets import plots as plots  # It sets pyqtgraph up.

_SYMBOLS = {"diamond": "d", "square": "s", "round": "o"}
_MOST_WITH_HANDLES = 60


class CurvePlot:
    """Its items lie in the sheet's own pixels, and are drawn into the picture that the sheet keeps."""

    def __init__(self, sheet: QWidget) -> None:
        self._view: Any = pg.GraphicsView(sheet, background=None)
        self._view.hide()  # It is there for the axis, which measures itself in a view.
        self._scene = self._view.scene()
        self._scene.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self._lines: list[Any] = []
        self._shown: dict[Any, object] = {}
        self._stems = pg.PlotCurveItem(pen=theme.DIM_TEXT, connect="pairs", antialias=True)
        self._points = pg.ScatterPlotItem(pxMode=False, antialias=True)
        self._axis = pg.AxisItem("left", pen=theme.HOVER, textPen=theme.DIM_TEXT, maxTickLength=-3)
        font = sheet.font()
        font.setPixelSize(10)
        self._axis.setWidth(AXIS_WIDTH)
        self._axis.setStyle(tickFont=font, maxTickLevel=1, maxTextLevel=0, hideOverlappingLabels=True)
        for height, item in enumerate((self._axis, self._stems, self._points), 1):
            item.setZValue(height)
            self._scene.addItem(item)

    def draw(self, painter: QPainter, box: QRect, curves: Curves, selected: Collection[KeyRef]) -> None:
        """The axis is that of the first track with a selected key."""
        lit = {track for track, _ in selected}
        self._show_lines(curves)
        self._show_points(curves, selected)
        measured = min(
            filter(curves.is_number, curves.curves), key=lambda each: each not in lit, default=None
        )
        self._axis.setVisible(measured is not None)
        if measured:
            self._axis.setGeometry(QRectF(box.left(), box.top(), AXIS_WIDTH, box.height()))
            self._axis.setRange(*curves.scales[measured])
            self._axis.setTextPen(curves.colour(measured))
        self._scene.render(painter, QRectF(box), QRectF(box))

    def _show_lines(self, curves: Curves) -> None:
        wanted = [
            (points, veiled(curves.colour(track), alpha))
            for track in curves.curves
            for points, alpha in zip(curves.lines(track), (90, 255), strict=True)
        ]
        while len(self._lines) < len(wanted):
            self._lines.append(line := pg.PlotCurveItem(antialias=True))
            self._scene.addItem(line)
        for line in self._lines[len(wanted) :]:
            line.hide()
        for line, (points, colour) in zip(self._lines, wanted, strict=False):
            if (shown := (points[0].tobytes(), points[1].tobytes(), colour)) != self._shown.get(line):
                self._shown[line] = shown
                line.setData(*points, pen=colour, connect="finite")
            line.show()

    def _show_points(self, curves: Curves, selected: Collection[KeyRef]) -> None:
        handles = [*curves.handles(selected)] if len(selected) <= _MOST_WITH_HANDLES else []
        self._stems.setData(*_columns([point for _, *ends in handles for point in ends]), connect="pairs")
        spots = [(place, "o", 7, theme.TEXT) for _, _, place in handles]
        for key, place in sorted(curves.places(), key=lambda each: each[0] in selected):
            curve = curves.curves[key[0]]
            shape = _SYMBOLS[shape_of(curve.keys[key[1]], jumps=curve.kind == "flag")]
            colour = theme.ACCENT if key in selected else curves.colour(key[0])
            spots.append((place, shape, 12 if shape == "d" else 9, colour))
        places, symbols, sizes, colours = zip(*spots, strict=True) if spots else ((),) * 4
        brushes = [theme.brush(colour) for colour in colours]
        self._points.setData(
            *_columns(places), symbol=[*symbols], size=[*sizes], brush=brushes, pen=theme.GROUND
        )


def _columns(points: Sequence[QPointF]) -> tuple[Any, Any]:
    return np.array([each.x() for each in points]), np.array([each.y() for each in points])
