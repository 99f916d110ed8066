"""Paints a picture larger than it is, in a fraction of Qt's time. Importing this loads numba.

Each of the picture's rows is widened once, and the screen's rows are mixed from two of those.
"""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from studio.art.picture import Pixels
from studio.particles.raster import quads
from studio.particles.raster.compiling import kernel

_Taps = tuple[NDArray[np.int32], NDArray[np.uint32]]
"""For each screen pixel, the nearer of two source pixels, and the other's weight in all four bytes."""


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
        across = _taps(box.left() - view.dx(), stride, view.m11(), columns)
        down = _taps(box.top() - view.dy(), height, view.m22(), rows)
        _enlarge(pixels.reshape(-1).view(np.uint32), columns, *across, *down, self._enlarged)
        image = QImage(self._enlarged.data, box.width(), height, 4 * stride, QImage.Format.Format_RGB32)
        painter.save()
        painter.setWorldTransform(view.inverted()[0], combine=True)
        painter.drawImage(box.topLeft(), image)
        painter.restore()


def warm_up() -> None:
    taps, target = _taps(0, quads.PIXELS, 2, 2), np.empty(quads.PIXELS * (quads.PIXELS + 2), np.uint32)
    _enlarge(np.zeros(4, np.uint32), 2, *taps, *taps, target)


def _taps(first: float, count: int, zoom: float, length: int) -> _Taps:
    places = ((first + 0.5 + np.arange(count)) / zoom - 0.5) * 256
    near, weights = np.divmod(np.rint(places).clip(0, (length - 1) * 256 - 1).astype(np.int32), 256)
    return near, weights.astype(np.uint32) * 0x01010101


@kernel
def _enlarge(
    source: NDArray[np.uint32],
    source_width: int,
    columns: NDArray[np.int32],
    column_weights: NDArray[np.uint32],
    rows: NDArray[np.int32],
    row_weights: NDArray[np.uint32],
    target: NDArray[np.uint32],
) -> None:
    """`target` has two rows to spare, for the latest even and odd source rows that were widened."""
    width, height, widened = len(columns), len(rows), -1
    for y in range(height):
        for row in range(max(rows[y], widened + 1), rows[y] + 2):
            for x in range(0, width, quads.PIXELS):
                quad = quads.fetch(source, row * source_width, columns, x, quads.load(column_weights, x))
                quads.store(target, (height + row % 2) * width + x, quad)
            widened = row
        upper, lower = (height + rows[y] % 2) * width, (height + 1 - rows[y] % 2) * width
        weight = quads.solid(row_weights[y])
        for x in range(0, width, quads.PIXELS):
            quad = quads.mix(quads.load(target, upper + x), quads.load(target, lower + x), weight)
            quads.store(target, y * width + x, quad)
