"""Paints a picture larger than it is, in a fraction of Qt's time. Importing this loads numba."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from studio.art.picture import Pixels
from studio.particles.raster import quads
from studio.particles.raster.resampling import enlarge, taps


class Enlarger:
    def __init__(self) -> None:
        self._enlarged = np.empty(0, np.uint32)

    def paint(self, painter: QPainter, pixels: Pixels, exposed: QRectF) -> None:
        """Draw the `exposed` part of opaque `pixels`, through a painter that scales and shifts."""
        rows, columns, _ = pixels.shape
        view = painter.deviceTransform()
        box = (
            view.mapRect(exposed).toAlignedRect() & view.mapRect(QRectF(0, 0, columns, rows)).toAlignedRect()
        )
        if box.isEmpty():
            return
        stride, height = box.width() + -box.width() % quads.PIXELS, box.height()
        if len(self._enlarged) < stride * (height + 2):
            self._enlarged = np.empty(stride * (height + 2), np.uint32)
        across = taps(box.left() - view.dx(), stride, view.m11(), columns)
        down = taps(box.top() - view.dy(), height, view.m22(), rows)
        enlarge(pixels.reshape(-1).view(np.uint32), columns, *across, *down, self._enlarged)
        image = QImage(self._enlarged.data, box.width(), height, 4 * stride, QImage.Format.Format_RGB32)
        painter.save()
        painter.setWorldTransform(view.inverted()[0], combine=True)
        painter.drawImage(box.topLeft(), image)
        painter.restore()
