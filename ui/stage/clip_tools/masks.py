"""The outline of a layer's mask, to move and resize."""

from PySide6.QtGui import QTransform

from studio.project.clips.layers import Mask
from studio.project.edits import Changes
from ui.stage.clip_tools.moment import Moment
from ui.stage.gizmos.emitter import WELL
from ui.stage.gizmos.figure import Figure
from ui.stage.gizmos.shapes import Measures, shape_figure


def mask_figure(moment: Moment, layer: str) -> Figure | None:
    """None for one whose size is bound, or that its parent turns or stretches: those are set by number."""
    found, space = moment.clip.layers[layer], moment.drawing.pose_of(layer, moment.time).parent
    in_portrait = moment.orientation == "portrait"
    mask = found.portrait.get("mask", found.mask) if in_portrait else found.mask
    zoom = space.zoom * space.scale_x
    if (
        not isinstance(mask, Mask)
        or space.angle
        or space.shear
        or space.scale_x != space.scale_y
        or zoom <= 0
    ):
        return None
    if not (isinstance(width := mask.width, int | float) and isinstance(height := mask.height, int | float)):
        return None
    box = {"x": mask.x - width / 2, "y": mask.y - height / 2, "width": width, "height": height}
    path = ("clips", moment.name, "layers", layer, *(("portrait", "mask") if in_portrait else ("mask",)))

    def write(changed: Measures) -> Changes:
        new = box | dict(changed)
        middle = {"x": new["x"] + new["width"] / 2, "y": new["y"] + new["height"] / 2}
        return {path: dict(mask) | new | middle}

    to_stage = QTransform(zoom, 0, 0, zoom, space.place.real, space.place.imag)
    return shape_figure("mask", WELL, {"shape": "rectangle", **box}, to_stage, write)
