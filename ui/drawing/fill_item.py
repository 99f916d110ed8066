"""The scene item for a plain rectangle of colour, such as a veil."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QGraphicsRectItem, QStyleOptionGraphicsItem, QWidget

from studio.timeline.nodes import Fill, Node
from ui.drawing.placing import transform_of


class FillItem(QGraphicsRectItem):
    """Qt fills with a colour in less than half the time that it takes to blend a pixmap of it."""

    def __init__(self) -> None:
        super().__init__()
        self.setPen(Qt.PenStyle.NoPen)

    def present(self, node: Node, fill: Fill, density: float) -> None:
        width, height = fill.width * node.zoom * density, fill.height * node.zoom * density
        self.setRect(QRectF(-width / 2, -height / 2, width, height))
        self.setBrush(QColor(fill.color))
        self.setTransform(transform_of(node, density))
        self.setOpacity(node.alpha)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        """Upright, it keeps to whole pixels, so that two which touch leave no seam."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, self.transform().isRotating())
        super().paint(painter, option, widget)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
