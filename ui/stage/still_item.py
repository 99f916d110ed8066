"""The scene item for a picture, a label or a fill."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QTransform
from PySide6.QtWidgets import QGraphicsPixmapItem

from studio.timeline.nodes import Node
from ui.stage.pixmaps import Sprite


class StillItem(QGraphicsPixmapItem):
    """It overrides nothing of Qt's, so painting it runs no Python."""

    def __init__(self) -> None:
        super().__init__()
        self.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
        self.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
        self._sprite: Sprite | None = None

    def present(self, node: Node, sprite: Sprite, density: float) -> None:
        if sprite is not self._sprite:
            self._sprite = sprite
            self.setPixmap(sprite.pixmap)
        x, y, corner = node.x * density, node.y * density, sprite.corner
        across, down = node.scale_x * sprite.enlargement, node.scale_y * sprite.enlargement
        if across == down == 1 and not node.angle:
            # On whole pixels it stays sharp, and Qt copies it instead of filtering it.
            place = QTransform.fromTranslate(
                math.floor(x + corner.x() + 0.5), math.floor(y + corner.y() + 0.5)
            )
        else:
            place = QTransform.fromTranslate(x, y).rotate(node.angle).scale(across, down)
            place.translate(corner.x(), corner.y())
        self.setTransform(place)
        self.setOpacity(node.alpha)
