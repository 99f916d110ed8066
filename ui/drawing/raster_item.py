"""The scene item for whatever the rasteriser draws. Importing this loads numba."""

from typing import Any, Protocol

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsRectItem, QStyleOptionGraphicsItem, QWidget

from studio.particles.raster.layer import Box, Mask, Rasteriser
from studio.timeline.nodes import Node
from ui.drawing.batches import Batch
from ui.drawing.textures import Textures

PLAIN = "NORMAL", False, None
_WORTH_PLACING_AGAIN = 150
"""Unless this many columns are cut off, it is quicker to draw them and leave them out."""


class Placeable(Protocol):
    def place(self, rasteriser: Rasteriser, within: Box, alpha: float, tint: int) -> Box | None: ...


class RasterItem(QGraphicsRectItem):
    """It writes straight into its scene's `canvas`, and not through the painter."""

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
            if seen and box.width > _WORTH_PLACING_AGAIN + seen.width:
                box = drawn.place(self.rasteriser, seen, node.alpha, node.tint)
            else:
                box = seen and self.rasteriser.keep_within(seen)
        self._look = node.blend.upper() or blend, tint_fill, mask
        self.setRect(QRectF(*box) if box else QRectF())

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        batch = self.batch if self.batch and self.batch.is_wanted else None
        if self.rect().isEmpty() or (batch and not batch.is_due):
            return
        if batch:
            batch.is_due = False  # The first of its items that Qt paints draws them all.
        scene: Any = self.scene()
        pixels, origin, clip = scene.canvas
        (batch or self).rasteriser.paint(pixels, origin, clip, *self._look)
