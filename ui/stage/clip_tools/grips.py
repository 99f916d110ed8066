"""What dragging a clip's layer, or one of its handles, changes."""

import cmath
import math
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QPointF, Qt

from studio.project.edits import Changes, ValuePath
from studio.timeline.clips.transform import Transform
from ui.stage.clip_tools.moment import Moment
from ui.stage.gizmos.figure import Grip, along_an_axis
from ui.stage.gizmos.placement import SCALE_STEP

ANGLE_STEP = 15
_LEAST_SHARE = 0.02


def as_complex(point: QPointF) -> complex:
    return complex(point.x(), point.y())


def as_point(place: complex) -> QPointF:
    return QPointF(place.real, place.imag)


def shifted_in(moment: Moment, layer: str, space: Transform, drag: QPointF) -> Changes:
    """By a drag on the stage, in whole pixels of the space that the layer lies in."""
    way = space.local(space.place + as_complex(drag))
    return {
        **moment.dragged(layer, "x", plus=round(way.real)),
        **moment.dragged(layer, "y", plus=round(way.imag)),
    }


def move_layers(moment: Moment, layers: Sequence[str]) -> Grip:
    def pull(drag: QPointF, constrained: bool) -> Changes:
        changes: dict[ValuePath, Any] = {}
        drag = along_an_axis(drag, constrained)
        for layer in layers:
            if moment.auto_key and moment.track(layer, "place"):
                x, y = moment.value(layer, "place")
                changes |= moment.placed(layer, moment.key_ms, (round(x + drag.x()), round(y + drag.y())))
            else:
                changes |= shifted_in(moment, layer, moment.posed(layer).parent, drag)
        return changes

    return Grip(f"Move {layers[0] if len(layers) == 1 else f'{len(layers)} layers'}", pull)


def scale_layer(moment: Moment, layer: str, name: str, arm: complex, cursor: Qt.CursorShape) -> Grip:
    """`arm` runs from the pivot, which scaling leaves still, to the handle."""

    def pull(drag: QPointF, constrained: bool) -> Changes:
        share = max(1 + (as_complex(drag) / arm).real, _LEAST_SHARE) if abs(arm) >= 1 else 1
        start = moment.value(layer, name)
        if constrained and start:
            share = max(round(abs(start) * share / SCALE_STEP), 1) * SCALE_STEP / abs(start)
        return moment.dragged(layer, name, times=round(share, 3) if not constrained else share)

    return Grip(f"Scale {layer}", pull, cursor)


def turn_layer(moment: Moment, layer: str, arm: complex, mirrored: bool) -> Grip:
    """It counts whole turns, so that a drag can go round and round."""
    turned = 0.0

    def pull(drag: QPointF, constrained: bool) -> Changes:
        nonlocal turned
        now = math.degrees(cmath.phase(arm + as_complex(drag)) - cmath.phase(arm))
        turned += math.remainder(now - turned, 360)
        start, step = moment.value(layer, "angle"), ANGLE_STEP if constrained else 1
        goal = round((start + (-turned if mirrored else turned)) / step) * step
        return moment.dragged(layer, "angle", plus=goal - start)

    return Grip(f"Turn {layer}", pull, Qt.CursorShape.CrossCursor)
