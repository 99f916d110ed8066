"""The stage in the window: the game's picture, scaled once to fit."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QResizeEvent, QTransform
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView

from studio.timeline.nodes import Node, Particles
from ui.stage.renderer import StageRenderer
from ui.window.theme import GROUND
from ui.workbench import Workbench

MARGIN = 10


class StageView(QGraphicsView):
    """Its own scene is in the game's coordinates, for whatever is drawn over the picture."""

    renderer: StageRenderer

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.setScene(QGraphicsScene(self))
        self.setAccessibleName("Stage")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMinimumSize(320, 200)
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.draws_particles = False
        """Off until the particle kernels are loaded, so that the window never waits for them."""
        self._bench = bench
        self._made_for: object = None
        bench.transport.moved.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        transport, media = self._bench.transport, self._bench.document.media
        size = transport.timeline.size
        if self._made_for != (media, size):
            self._made_for = media, size
            self.renderer = StageRenderer(media, size, (size.width, size.height))
            # The picture is opaque, and Qt scales it faster for knowing that.
            self._picture = QImage(
                self.renderer.pixels.data, size.width, size.height, QImage.Format.Format_RGB32
            )
            self.setSceneRect(0, 0, size.width, size.height)
            self._fit()
        nodes = transport.timeline.frame(transport.time)
        if not self.draws_particles:
            nodes = [node for node in nodes if not isinstance(node.content, Particles)]
        if box := self.renderer.render(nodes).changed:
            left, top, right, bottom = box
            on_screen = self.mapFromScene(QRectF(left, top, right - left, bottom - top)).boundingRect()
            self.viewport().update(on_screen.adjusted(-2, -2, 2, 2))

    def nodes_at(self, position: QPointF) -> list[Node]:
        """The nodes under a point of the viewport, front to back."""
        point, scene = self.mapToScene(position.toPoint()), self.renderer.scene
        return [
            node
            for node in reversed(scene.nodes)
            if scene.node_items[node.id].sceneBoundingRect().contains(point)
        ]

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if not self.sceneRect().contains(QRectF(rect)):
            painter.fillRect(rect, QColor(GROUND))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(0, 0, self._picture)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        pressable = self._bench.programme.by_hand and self._control_at(event.position())
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if pressable else Qt.CursorShape.ArrowCursor
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if event.button() != Qt.MouseButton.LeftButton:
            return
        control = self._control_at(event.position())
        if not self._bench.programme.by_hand:
            if control:
                self._bench.notice.emit(
                    "A scenario plays itself. Choose “Play by hand” to press the buttons."
                )
        elif control:
            self._bench.programme.press(control)
        else:
            self._bench.programme.skip()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def _control_at(self, position: QPointF) -> str:
        return next((node.press for node in self.nodes_at(position) if node.press), "")

    def _fit(self) -> None:
        room, stage = self.viewport().size(), self.sceneRect()
        scale = min(
            (room.width() - 2 * MARGIN) / stage.width(), (room.height() - 2 * MARGIN) / stage.height()
        )
        self.setTransform(QTransform.fromScale(scale, scale))
        self.viewport().update()
