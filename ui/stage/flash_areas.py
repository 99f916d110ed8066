"""What was found to flash, shown on the stage. Nothing here blinks."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from studio.base.time import MS
from ui.drawing.sprites import wrap
from ui.stage.camera import CameraView
from ui.style import theme
from ui.workbench import Workbench

if TYPE_CHECKING:
    from studio.flashes.hazard import Hazard

_MARGIN = 50 * MS
_TINT = 110, 60, 255, 255
"""Blue, green, red and alpha."""
_STRIPE_CELLS = 3
_CAPTION_HEIGHT = 20


class FlashAreas:
    def __init__(self, view: CameraView, bench: Workbench) -> None:
        self._view, self._bench = view, bench
        self._shown: tuple[tuple[Hazard, ...], bool, tuple[str, Hazard] | None] = (), False, None
        self._time = bench.transport.time
        for signal in (
            bench.transport.moved,
            bench.transport.state_changed,
            bench.stage.flashes_changed,
            bench.stage.changed,
        ):
            signal.connect(self._follow)

    def _follow(self) -> None:
        options, transport = self._bench.stage, self._bench.transport
        moved, self._time = self._time != transport.time, transport.time
        if options.flash_still and (moved or transport.playing):
            options.show_flash_still(None)
        now = tuple(
            each for each in options.flashes if each.start - _MARGIN <= self._time <= each.end + _MARGIN
        )
        covered = bool(now) and transport.playing and options.shown.cover_flashes
        if self._shown != (shown := (now, covered, options.flash_still)):
            self._shown = shown
            self._view.viewport().update()

    def paint(self, painter: QPainter) -> None:
        (hazards, covered, still), stage = self._shown, self._view.stage_rect
        if not (hazards or still):
            return
        painter.save()
        painter.setTransform(self._view.viewportTransform())
        if still:
            place, hazard = still
            painter.fillRect(stage, QColor(theme.GROUND))
            picture = QRectF(
                stage.topLeft(), QSizeF(*hazard.size).scaled(stage.size(), Qt.AspectRatioMode.KeepAspectRatio)
            )
            picture.moveCenter(stage.center())
            painter.fillRect(picture, QColor(theme.CONTROL))
            if hazard.still is not None:
                height, width = hazard.still.shape[:2]
                painter.drawImage(
                    picture, QImage(hazard.still.data, width, height, QImage.Format.Format_RGB32)
                )
            _draw_area(painter, hazard, picture, covered=False)
            self._caption(painter, 0, f"A still of {place}, which flashes from {hazard.when}")
        for line, hazard in enumerate(() if still else hazards):
            _draw_area(painter, hazard, stage, covered)
            self._caption(
                painter, line, f"{'Covered: ' if covered else ''}{hazard.what} over {hazard.extent}"
            )
        painter.restore()

    def _caption(self, painter: QPainter, line: int, words: str) -> None:
        """At one size, however the stage is zoomed."""
        view = self._view
        stage = view.mapFromScene(view.stage_rect).boundingRect() & view.viewport().rect()
        painter.save()
        painter.resetTransform()
        painter.setFont(view.font())
        metrics = painter.fontMetrics()
        words = metrics.elidedText(words, Qt.TextElideMode.ElideMiddle, view.viewport().width() - 24)
        width = metrics.horizontalAdvance(words) + 14
        left = max(min(stage.left() + 5, view.viewport().width() - width - 5), 0)
        plate = QRectF(left, stage.top() + 5 + line * (_CAPTION_HEIGHT + 2), width, _CAPTION_HEIGHT)
        painter.fillRect(plate, QColor(theme.ERROR))
        painter.setPen(QColor(theme.GROUND))
        painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, words)
        painter.restore()


def _draw_area(painter: QPainter, hazard: "Hazard", picture: QRectF, covered: bool) -> None:
    scale = picture.width() / hazard.size[0]
    box = QRectF(*(side * scale for side in hazard.box)).translated(picture.topLeft())
    if covered:
        painter.fillRect(box, QColor(theme.HOVER))
    else:
        down, across = np.indices(hazard.area.shape)
        pixels = np.zeros((*hazard.area.shape, 4), np.uint8)
        pixels[hazard.area & ((down + across) // _STRIPE_CELLS % 4 == 0)] = _TINT
        painter.setOpacity(0.55)
        painter.drawImage(picture, wrap(pixels))
        painter.setOpacity(1)
    pen = QPen(QColor(theme.ERROR), 2)
    pen.setCosmetic(True)
    painter.setPen(pen)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(box)
