"""The frame around a selected layer of a clip, which turns with it, and its handles."""

import cmath
import math
from collections.abc import Iterator

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPolygonF

from studio.project.changes.clip_layers import family
from studio.project.settings import Size
from studio.timeline.clips.drawing import Posed
from studio.timeline.clips.transform import Transform
from studio.timeline.nodes import Fill, Node, Particles
from studio.timeline.timeline import Timeline
from ui.drawing.scene import StageScene
from ui.stage.clip_tools.grips import as_complex, as_point, scale_layer, turn_layer
from ui.stage.clip_tools.moment import Moment
from ui.stage.gizmos.figure import Figure, Grip, Handle
from ui.stage.picking import is_scenery
from ui.style.theme import ACCENT, ERROR

_STALK, _ROOM_FOR_SIDES = 22, 36
"""In the screen's pixels."""
_CURSORS = (
    Qt.CursorShape.SizeHorCursor,
    Qt.CursorShape.SizeFDiagCursor,
    Qt.CursorShape.SizeVerCursor,
    Qt.CursorShape.SizeBDiagCursor,
)


def as_seen(posed: Posed, timeline: Timeline, time: int) -> Transform:
    """Where it is once other clips have moved its stage layer."""
    at = posed.transform
    probe = Node("", posed.spot.layer, 0, Fill(0, 0, 0), at.place.real, at.place.imag, *at[1:5])
    (seen,) = timeline.layer_poses.posed([probe], time)
    return Transform(complex(seen.x, seen.y), seen.zoom, seen.scale_x, seen.scale_y, seen.angle, at.shear)


def nodes_of(moment: Moment, layer: str, scene: StageScene) -> list[Node]:
    """What it and its children draw."""
    members = set(family(moment.clip, [layer]))
    return [node for node in scene.nodes if moment.drawing.layer_of(node) in members]


def layer_frame(
    moment: Moment, layer: str, seen: Transform, scene: StageScene, move: Grip, zoom: float | None
) -> Figure:
    """`zoom` is the view's. With none, it has no handles."""
    run, time = moment.drawing.run, moment.time
    hinge = complex(run.value(layer, "pivot_x", time), run.value(layer, "pivot_y", time))
    pivot = seen.carried(hinge)
    figure = Figure(layer, ERROR if moment.auto_key else ACCENT, move, pin=as_point(pivot), frame=True)
    box = _own_box(nodes_of(moment, layer, scene), seen, scene, run.stage.size)
    if box.isEmpty():
        return figure
    corners = [
        seen.carried(as_complex(each))
        for each in (box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft())
    ]
    figure.outline.addPolygon(QPolygonF([*map(as_point, corners), as_point(corners[0])]))
    if zoom is None:
        return figure
    figure.handles += _scale_handles(moment, layer, corners, pivot, zoom)
    top, foot = (corners[0] + corners[1]) / 2, (corners[2] + corners[3]) / 2
    knob = top + (top - foot) / abs(top - foot) * _STALK / zoom
    figure.outline.moveTo(as_point(top))
    figure.outline.lineTo(as_point(knob))
    outer = moment.posed(layer).parent
    grip = turn_layer(moment, layer, knob - pivot, outer.scale_x * outer.scale_y < 0)
    figure.handles.append(Handle(as_point(knob), grip, round=True))
    return figure


def _own_box(nodes: list[Node], seen: Transform, scene: StageScene, stage: Size) -> QRectF:
    """In the layer's own pixels. Particles and veils have no edges to take hold of."""
    points = []
    for node in nodes:
        is_veil = isinstance(node.content, Fill) and is_scenery(node, stage)
        if not (is_veil or isinstance(node.content, Particles)):
            outline = scene.outline_of(node)
            points += [as_point(seen.local(as_complex(outline.at(index)))) for index in range(outline.size())]
    return QPolygonF(points).boundingRect()


def _scale_handles(
    moment: Moment, layer: str, corners: list[complex], pivot: complex, zoom: float
) -> Iterator[Handle]:
    def handle(at: complex, name: str, arm: complex) -> Handle:
        cursor = _CURSORS[round(cmath.phase(arm) / (math.pi / 4)) % len(_CURSORS)]
        return Handle(as_point(at), scale_layer(moment, layer, name, arm, cursor))

    for index, corner in enumerate(corners):
        yield handle(corner, "scale", corner - pivot)
        following, across = corners[(index + 1) % 4], corner - corners[index - 1]
        if abs(following - corner) * zoom > _ROOM_FOR_SIDES:
            middle = (corner + following) / 2
            yield handle(
                middle, "scale_x" if index % 2 else "scale_y", across * ((middle - pivot) / across).real
            )
