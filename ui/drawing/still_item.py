"""The scene item for a picture, a label or a fill."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap, QTransform
from PySide6.QtWidgets import QGraphicsPixmapItem

from studio.timeline.nodes import Node
from ui.drawing.sprites import Sprite


class StillItem(QGraphicsPixmapItem):
    """It overrides nothing of Qt's, so painting it runs no Python."""

    def __init__(self) -> None:
        super().__init__()
        self.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
        self.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
        self._shown: object = None

    def present(self, node: Node, sprite: Sprite, density: float) -> None:
        x, y, corner = node.x * density, node.y * density, sprite.corner
        across, down = node.scale_x * sprite.enlargement, node.scale_y * sprite.enlargement
        rows = range(sprite.pixmap.height())
        if across == down == 1 and not node.angle:
            # On whole pixels it stays sharp, and Qt copies it instead of filtering it.
            left, top = math.floor(x + corner.x() + 0.5), math.floor(y + corner.y() + 0.5)
            if node.window:
                first, end = (max(round(edge * density) - top, 0) for edge in node.window)
                rows = rows[first:end]
            place = QTransform.fromTranslate(left, top + rows.start)
        else:
            if node.window and down > 0:
                first, end = (max(round((edge * density - y) / down - corner.y()), 0) for edge in node.window)
                rows = rows[first:end]
            place = QTransform.fromTranslate(x, y).rotate(node.angle).scale(across, down)
            place.translate(corner.x(), corner.y() + rows.start)
        self._show_rows(sprite.pixmap, rows)
        self.setTransform(place)
        self.setOpacity(node.alpha)

    def _show_rows(self, pixmap: QPixmap, rows: range) -> None:
        if self._shown != (shown := (pixmap.cacheKey(), rows)):
            self._shown = shown
            if len(rows) < pixmap.height():
                pixmap = pixmap.copy(0, rows.start, pixmap.width(), len(rows)) if rows else QPixmap()
            self.setPixmap(pixmap)
