"""The stage in the window: a surface to edit on, or in play by hand the game itself."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPen, QShortcut

from ui.drawing.renderer import StageRenderer
from ui.stage.camera import CameraView
from ui.stage.flash_areas import FlashAreas
from ui.stage.game_controls import press
from ui.stage.gizmos.dragging import Drag
from ui.stage.gizmos.overlay import Overlay
from ui.stage.gizmos.placement import move_layer
from ui.stage.meter import FrameMeter
from ui.stage.picking import box_of, layers_at, nodes_at
from ui.stage.picture import StagePicture
from ui.style.theme import GROUND, HOVER
from ui.workbench import Workbench

if TYPE_CHECKING:
    from ui.stage.clip_tools.tools import ClipTools

_ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
_NUDGES = {"Alt": 1, "Alt+Shift": 10}


class StageView(CameraView):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.setAccessibleName("Stage")
        self.setMinimumSize(320, 200)
        self.setMouseTracking(True)
        self.draws_particles = False
        """Off until the particle kernels are loaded, so that the window never waits for them."""
        self.picture = StagePicture(self, bench)
        self.overlay = Overlay(self, bench, self.refresh)
        self.meter = FrameMeter(self, lambda: self.renderer.scene.particles)
        self._bench = bench
        self._flash_areas = FlashAreas(self, bench)
        self._drag: Drag | None = None
        self._panned_from: QPointF | None = None
        for keys, pixels in _NUDGES.items():
            for arrow, way in _ARROWS.items():
                nudge = partial(self._nudge, QPointF(*way) * pixels)
                QShortcut(QKeySequence(f"{keys}+{arrow}"), self).activated.connect(nudge)
        options = bench.stage
        for signal in (
            bench.transport.moved,
            bench.selection.changed,
            bench.clip_editing.changed,
            options.changed,
            self.picture.feed.arrived,
        ):
            signal.connect(self.refresh)
        options.fit_asked.connect(self.fit)
        options.zoom_asked.connect(self.zoom_by)
        bench.clip_editing.changed.connect(self.viewport().update)
        self.reframed.connect(self._follow)
        self.refresh()

    @property
    def renderer(self) -> StageRenderer:
        return self.picture.renderer

    @cached_property
    def _clip_tools(self) -> "ClipTools":
        from ui.stage.clip_tools.tools import ClipTools

        return ClipTools(self._bench)

    def refresh(self) -> None:
        self.meter.setVisible(self._bench.stage.shown.frame_time)
        with self.meter.timing(new_frame=True):
            changed = self.picture.render(self.draws_particles)
        if self.stage_rect != (stage := QRectF(self.renderer.scene.area)):
            self.stage_rect = stage
            self.fit()
        if changed:
            self.viewport().update(self.mapFromScene(changed).boundingRect().adjusted(-2, -2, 2, 2))
        self._follow()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if not self.stage_rect.contains(QRectF(rect)):
            painter.fillRect(rect, QColor(GROUND))
        with self.meter.timing(new_frame=False):
            self.picture.paint(painter, QRectF(rect), self.draws_particles)

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if self._bench.clip_editing.alone:  # Nothing else may show where the stage ends.
            painter.setPen(QPen(QColor(HOVER), 0))
            painter.drawRect(self.stage_rect)
        self.overlay.paint(painter)
        self._flash_areas.paint(painter)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        programme = self._bench.programme
        if event.button() == Qt.MouseButton.MiddleButton:
            self._panned_from = event.position()
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
        elif event.button() != Qt.MouseButton.LeftButton:
            self._end_drag(keep=False)
        elif self._bench.stage.flash_still:  # What lies under it cannot be seen, so must not be pressed.
            self._bench.stage.show_flash_still(None)
        elif self._bench.clip_editing.on_show:
            self._take_hold_in_clip(event)
        elif programme.recording:
            return  # A replay is only watched.
        elif not programme.by_hand:
            self._take_hold(event.position())
        elif control := self._control_at(event.position()):
            press(self._bench, control)
        else:
            programme.skip()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (origin := self._origin_at(event.position())):
            self._bench.clip_editing.open(origin[0], alone=False)
            self._bench.clip_editing.select([origin[1]])
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        position = event.position()
        if self._panned_from is not None:
            self.pan_by(position - self._panned_from)
            self._panned_from = position
        elif self._drag:
            self._drag.move(
                self.on_stage(position), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            )
        elif (
            self._bench.programme.by_hand
            and not self._bench.clip_editing.on_show
            and self._control_at(position)
        ):
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            grip = self.overlay.drawing.grip_at(position)
            self.viewport().setCursor(grip.cursor if grip else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.MiddleButton:
            self._panned_from = None
            self.viewport().unsetCursor()
        elif event.button() == Qt.MouseButton.LeftButton:
            self._end_drag(keep=True)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and self._drag:
            event.accept()  # No command may change the project from under a drag.
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._drag and event.key() == Qt.Key.Key_Shift:
            self._drag.constrain(True)
        elif event.key() != Qt.Key.Key_Escape:
            event.ignore()
        elif self._drag:
            self._end_drag(keep=False)
        elif self._bench.clip_editing.on_show:
            self._bench.clip_editing.select()
        else:
            self._select(None)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if self._drag and event.key() == Qt.Key.Key_Shift:
            self._drag.constrain(False)
        event.ignore()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._end_drag(keep=True)  # The release may never come.

    def _follow(self) -> None:
        if self._bench.clip_editing.on_show:
            self.overlay.show_moving(self._clip_tools.figures(self.renderer.scene, self.zoom))
        else:
            self.overlay.follow(self.renderer.scene, self.draws_particles)

    def _take_hold_in_clip(self, event: QMouseEvent) -> None:
        bench, point, click = self._bench, self.on_stage(event.position()), None
        if bench.clip_editing.auto_key:
            bench.transport.pause()  # Keys go where the playhead is seen.
        if (grip := self.overlay.drawing.grip_at(event.position())) is None:
            grip, click = self._clip_tools.take_hold(self.renderer.scene, point, event.modifiers())
        if grip:
            self._drag = Drag(bench.document, grip, point, self.zoom, click)
        elif click:
            click()

    def _take_hold(self, position: QPointF) -> None:
        bench, point = self._bench, self.on_stage(position)
        if grip := self.overlay.drawing.grip_at(position):
            self._drag = Drag(bench.document, grip, point, self.zoom)
            return
        timeline, held = bench.transport.timeline, bench.selection.layer
        under = layers_at(self.renderer.scene, timeline.size, point)
        front = under[0] if under else None
        # A drag keeps hold of the selected layer, by its gaps too; a click picks what is in front.
        in_a_gap = self.overlay.box.contains(point) and (
            not (front and held) or timeline.spots[front].depth < timeline.spots[held].depth
        )
        if not (held in under or in_a_gap):
            self._select(held := front)
        if held:
            self._drag = Drag(
                bench.document, move_layer(timeline, held), point, self.zoom, lambda: self._select(front)
            )
        if self._control_at(position):
            bench.notice.emit("A scenario plays itself. Choose “Play by hand” to press the buttons.")

    def _select(self, layer: str | None) -> None:
        if layer or not self._bench.stage.shown.alone:
            self._bench.selection.select_layer(layer)

    def _end_drag(self, keep: bool) -> None:
        drag, self._drag = self._drag, None
        if drag:
            drag.end(keep)

    def _nudge(self, by: QPointF) -> None:
        bench, timeline = self._bench, self._bench.transport.timeline
        if bench.clip_editing.on_show:
            grip = self._clip_tools.move()
        else:
            layer = bench.selection.layer
            grip = move_layer(timeline, layer) if layer and layer in timeline.spots else None
        if grip:
            bench.document.edit(grip.text, grip.pull(by, False))

    def _origin_at(self, position: QPointF) -> tuple[str, str] | None:
        """The clip and its layer that draw there, while a round is being tuned."""
        bench = self._bench
        if bench.clip_editing.on_show or bench.programme.by_hand or bench.programme.recording:
            return None
        under = nodes_at(self.renderer.scene, bench.transport.timeline.size, self.on_stage(position))
        return under[0].origin if under and not bench.stage.flash_still else None

    def _control_at(self, position: QPointF) -> str:
        point, scene = self.on_stage(position), self.renderer.scene
        controls = (node for node in reversed(scene.nodes) if node.press)
        return next((node.press for node in controls if box_of(scene, [node]).contains(point)), "")
