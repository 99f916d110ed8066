"""Bounds and death zones, which Phaser measures from the stage and not from the emitter."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from studio.particles.keys import as_list, setting
from studio.particles.preset import Preset

_ACROSS, _DOWN = ("x", "width", "w"), ("y", "height", "h")


def spanning(config: dict[str, Any], width: float) -> Iterator[tuple[str, dict[str, Any]]]:
    """The areas as wide as a stage, with their keys. Nothing else tells which stage they were drawn for."""
    areas = [("bounds", config.get("bounds") or {})]
    areas += [("deathZone", zone.get("source", zone)) for zone in as_list(setting(config, "deathZone"))]
    return ((key, area) for key, area in areas if area.get("w", area.get("width")) == width)


def with_areas_stretched(preset: Preset, old: tuple[int, int], new: tuple[int, int]) -> Preset:
    """Those that span a stage of the `old` width and height are made to span the `new`."""
    config = deepcopy(preset.config)
    for _, area in spanning(config, old[0]):
        for fields, before, after in zip((_ACROSS, _DOWN), old, new, strict=True):
            for field in area.keys() & fields:
                measure = round(area[field] * after / before, 2)
                area[field] = int(measure) if measure.is_integer() else measure
    return preset.model_copy(update={"config": config})


def floor_of(config: dict[str, Any]) -> float | None:
    """The y at which particles bounce, if they do."""
    if not (bounds := config.get("bounds")) or not setting(config, "collideBottom"):
        return None
    return float(bounds.get("y", 0) + bounds.get("h", bounds.get("height")))
