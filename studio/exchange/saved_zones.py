"""Zones and shapes as `JSON.stringify` or a particle editor saves them, rewritten as a config gives them."""

from typing import Any

from studio.exchange.draft import Draft
from studio.particles.shapes import SHAPE_FIELDS

_GEOM_TYPES = {0: "circle", 1: "ellipse", 2: "line", 5: "rectangle", 6: "triangle"}
_WORKING_STATE = ("_tempVec", "points", "counter", "_length", "_direction", "killOnEnter", "shapeType")


def revive_zones(draft: Draft) -> None:
    for key in ("emitZone", "deathZone", "bounds"):
        if not (saved := draft.config.get(key)):
            continue
        revived = [_zone(each) for each in saved] if isinstance(saved, list) else _zone(saved)
        if revived != saved and (key != "bounds" or "type" in saved):
            draft.change(key, revived, "was read from its saved form")


def _zone(zone: Any) -> Any:
    if not isinstance(zone, dict) or "source" not in zone:
        return _shape(zone, None)
    kept = {key: value for key, value in zone.items() if key not in _WORKING_STATE}
    if "killOnEnter" in zone:
        kept["type"] = "onEnter" if zone["killOnEnter"] else "onLeave"
    elif "points" in zone:
        kept["type"] = "edge"
    return kept | {"source": _shape(zone["source"], zone.get("shapeType"))}


def _shape(shape: Any, named: Any) -> Any:
    if not isinstance(shape, dict) or "shape" in shape:
        return shape
    measures = {key.lstrip("_"): value for key, value in shape.items()}
    kind = shape.get("type", named)
    if kind is None:
        # A triangle has all that a line has, and an ellipse cannot be told from a rectangle.
        likely = ("triangle", "line", "circle", "rectangle")
        kind = next((name for name in likely if measures.keys() >= {*SHAPE_FIELDS[name]}), None)
    name = _GEOM_TYPES.get(kind) if isinstance(kind, int) else str(kind).lower()
    if name is None or name not in SHAPE_FIELDS:
        return shape
    measures = {"x": 0, "y": 0} | measures
    return {"shape": name} | {field: measures[field] for field in SHAPE_FIELDS[name] if field in measures}
