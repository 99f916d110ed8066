"""Picking and dragging the open clip's layers, and the figures that show them."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, Qt

from studio.project.changes.clip_layers import is_locked, lineage, outermost
from studio.timeline.spots import Spot
from ui.drawing.scene import StageScene
from ui.stage.clip_tools.frames import as_seen, layer_frame
from ui.stage.clip_tools.grips import move_layers
from ui.stage.clip_tools.masks import mask_figure
from ui.stage.clip_tools.moment import Moment
from ui.stage.clip_tools.motion_paths import motion_path
from ui.stage.gizmos.emitter import preset_figures
from ui.stage.gizmos.figure import Figure, Grip
from ui.stage.picking import nodes_at
from ui.workbench import Workbench

_ADDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
_MOST_FRAMES = 12
"""More would hide what they are around."""


class ClipTools:
    def __init__(self, bench: Workbench) -> None:
        self._bench, self._editing = bench, bench.clip_editing
        self._frames: list[Figure] = []
        self._path: tuple[object, Figure | None] = None, None

    def figures(self, scene: StageScene, zoom: float) -> list[Figure]:
        """Back to front."""
        bench, self._frames = self._bench, []
        moment = Moment.of(bench) if self._editing.layers and self._editing.in_sight else None
        if moment is None or not (layers := self._movable(moment)):
            return []
        move, is_one = move_layers(moment, layers), len(layers) == 1
        for layer in layers[:_MOST_FRAMES]:
            seen = as_seen(moment.posed(layer), bench.transport.timeline, bench.transport.time)
            self._frames.append(layer_frame(moment, layer, seen, scene, move, zoom if is_one else None))
        if not is_one:
            return self._frames
        zones: list[Figure] = []
        if emitter := moment.clip.layers[layer].emitter:
            spot = Spot(layer, 0, seen.place.real, seen.place.imag, seen.zoom)
            zones = preset_figures(moment.project, emitter.preset, spot, bool(emitter.fly_to))
        path = self._path_of(moment, layer) if self._editing.motion_paths else None
        return [*zones, *filter(None, [mask_figure(moment, layer), path]), *self._frames]

    def take_hold(
        self, scene: StageScene, point: QPointF, modifiers: Qt.KeyboardModifier
    ) -> tuple[Grip | None, Callable[[], None]]:
        """What a drag from there moves, and what a click does. A drag keeps hold of what is selected."""
        editing, moment = self._editing, Moment.of(self._bench)
        if moment is None:
            return None, editing.select
        clip, held = moment.clip, editing.layers
        found = [
            node.origin for node in nodes_at(scene, self._bench.transport.timeline.size, point) if node.origin
        ]
        under = [name for made_by, name in found if made_by == moment.name and not is_locked(clip, name)]
        front = under[:1]
        holds = any(each in held for name in under for each in lineage(clip, name)) or (
            not under and any(frame.outline.contains(point) for frame in self._frames)
        )
        if modifiers & _ADDING:
            chosen = [name for name in (*held, *front) if (name in held) != (name in front)]
            if not holds:
                editing.select(chosen)
        else:
            chosen = front
            if not holds:
                editing.select(front)
        return self.move() if holds or front else None, lambda: editing.select(chosen)

    def move(self) -> Grip | None:
        """Of the selected layers."""
        moment = Moment.of(self._bench)
        return move_layers(moment, layers) if moment and (layers := self._movable(moment)) else None

    def _movable(self, moment: Moment) -> list[str]:
        clip = moment.clip
        chosen = outermost(clip, self._editing.layers)
        return [name for name in chosen if clip.layers[name].kind != "stage" and not is_locked(clip, name)]

    def _path_of(self, moment: Moment, layer: str) -> Figure | None:
        """It is the same all through the clip."""
        if self._path[0] != (
            wanted := (moment.drawing, layer, self._bench.transport.playing or moment.key_ms)
        ):
            self._path = wanted, motion_path(moment, layer)
        return self._path[1]
