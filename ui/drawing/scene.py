"""The stage: one item for each node, whose z-value is the node's depth."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise, permutations
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QImage, QPainter, QPolygonF
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene

from studio.art.picture import Pixels
from studio.project.media import Media
from studio.project.settings import Size
from studio.skeletons.stance import Stance
from studio.timeline.nodes import Fill, Node, Particles, Still
from ui.drawing.batches import Batch, batched
from ui.drawing.fill_item import FillItem
from ui.drawing.pixmaps import Pixmaps
from ui.drawing.placing import detail_of, is_slanted, sprite_transform, transform_of
from ui.drawing.sprites import Sprite
from ui.drawing.still_item import StillItem

if TYPE_CHECKING:
    from studio.skeletons.rig import Pose, Rig
    from ui.drawing.simulations import Simulations
    from ui.drawing.textures import Textures

_UNPAINTED = QGraphicsItem.GraphicsItemFlag.ItemHasNoContents


class StageScene(QGraphicsScene):
    """Its coordinates are the picture's pixels, `density` of them to one of the game's."""

    canvas: tuple[Pixels, tuple[int, int], Any]
    """For the rasteriser: what is being painted on, where its corner lies, and the box to paint."""

    def __init__(self, media: Media, stage: Size, density: float) -> None:
        super().__init__()
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.area = QRect(0, 0, round(stage.width * density), round(stage.height * density))
        self.setSceneRect(self.area)
        self.nodes: Sequence[Node] = ()
        self.node_items: dict[str, QGraphicsItem] = {}
        """By node id, back to front."""
        self._media = media
        self._density = density
        self._pixmaps = Pixmaps(media)
        self._painted: range | None = None
        self._batches: list[Batch] = []
        self._poses: dict[Stance, tuple[Rig, Pose]] = {}

    @property
    def particles(self) -> int:
        """How many are alive, in all emitters."""
        items: dict[str, Any] = self.node_items
        return sum(items[node.id].alive for node in self.nodes if isinstance(node.content, Particles))

    def prepare(self, node: Node) -> bool:
        """Do a little of what showing the node will take. True once it is ready."""
        if isinstance(content := node.content, Particles):
            return self._simulations.work_towards(node, content, self._media.sheet(content.preset.texture))
        if isinstance(content, Stance):
            return True
        if needs_rasteriser(node):
            self._textures.of(node, content)
        elif not _is_plain(node):
            self._sprite(node, content)
        for stencil in node.stencils:
            self._textures.of(stencil, stencil.shape)
        return True

    def outline_of(self, node: Node) -> QPolygonF:
        """The corners of a still node's content, however it is turned."""
        content, density = node.content, self._density
        assert not isinstance(content, Particles)
        if isinstance(content, Fill | Stance):
            if isinstance(content, Fill):
                box = QRectF(-content.width / 2, -content.height / 2, content.width, content.height)
            else:
                box = QRectF(*self._poses[content][1].box or (0, 0, 0, 0))
            return transform_of(node, density, node.zoom * density).map(QPolygonF(box))
        sprite = self._sprite(node, content)
        return sprite_transform(node, sprite, density).map(QPolygonF(QRectF(sprite.pixmap.rect())))

    def forget_media(self) -> None:
        self._pixmaps.clear()
        vars(self).pop("_textures", None)
        self.show_nodes(())

    def posed(self, nodes: Sequence[Node]) -> Sequence[Node]:
        """As `show_nodes` takes them."""
        if any(node.ride or type(node.content) is Stance for node in nodes):
            from studio.timeline.posed_skeletons import with_skeletons_posed

            nodes, self._poses = with_skeletons_posed(nodes, self._media)
        return nodes

    def show_nodes(self, nodes: Sequence[Node]) -> QRect:
        """Make the items match `nodes`, and return the area that now looks different."""
        before, leaving = {node.id: node for node in self.nodes}, dict(self.node_items)
        items, changed = {}, QRectF()
        for node in nodes:
            item = leaving.pop(node.id, None)
            if item is None or node != before[node.id]:
                if item is not None:
                    changed |= item.sceneBoundingRect()
                item = self._present(node, item)
                changed |= item.sceneBoundingRect()
            items[node.id] = item
        for item in leaving.values():
            changed |= item.sceneBoundingRect()
            self.removeItem(item)
        if list(items.values()) != list(self.node_items.values()):
            self._painted = None
            staying = (
                [key for key in one if key in other] for one, other in permutations((items, self.node_items))
            )
            for key, former in zip(*staying, strict=True):
                if key != former:
                    changed |= items[key].sceneBoundingRect()
            for front, back in pairwise(reversed(items.values())):
                back.stackBefore(front)
        self.nodes, self.node_items = nodes, items
        emitters = {at: items[node.id] for at, node in enumerate(nodes) if type(node.content) is Particles}
        self._batches, regrouped = batched(emitters)
        changed |= regrouped
        # Filtering reaches a pixel past an item's edge.
        return changed.toAlignedRect().adjusted(-1, -1, 1, 1) & self.area if changed else QRect()

    def cut_at_most_at(self, position: int) -> int:
        """Where the nodes can be painted in two goes, with the same pixels as in one."""
        return next((batch.places[0] for batch in self._batches if position in batch.places), position)

    def paint_nodes(self, painter: QPainter, area: QRect, which: range) -> None:
        """Paint only the nodes with these positions in `nodes`, through a painter that does not scale."""
        image, shift = painter.device(), painter.deviceTransform()
        assert isinstance(image, QImage)
        pixels = np.frombuffer(image.bits(), np.uint8).reshape(image.height(), -1, 4)
        self.canvas = pixels, (-round(shift.dx()), -round(shift.dy())), area.getRect()
        if which != self._painted:
            self._painted = which
            for position, item in enumerate(self.node_items.values()):
                item.setFlag(_UNPAINTED, position not in which)
        for batch in self._batches:
            batch.begin(which)
        self.render(painter, QRectF(area), QRectF(area))

    @cached_property
    def _simulations(self) -> "Simulations":
        from ui.drawing.simulations import Simulations

        return Simulations()

    @cached_property
    def _textures(self) -> "Textures":
        from ui.drawing.textures import Textures

        return Textures(self._pixmaps, self._density, (self.area.width(), self.area.height()))

    def _sprite(self, node: Node, content: Still) -> Sprite:
        return self._pixmaps.sprite(content, node.zoom * self._density, is_slanted(node), detail_of(node))

    def _present(self, node: Node, item: Any) -> QGraphicsItem:
        if isinstance(node.content, Particles):
            from ui.drawing.emitter_item import EmitterItem

            item = self._reused(item, EmitterItem)
            sheet = self._media.sheet(node.content.preset.texture)
            item.present(node, node.content, sheet, self._simulations, self._textures, self._density)
        elif isinstance(node.content, Stance):
            from ui.drawing.skeleton_item import SkeletonItem

            item = self._reused(item, SkeletonItem)
            item.present(node, *self._poses[node.content], self._textures, self._density)
        elif needs_rasteriser(node):
            from ui.drawing.raster_item import RasterItem

            item = self._reused(item, RasterItem)
            item.draw(node, self._textures.of(node, node.content), self._textures)
        elif _is_plain(node):
            item = self._reused(item, FillItem)
            item.present(node, node.content, self._density)
        else:
            item = self._reused(item, StillItem)
            item.present(node, self._sprite(node, node.content), self._density)
        item.setZValue(node.depth)
        presented: QGraphicsItem = item
        return presented

    def _reused(self, item: QGraphicsItem | None, kind: type[Any]) -> QGraphicsItem:
        if type(item) is not kind:
            if item is not None:
                self.removeItem(item)
            self.addItem(item := kind())
        return cast(QGraphicsItem, item)


def needs_rasteriser(node: Node) -> bool:
    """Showing such a node loads numba."""
    is_dressed = node.blend or node.stencils or node.tint != 0xFFFFFF
    return bool(is_dressed or isinstance(node.content, Particles | Stance))


def without_rasteriser(nodes: Sequence[Node]) -> list[Node]:
    """What can be shown of these until numba has loaded."""
    untinted = (node._replace(tint=0xFFFFFF) for node in nodes)
    return [node for node in untinted if not needs_rasteriser(node)]


def _is_plain(node: Node) -> bool:
    return isinstance(node.content, Fill) and not (node.content.radius or node.window)
