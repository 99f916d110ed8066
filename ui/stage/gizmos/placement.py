"""Moving and scaling a layer, in one orientation."""

from PySide6.QtCore import QPointF, QRectF

from studio.project.edits import Changes
from studio.project.layout import MAX_SCALE, MIN_SCALE
from studio.timeline.spots import Spot
from studio.timeline.timeline import Timeline
from ui.stage.gizmos.figure import DIAGONALS, Figure, Grip, Handle, along_an_axis, shifted
from ui.style.theme import ACCENT

SCALE_STEP = 0.1


def move_layer(timeline: Timeline, name: str) -> Grip:
    orientation = timeline.take.orientation
    place = timeline.project.layout.layers[name].placement(orientation)
    inherited = timeline.spots[name].scale / place.scale

    def pull(drag: QPointF, constrained: bool) -> Changes:
        drag = along_an_axis(drag, constrained)
        return {
            ("layout", "layers", name, orientation, axis): round(start + shifted(0, by) / inherited, 2)
            for axis, start, by in (("x", place.x, drag.x()), ("y", place.y, drag.y()))
        }

    return Grip(f"Move {name}", pull)


def layer_figure(timeline: Timeline, spot: Spot, box: QRectF) -> Figure:
    """A frame around what the layer draws. A layer with nothing on the stage has a pin at its place."""
    name = spot.layer
    figure, pivot = Figure(name, ACCENT, move_layer(timeline, name), frame=True), QPointF(spot.x, spot.y)
    if box.isEmpty():
        figure.pin = pivot
        return figure
    figure.outline.addRect(box)
    for index, corner in enumerate((box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft())):
        grip = _scale_layer(timeline, name, corner - pivot)._replace(cursor=DIAGONALS[index % 2])
        figure.handles.append(Handle(corner, grip))
    return figure


def _scale_layer(timeline: Timeline, name: str, arm: QPointF) -> Grip:
    """`arm` runs from the layer's place, which scaling leaves still, to the handle."""
    orientation = timeline.take.orientation
    start = timeline.project.layout.layers[name].placement(orientation).scale

    def pull(drag: QPointF, constrained: bool) -> Changes:
        scale = start * (1 + QPointF.dotProduct(drag, arm) / max(QPointF.dotProduct(arm, arm), 1))
        if constrained:
            scale = round(scale / SCALE_STEP) * SCALE_STEP
        return {
            ("layout", "layers", name, orientation, "scale"): min(max(round(scale, 3), MIN_SCALE), MAX_SCALE)
        }

    return Grip(f"Scale {name}", pull)
