"""Paints the stage into a picture, redrawing only what changed. The window and captures both use it."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QImage, QPainter

from studio.capture.frames import RenderedFrame
from studio.project.media import Media
from studio.project.settings import Size
from studio.timeline.nodes import Node
from ui.drawing.grounds import Ground, ground_brush
from ui.drawing.scene import StageScene
from ui.drawing.sprites import wrap

_WORTH_A_BACKDROP = 1 / 16
"""The share of the stage that must be changing before the still nodes under it are kept as one picture."""


class StageRenderer:
    """A picture of another shape than the stage gets bars of its ground."""

    def __init__(self, media: Media, stage: Size, size: tuple[int, int], ground: Ground = "black") -> None:
        width, height = size
        self.scene = StageScene(media, stage, min(width / stage.width, height / stage.height))
        self.pixels = np.zeros((height, width, 4), np.uint8)
        self.image = wrap(self.pixels)
        self._origin = QPoint(
            (width - self.scene.area.width()) // 2, (height - self.scene.area.height()) // 2
        )
        self._media = media
        self._revision: int | None = None
        self._backdrop = QImage(self.scene.area.size(), self.image.format())
        self._in_backdrop = 0
        self._still_before = 0
        self._ground: Ground | QImage | None = None
        self.set_ground(ground)

    def set_ground(self, ground: Ground | QImage) -> None:
        """What the next frames are drawn on: a named ground, or a picture of the stage's size."""
        if type(ground) is not type(self._ground) or ground != self._ground:
            self._ground, self._brush = ground, ground_brush(ground)
            self._in_backdrop, self._still_before, self._new_ground = 0, 0, True

    def render(self, nodes: Sequence[Node]) -> RenderedFrame:
        fresh = self._revision != self._media.revision
        if fresh:
            self._revision = self._media.revision
            self.scene.forget_media()
        nodes = self.scene.posed(nodes)
        still = _common_start(self.scene.nodes, nodes)
        changed = self.scene.show_nodes(nodes)
        fresh, self._new_ground = fresh or self._new_ground, False
        if fresh:
            changed = self.scene.area
        if changed.isEmpty():
            return RenderedFrame(self.pixels, None)
        self._keep_backdrop(self.scene.cut_at_most_at(still), changed)
        with QPainter(self.image) as painter:
            painter.translate(self._origin)
            if fresh and self.scene.area != self.image.rect():
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
                painter.fillRect(self.image.rect().translated(-self._origin), self._brush)
            self._paint(painter, changed, len(nodes))
        box = self.image.rect() if fresh else changed.translated(self._origin)
        return RenderedFrame(self.pixels, (box.left(), box.top(), box.right() + 1, box.bottom() + 1))

    def _keep_backdrop(self, still: int, changed: QRect) -> None:
        """Coins cover much of the stage, and everything under them would be repainted for each frame."""
        if still < self._in_backdrop:
            self._in_backdrop = 0
        area = self.scene.area
        large = changed.width() * changed.height() > _WORTH_A_BACKDROP * area.width() * area.height()
        if large and still == self._still_before and still > self._in_backdrop:
            with QPainter(self._backdrop) as painter:
                self._paint(painter, area, still, onto_backdrop=True)
            self._in_backdrop = still
        self._still_before = still

    def _paint(self, painter: QPainter, area: QRect, count: int, onto_backdrop: bool = False) -> None:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        if not self._in_backdrop:
            painter.fillRect(area, self._brush)
        elif not onto_backdrop:
            painter.drawImage(area.topLeft(), self._backdrop, area)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        self.scene.paint_nodes(painter, area, range(self._in_backdrop, count))


def _common_start(before: Sequence[Node], after: Sequence[Node]) -> int:
    differing = (index for index, (old, new) in enumerate(zip(before, after, strict=False)) if old != new)
    return next(differing, min(len(before), len(after)))
