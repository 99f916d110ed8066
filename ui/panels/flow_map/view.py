"""The flowchart's picture, with a light on one state."""

from PySide6.QtCore import QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPen, QResizeEvent, QWheelEvent
from PySide6.QtSvgWidgets import QGraphicsSvgItem
from PySide6.QtWidgets import QFrame, QGraphicsItem, QGraphicsScene, QGraphicsView

from studio.documents.chart.graph import Flowchart
from studio.documents.chart.layout import ChartLayout
from studio.documents.chart.parts import State
from studio.documents.chart.picture import Colours, chart_svg
from studio.project.project import Project
from ui.style import theme

COLOURS = Colours(theme.PANEL, theme.CONTROL, "#5a667e", theme.TEXT, "#6b7382", theme.DIM_TEXT, "#c9a04a")
MIN_ZOOM, MAX_ZOOM, ZOOM_STEP = 0.25, 4.0, 1.25
FITTED_ZOOMS = 0.85, 1.15
"""Fitting a whole lane in stops short of type that is too small to read, or needlessly large."""


class MapPicture:
    """It takes several frames to make, and touches no widget."""

    def __init__(self, project: Project) -> None:
        self.chart = Flowchart(project)
        self.layout = ChartLayout(self.chart)
        self.svg = chart_svg(self.layout, COLOURS).encode()


class MapView(QGraphicsView):
    chosen = Signal(State)

    def __init__(self) -> None:
        super().__init__()
        self.lit: State | None = None
        self.boxes: dict[State, QRectF] = {}
        self._lanes: dict[State, QRectF] = {}
        self._zoom: float | None = None
        self._pressed_at = QPoint()
        self.setScene(scene := QGraphicsScene(self))
        self._picture = QGraphicsSvgItem()
        scene.addItem(self._picture)
        glow = QColor(theme.ACCENT)
        glow.setAlpha(70)
        self._light = scene.addPath(QPainterPath(), QPen(QColor(theme.ACCENT), 2), glow)
        self.setAccessibleName("Flow map")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setBackgroundBrush(theme.brush(theme.GROUND))
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)

    def show_drawing(self, drawing: MapPicture) -> None:
        layout = drawing.layout
        self._picture.setCacheMode(QGraphicsItem.CacheMode.NoCache)  # Or scraps of the last chart stay.
        self._picture.renderer().load(drawing.svg)
        self._picture.setElementId("")  # It takes its new size only now.
        self._picture.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self.setSceneRect(0, 0, layout.width, layout.height)
        self.boxes, self._lanes = {}, {}
        for lane, place in layout.lanes.items():
            for state, box in lane.states.items():
                self.boxes[state] = QRectF(*box).translated(place.x, place.y)
                self._lanes[state] = QRectF(*place)
        self.light(None)
        self._scale()

    def light(self, state: State | None) -> None:
        if state == self.lit:
            return
        self.lit, outline = state, QPainterPath()
        if state:
            outline.addRoundedRect(self.boxes[state], 4, 4)
        self._light.setPath(outline)
        # Not under the pointer, where the state that it is about to click would slip away.
        if not self.underMouse():
            self._follow()

    def zoom(self, steps: float) -> None:
        self._zoom = min(max(self.transform().m11() * ZOOM_STEP**steps, MIN_ZOOM), MAX_ZOOM)
        self._scale()

    def fit(self) -> None:
        self._zoom = None
        self._scale()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._scale()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom(event.angleDelta().y() / 120)
        else:
            super().wheelEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position().toPoint()
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if not event.buttons():
            state, shapes = self._state_at(event.position().toPoint()), Qt.CursorShape
            self.viewport().setCursor(shapes.PointingHandCursor if state else shapes.OpenHandCursor)
            self.viewport().setToolTip(f"Play {state.phase}" if state else "")

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point = event.position().toPoint()
        clicked = (
            event.button() == Qt.MouseButton.LeftButton and (point - self._pressed_at).manhattanLength() < 5
        )
        if clicked and (state := self._state_at(point)):
            self.chosen.emit(state)

    def _state_at(self, point: QPoint) -> State | None:
        place = self.mapToScene(point)
        return next((state for state, box in self.boxes.items() if box.contains(place)), None)

    def _scale(self) -> None:
        tallest = max((lane.height() for lane in self._lanes.values()), default=1)
        room = self.viewport().size()
        fitted = min((room.width() - 8) / max(self.sceneRect().width(), 1), room.height() / tallest)
        factor = self._zoom or min(max(fitted, FITTED_ZOOMS[0]), FITTED_ZOOMS[1])
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.AnchorViewCenter)
        self.setTransform(self.transform().fromScale(factor, factor))
        if not self.viewport().underMouse():
            self._follow()

    def _follow(self) -> None:
        if self.lit:
            seen = self.mapToScene(self.viewport().rect()).boundingRect()
            if not seen.contains(lane := self._lanes[self.lit]):
                self.centerOn(lane.center().x(), lane.top() + min(lane.height(), seen.height()) / 2)
            self.ensureVisible(self.boxes[self.lit], 40, 6)
