"""Whether an emitter's particles are placed on the screen, so that its layer must stand where it does."""

from statistics import fmean
from typing import Any

from studio.particles.keys import as_list, numbers_of
from studio.particles.preset import Preset, ScreenPoint
from studio.particles.shapes import SHAPE_FIELDS
from studio.project.layout import MAX_OFFSET

# An emitter at 0, 0 whose particles are born this near to it is one that other code moves.
_NEAR_PX = 40


def screen_point(preset: Preset, made_at: list[Any]) -> ScreenPoint | None:
    """An emitter on the screen's top or left edge measures from there. Any other belongs to the layout."""
    if len(made_at) != 2 or not all(isinstance(n, int | float) and abs(n) < MAX_OFFSET / 2 for n in made_at):
        return None
    x, y = made_at
    if min(x, y) > 0 or (x == y == 0 and max(_middle(preset.config, axis) for axis in "xy") <= _NEAR_PX):
        return None
    return ScreenPoint(x=x, y=y)


def _middle(config: dict[str, Any], axis: str) -> float:
    """Of where particles are born."""
    shapes = [zone["source"] for zone in as_list(config.get("emitZone", []))]
    middles = [
        fmean(shape[field] for field in SHAPE_FIELDS[shape["shape"]] if field.startswith(axis))
        + (shape["width" if axis == "x" else "height"] / 2 if shape["shape"] == "rectangle" else 0)
        for shape in shapes
    ]
    return fmean(numbers_of(config.get(axis, 0))) + fmean(middles or [0])
