"""The scene item for whatever the rasteriser draws. Importing this loads numba."""

from typing import Protocol

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QGraphicsRectItem, QStyleOptionGraphicsItem, QWidget

from studio.particles.raster.layer import Box, Mask, Rasteriser
from studio.timeline.nodes import Node
from ui.drawing.batches import Batch
from ui.drawing.textures import Textures

PLAIN = "NORMAL", False, None


class Placeable(Protocol):
    def place(self, rasteriser: Rasteriser, within: Box, alpha: float, tint: int) -> Box | None: ...


class RasterItem(QGraphicsRectItem):
    """It writes straight into the image being painted, so the painter may be shifted but not scaled."""

    def __init__(self) -> None:
        super().__init__()
        self.setPen(Qt.PenStyle.NoPen)
        self.rasteriser = Rasteriser()
        self._look: tuple[str, bool, Mask | None] = PLAIN
        self.batch: Batch | None = None

    def draw(
        self, node: Node, drawn: Placeable, textures: Textures, blend: str = "NORMAL", tint_fill: bool = False
    ) -> None:
        """`blend` is the content's own, which the node's replaces."""
        box, mask = drawn.place(self.rasteriser, textures.stage, node.alpha, node.tint), None
        if box and (node.stencils or node.window):
            seen, mask = textures.seen_of(node, box.within(textures.stage) or box)
            box = seen and drawn.place(self.rasteriser, seen, node.alpha, node.tint)
        self._look = node.blend.upper() or blend, tint_fill, mask
        self.setRect(QRectF(*box) if box else QRectF())

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        if self.rect().isEmpty() or (self.batch and not self.batch.is_due):
            return
        if self.batch:
            self.batch.is_due = False
        image, shift = painter.device(), painter.deviceTransform()
        assert isinstance(image, QImage)
        canvas = np.frombuffer(image.bits(), np.uint8).reshape(image.height(), -1, 4)
        clip = painter.clipBoundingRect().toRect()
        origin = -round(shift.dx()), -round(shift.dy())
        (self.batch or self).rasteriser.paint(
            canvas, origin, Box(clip.x(), clip.y(), clip.width(), clip.height()), *self._look
        )
