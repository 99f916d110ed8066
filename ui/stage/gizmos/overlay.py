"""All that is drawn over the picture, at the screen's own resolution."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPainter, QPixmap, QTransform
from PySide6.QtWidgets import QGraphicsView

from studio.timeline.nodes import Fill
from ui.drawing.scene import StageScene
from ui.stage.chosen_emitter import chosen_emitter
from ui.stage.gizmos.drawing import FiguresInView, blank_sheet, label_size, paint_label
from ui.stage.gizmos.emitter import emitter_figures
from ui.stage.gizmos.figure import Figure
from ui.stage.gizmos.placement import layer_figure
from ui.stage.gizmos.traces import Traces
from ui.stage.picking import box_of, is_scenery
from ui.style.theme import TEXT
from ui.workbench import Workbench


class Overlay:
    """What does not move with the playhead is painted once and kept, so that playing costs one copy."""

    def __init__(self, view: QGraphicsView, bench: Workbench, refresh: Callable[[], None]) -> None:
        self.traces = Traces(bench, refresh)
        self.box = QRectF()
        """Around what the selected layer draws, on the stage."""
        self.caption = ""
        self._view, self._bench = view, bench
        self.drawing = self._lay_out([])
        self._still_for: object = None
        self._is_frame = False
        self._kept: QPixmap | None = None

    def follow(self, scene: StageScene, can_simulate: bool) -> None:
        bench, viewport = self._bench, self._view.viewport()
        timeline, shown, emitter = bench.transport.timeline, bench.stage.shown, chosen_emitter(bench)
        self.traces.follow(emitter if can_simulate and (shown.trajectories or shown.coverage) else None)
        name = emitter if shown.alone else bench.selection.layer
        is_played = bench.programme.by_hand or bench.programme.recording
        if name not in timeline.spots or is_played or not shown.handles:
            name = None
        nodes = [node for node in scene.nodes if node.layer == name]
        if any(isinstance(node.content, Fill) and is_scenery(node, timeline.size) for node in nodes):
            name = None  # A veil covers the stage wherever its layer is.
        self._is_frame = name is not None and name != emitter
        box = box_of(scene, nodes) if self._is_frame else QRectF()
        caption = self.traces.caption(shown)
        if shown.alone and emitter and not scene.nodes:
            caption = f"{emitter} is not playing at the playhead"
        view = self._view.viewportTransform(), viewport.size(), viewport.devicePixelRatioF()
        spot = timeline.spot_at(name, bench.transport.time) if name else None
        still_for = timeline, spot, shown, self.traces.reach, caption, view
        if still_for == self._still_for and box == self.box:
            return
        before, self.box, self.caption = self.drawing.area, box, caption
        if spot is None:
            self.drawing = self._lay_out([])
        else:
            figures = (
                [layer_figure(timeline, spot, box)] if self._is_frame else emitter_figures(timeline, spot)
            )
            self.drawing = self._lay_out(figures)
        if still_for == self._still_for:
            viewport.update((before | self.drawing.area).toAlignedRect())
        else:
            self._still_for, self._kept = still_for, None
            viewport.update()

    def show_moving(self, figures: list[Figure]) -> None:
        """In place of all that `follow` shows. They may be different in each frame."""
        viewport, before = self._view.viewport(), self.drawing.area
        self.drawing, self._is_frame, self.caption, self.box = self._lay_out(figures), True, "", QRectF()
        if self._still_for is not None:
            self._still_for = None
            self.traces.follow(None)
            viewport.update()
        viewport.update((before | self.drawing.area).toAlignedRect())

    def paint(self, painter: QPainter) -> None:
        painter.setWorldTransform(QTransform())
        painter.setFont(self._view.font())
        if self.traces.reach or self.caption or (self.drawing.figures and not self._is_frame):
            self._kept = self._kept or self._paint_still()
            painter.drawPixmap(0, 0, self._kept)
        if self._is_frame:
            self.drawing.paint(painter)

    def _lay_out(self, figures: list[Figure]) -> FiguresInView:
        view = self._view
        return FiguresInView(
            figures, view.viewportTransform(), QRectF(view.viewport().rect()), QFontMetricsF(view.font())
        )

    def _paint_still(self) -> QPixmap:
        view, viewport = self._view, self._view.viewport()
        pixmap = blank_sheet(view)
        with QPainter(pixmap) as painter:
            painter.setFont(view.font())
            self.traces.paint(painter, view)
            if not self._is_frame:
                self.drawing.paint(painter)
            if self.caption:
                size = label_size(self.caption, QFontMetricsF(view.font()))
                corner = QPointF(8, viewport.height() - size.height() - 6)
                paint_label(painter, QRectF(corner, size), self.caption, TEXT)
        return pixmap
