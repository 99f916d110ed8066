"""An emitter's trajectories and the area that it covers, worked out off the GUI thread."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QPolygonF, QTransform
from PySide6.QtWidgets import QGraphicsView

from studio.base.errors import InputError
from ui.background.latest import Latest
from ui.drawing.options import Shown
from ui.drawing.sprites import wrap
from ui.stage.chosen_emitter import whole_run
from ui.stage.gizmos.drawing import blank_sheet
from ui.workbench import Workbench

if TYPE_CHECKING:
    from studio.timeline.particle_paths import Reach

_FILL, _RIM = (25, 17, 30, 30), (185, 125, 225, 225)
"""Premultiplied blue, green, red and alpha."""


class Traces:
    def __init__(self, bench: Workbench, arrived: Callable[[], None]) -> None:
        self.reach: Reach | None = None
        """The newest result, which may be an edit or two behind."""
        self.worker = Latest(bench.tasks)
        self._bench, self._arrived = bench, arrived
        self._asked: object = None
        self._painted: tuple[object, QPixmap] | None = None
        self._layer: str | None = None

    def follow(self, layer: str | None) -> None:
        """Keep up with this emitter, or with none."""
        if layer != self._layer:
            self._layer, self.reach, self._asked = layer, None, None
        if layer is None:
            return
        transport = self._bench.transport
        node, particles = whole_run(transport.timeline, layer, transport.time)
        sheet, size = self._bench.document.media.sheet(particles.preset.texture), transport.timeline.size
        if self._asked != (node, sheet, size):
            from studio.timeline.particle_paths import reach

            self._asked = node, sheet, size
            self.worker.ask(lambda: reach(node, particles, sheet, (size.width, size.height)), self._take)

    def caption(self, shown: Shown) -> str:
        if self.reach is None:
            return ""
        parts = [f"covers {self.reach.covered.mean():.0%} of the stage"] if shown.coverage else []
        if self.reach.cut_at_ms is not None:
            parts.append(f"traced for its first {self.reach.cut_at_ms / 1000:.1f} s only")
        return f"{self._layer}: {', '.join(parts)}" if parts else ""

    def paint(self, painter: QPainter, view: QGraphicsView) -> None:
        if self.reach is None:
            return
        to_view, shown = view.viewportTransform(), self._bench.stage.shown
        inputs = self.reach, to_view, shown, view.viewport().size(), view.devicePixelRatioF()
        if self._painted is None or self._painted[0] != inputs:
            self._painted = inputs, blank_sheet(view)
            with QPainter(self._painted[1]) as own:
                self._paint_afresh(own, self.reach, to_view, shown)
        # Until the next result comes, the last one goes along with an emitter that is being dragged.
        spot, node = self._bench.transport.timeline.spots[self.reach.node.layer], self.reach.node
        painter.drawPixmap(QPointF(spot.x - node.x, spot.y - node.y) * to_view.m11(), self._painted[1])

    @staticmethod
    def _paint_afresh(painter: QPainter, reach: "Reach", to_view: QTransform, shown: Shown) -> None:
        from studio.timeline.particle_paths import CELL

        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if shown.coverage:
            covered = reach.covered
            around = np.pad(covered, 1, "edge")
            inner = covered & around[:-2, 1:-1] & around[2:, 1:-1] & around[1:-1, :-2] & around[1:-1, 2:]
            pixels = np.array([(0, 0, 0, 0), _RIM, _FILL], np.uint8)[covered.astype(np.intp) + inner]
            area = QRectF(0, 0, covered.shape[1] * CELL, covered.shape[0] * CELL)
            painter.drawImage(to_view.mapRect(area), wrap(pixels))
        if shown.trajectories:
            on_light = shown.alone and shown.ground == "light"
            painter.setPen(QPen(QColor(30, 40, 70, 150) if on_light else QColor(255, 255, 255, 120), 0))
            for path in reach.paths:
                painter.drawPolyline(to_view.map(QPolygonF([QPointF(x, y) for x, y in path.tolist()])))

    def _take(self, result: "Reach | InputError") -> None:
        if isinstance(result, InputError):
            self.reach = None
            self._bench.document.refused.emit(f"No trajectories: {result}")
        elif result.node.layer == self._layer:
            self.reach = result
        self._arrived()
