"""The stage's picture in the window: the game's frame, or one emitter alone, mixed with the underlay."""

from functools import cached_property
from time import perf_counter
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from studio.timeline.nodes import Node, Particles
from ui.drawing.grounds import Ground
from ui.drawing.renderer import StageRenderer
from ui.drawing.scene import without_rasteriser
from ui.stage.chosen_emitter import chosen_emitter
from ui.stage.clip_tools.onion_skin import with_ghosts
from ui.stage.foresight import Foresight
from ui.stage.picking import is_scenery
from ui.stage.underlay.feed import UnderlayFeed, current_underlay
from ui.workbench import Workbench

if TYPE_CHECKING:
    from ui.drawing.enlarging import Enlarger


class StagePicture:
    renderer: StageRenderer

    def __init__(self, view: QWidget, bench: Workbench) -> None:
        self.feed = UnderlayFeed(bench)
        self._bench = bench
        self._made_for: object = None
        self._mixed_in: tuple[QImage, float, bool] | None = None
        """The underlay, its opacity, and whether it is subtracted."""
        self._foresight = Foresight(view, bench, lambda: self.renderer.scene)

    def render(self, draws_particles: bool) -> QRectF:
        """Catch up with the playhead, and return the part of the stage that now looks different."""
        bench, timeline, began = self._bench, self._bench.transport.timeline, perf_counter()
        media, size, shown = bench.document.media, timeline.size, bench.stage.shown
        if self._made_for != (media, size):
            self._made_for = media, size
            self.renderer = StageRenderer(media, size, (size.width, size.height))
            # The picture is opaque, and Qt scales it faster for knowing that.
            self._image = QImage(
                self.renderer.pixels.data, size.width, size.height, QImage.Format.Format_RGB32
            )
        alone = chosen_emitter(bench) if shown.alone and not bench.clip_editing.on_show else None
        underlay = current_underlay(bench) if shown.underlay and not alone else None
        # As the ground, the underlay is what additive and other blend modes really meet.
        as_ground = underlay is not None and underlay.mix in ("background", "particles")
        footage = self.feed.picture(underlay, size, underlay.opacity if underlay and as_ground else 1)
        nodes, before = self._nodes(alone, underlay.mix if underlay and footage else ""), self._mixed_in
        plain: Ground = shown.ground if alone or timeline.take.clip else "black"
        self.renderer.set_ground(footage if footage and as_ground else plain)
        self._mixed_in = None
        if underlay and footage and not as_ground:
            self._mixed_in = footage, underlay.opacity, underlay.mix == "difference"
        box = self.renderer.render(nodes if draws_particles else without_rasteriser(nodes)).changed
        self._foresight.after_frame(began)
        if before != self._mixed_in:
            return QRectF(self._image.rect())
        return QRectF(box[0], box[1], box[2] - box[0], box[3] - box[1]) if box else QRectF()

    def paint(self, painter: QPainter, exposed: QRectF, has_kernels: bool) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        if has_kernels and painter.deviceTransform().m11() > 1:
            self._enlarger.paint(painter, self.renderer.pixels, exposed)
        else:
            painter.drawImage(0, 0, self._image)
        if self._mixed_in:
            footage, opacity, subtracted = self._mixed_in
            painter.save()
            painter.setOpacity(opacity)
            if subtracted:
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Difference)
            painter.drawImage(0, 0, footage)
            painter.restore()

    @cached_property
    def _enlarger(self) -> "Enlarger":
        from ui.drawing.enlarging import Enlarger

        return Enlarger()

    def _nodes(self, alone: str | None, mix: str) -> list[Node]:
        timeline, time = self._bench.compared or self._bench.transport.timeline, self._bench.transport.time
        if alone:
            return [node for node in timeline.game_nodes(time) if node.layer == alone]
        nodes = with_ghosts(self._bench, timeline.frame(time))
        if mix == "particles":
            return [node for node in nodes if isinstance(node.content, Particles)]
        return (
            [node for node in nodes if not is_scenery(node, timeline.size)] if mix == "background" else nodes
        )
