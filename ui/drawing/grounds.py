"""What the stage is drawn on."""

from typing import Literal, TypeAlias

from PySide6.QtGui import QBrush, QColor, QImage, QPainter

Ground: TypeAlias = Literal["black", "dark", "light", "checkered", "transparent"]

_COLOURS = {"black": "#000000", "dark": "#23262d", "light": "#e8eaee", "transparent": "#00000000"}
_SQUARE = 16


def ground_brush(ground: Ground | QImage) -> QBrush:
    if isinstance(ground, QImage):
        return QBrush(ground)
    if ground != "checkered":
        return QBrush(QColor(_COLOURS[ground]))
    tile = QImage(2 * _SQUARE, 2 * _SQUARE, QImage.Format.Format_RGB32)
    tile.fill(QColor("#6b6f78"))
    with QPainter(tile) as painter:
        for corner in (0, _SQUARE):
            painter.fillRect(corner, corner, _SQUARE, _SQUARE, QColor("#888c95"))
    return QBrush(tile)
