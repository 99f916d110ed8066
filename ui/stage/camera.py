"""A view that fits the stage, until it is zoomed or panned."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView

MARGIN = 10
MIN_ZOOM, MAX_ZOOM = 0.05, 16.0
ZOOM_STEP = 1.25
_NOTCH = 120
_ROOM = 1_000_000


class CameraView(QGraphicsView):
    """Its scene is in the game's coordinates."""

    reframed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setScene(QGraphicsScene(self))
        self.setSceneRect(-_ROOM, -_ROOM, 2 * _ROOM, 2 * _ROOM)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.stage_rect = QRectF(0, 0, 1, 1)
        self.zoom = 1.0
        self._centre = QPointF()
        self._fitted = True

    def on_stage(self, position: QPointF) -> QPointF:
        return self.viewportTransform().inverted()[0].map(position)

    def fit(self) -> None:
        room, stage = self.viewport().size(), self.stage_rect
        zoom = min((room.width() - 2 * MARGIN) / stage.width(), (room.height() - 2 * MARGIN) / stage.height())
        self._look(stage.center(), max(zoom, MIN_ZOOM), fitted=True)

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        """`about` is a point of the stage that stays where it is."""
        zoom, about = (
            min(max(self.zoom * factor, MIN_ZOOM), MAX_ZOOM),
            self._centre if about is None else about,
        )
        self._look(about + (self._centre - about) * (self.zoom / zoom), zoom)

    def pan_by(self, pixels: QPointF) -> None:
        self._look(self._centre - pixels / self.zoom, self.zoom)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / _NOTCH), self.on_stage(event.position()))
        elif not self._fitted:  # A trackpad has no middle button.
            self.pan_by(QPointF(event.angleDelta()) / 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._fitted:
            self.fit()
        else:
            self._look(self._centre, self.zoom)

    def _look(self, centre: QPointF, zoom: float, fitted: bool = False) -> None:
        self._centre, self.zoom, self._fitted = centre, zoom, fitted
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self.centerOn(centre)
        self.viewport().update()
        self.reframed.emit()
