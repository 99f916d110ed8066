"""The scene item for a picture, a label or a fill that Qt draws."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QGraphicsPixmapItem

from studio.timeline.nodes import Node
from ui.drawing.placing import is_slanted, sprite_transform
from ui.drawing.sprites import Sprite

_BY_ITS_BOX = QGraphicsPixmapItem.ShapeMode.BoundingRectShape
_SMOOTH = Qt.TransformationMode.SmoothTransformation


class StillItem(QGraphicsPixmapItem):
    """It overrides nothing of Qt's, so painting it runs no Python."""

    def __init__(self) -> None:
        super().__init__()
        self.setShapeMode(_BY_ITS_BOX)
        self.setTransformationMode(_SMOOTH)
        self._shown: object = None

    def present(self, node: Node, sprite: Sprite, density: float) -> None:
        place, rows = sprite_transform(node, sprite, density), range(sprite.pixmap.height())
        if node.window and (down := node.scale_y * sprite.enlargement):
            top = node.y * density + sprite.corner.y() * down if is_slanted(node) else place.dy()
            first, end = sorted(max(round((edge * density - top) / down), 0) for edge in node.window)
            rows = rows[first:end]
        self._show_rows(sprite.pixmap, rows)
        self.setTransform(place.translate(0, rows.start))
        self.setOpacity(node.alpha)

    def _show_rows(self, pixmap: QPixmap, rows: range) -> None:
        if self._shown != (shown := (pixmap.cacheKey(), rows)):
            self._shown = shown
            if len(rows) < pixmap.height():
                pixmap = pixmap.copy(0, rows.start, pixmap.width(), len(rows)) if rows else QPixmap()
            self.setPixmap(pixmap)
