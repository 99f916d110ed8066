"""Which layers lie under a point of the stage, judged by the pixels that they draw there."""

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QPainter

from studio.project.settings import Size
from studio.timeline.nodes import Art, Fill, Label, Node
from ui.drawing.scene import StageScene
from ui.drawing.sprites import wrap

_SLACK = 2
_FAINT, _SOLID, _OPAQUE = 12, 128, 250


def is_scenery(node: Node, stage: Size) -> bool:
    """The background and the veils, which cover the whole stage."""
    content = node.content
    if node.blend in ("add", "screen") or node.stencils:
        return False
    return isinstance(content, Art | Fill) and content.width >= stage.width and content.height >= stage.height


def layers_at(scene: StageScene, stage: Size, point: QPointF) -> list[str]:
    return [node.layer for node in nodes_at(scene, stage, point)]


def nodes_at(scene: StageScene, stage: Size, point: QPointF) -> list[Node]:
    """Front to back, with glows and shadows after all that is solid there. Scenery is left out."""
    area = QRect(point.toPoint(), point.toPoint()).adjusted(-_SLACK, -_SLACK, _SLACK, _SLACK)
    solid: list[Node] = []
    faint: list[Node] = []
    for position, node in reversed(list(enumerate(scene.nodes))):
        if not (scene.area.intersects(area) and box_of(scene, [node]).intersects(QRectF(area))):
            continue
        # Lettering is mostly gaps, so its whole box counts.
        alpha = 255 * node.alpha if isinstance(node.content, Label) else _most_alpha(scene, position, area)
        if is_scenery(node, stage):
            if alpha >= _OPAQUE:
                break
        elif alpha >= _FAINT:
            (solid if alpha >= _SOLID else faint).append(node)
    return solid + faint


def box_of(scene: StageScene, nodes: list[Node]) -> QRectF:
    box = QRectF()
    for node in nodes:
        box |= scene.node_items[node.id].sceneBoundingRect()
    return box


def _most_alpha(scene: StageScene, position: int, area: QRect) -> int:
    pixels = np.zeros((area.height(), area.width(), 4), np.uint8)
    image = wrap(pixels)
    with QPainter(image) as painter:
        painter.translate(-area.topLeft())
        scene.paint_nodes(painter, area, range(position, position + 1))
    return int(pixels[..., 3].max())
