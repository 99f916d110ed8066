"""Fitting a preset to the stage: where its emitter stands, and the floor, width and meter that it needs."""

from copy import deepcopy
from typing import Any, TypeAlias

from studio.art.picture import Sheet
from studio.particles.areas import floor_of
from studio.particles.changes import TARGET_KEYS
from studio.particles.keys import Form, form_of, numbers_of
from studio.particles.preset import Place, Preset, ScreenPoint
from studio.presets.art import usual_size
from studio.presets.orientation_twins import other_than
from studio.project.edits import Changes, Edits
from studio.project.project import Project
from studio.project.settings import ORIENTATIONS, Orientation
from studio.timeline.spots import Spot, resolve_spots

Point: TypeAlias = tuple[float, float]

_DRAWN_FOR_SIDE = 1280
_BELOW_PLATE = {"landscape": 80, "portrait": 120}
_FLOOR_ABOVE_METER = 32
_LEAST_DROP = 120


def suggested(project: Project, place: Place, orientation: Orientation) -> Point:
    if isinstance(place, ScreenPoint):
        return place.x, place.y
    stage = project.settings.stage(orientation)
    if place in ("top", "bottom"):
        return stage.width / 2, stage.height * (place == "bottom")
    middle = Spot("", 0, stage.width / 2, stage.height / 2, 1)
    spots = resolve_spots(project.layout, orientation)
    plate = spots.get("win_plate") or spots.get("popup_plate", middle)
    return plate.x, plate.y + (0 if place == "centre" else _BELOW_PLATE[orientation])


def emitter_place(project: Project, layer: str, place: Place, orientation: Orientation) -> Point:
    """The suggested place, unless the artist has put the emitter somewhere of their own."""
    spot, current = resolve_spots(project.layout, orientation)[layer], project.emitters()[layer]
    stage = project.settings.stage(orientation)
    places: tuple[Place, ...] = ("spill", "centre", "top", "bottom", project.presets[current].place)
    usual = [
        *(suggested(project, each, orientation) for each in places),
        (stage.width // 2, stage.height // 2),
        demanded(project, layer, project.presets[current], orientation),
    ]
    if place in ("top", "bottom") or isinstance(place, ScreenPoint) or (spot.x, spot.y) in usual:
        return suggested(project, place, orientation)
    return spot.x, spot.y


def demanded(project: Project, layer: str, preset: Preset, orientation: Orientation) -> Point | None:
    """A preset has one floor, and one target unless its layer flies. Elsewhere the emitter gives way."""
    config, place = preset.config, preset.place
    spots = resolve_spots(project.layout, orientation)
    if place == "balance" and {*TARGET_KEYS} <= {*config} and not project.layout.layers[layer].fly_to:
        meter, scale = spots["balance"], spots[layer].scale
        across, down = (numbers_of(config[key])[-1] for key in TARGET_KEYS)
        return round(meter.x - across * scale), round(meter.y - down * scale)
    if place == "floor" and (floor := floor_of(config)) is not None:
        x, y = suggested(project, place, orientation)
        return (x, floor - _LEAST_DROP) if y > floor else None
    return None


def moves(project: Project, layer: str, preset: Preset) -> Changes:
    """Stand the emitter where the preset needs it, in both orientations."""
    changes: Edits = {}
    flies, own = preset.place == "balance", project.layout.layers[layer]
    if flies or project.presets[project.emitters()[layer]].place == "balance":
        changes["layout", "layers", layer, "fly_to"] = (own.fly_to or "balance") if flies else None
    for orientation in ORIENTATIONS:
        forced = None if flies else demanded(project, layer, preset, orientation)
        x, y = forced or emitter_place(project, layer, preset.place, orientation)
        spot = resolve_spots(project.layout, orientation)[layer]
        offset = project.layout.layers[layer].placement(orientation)
        changes["layout", "layers", layer, orientation, "x"] = round(offset.x + x - spot.x, 6)
        changes["layout", "layers", layer, orientation, "y"] = round(offset.y + y - spot.y, 6)
        if isinstance(preset.place, ScreenPoint):
            changes["layout", "layers", layer, orientation, "scale"] = 1
    return changes


def fitted(preset: Preset, sheet: Sheet, project: Project, layer: str, orientation: Orientation) -> Preset:
    """A library preset, or a tuned copy of a floor or balance one, with this project's measures."""
    config, place = deepcopy(preset.config), preset.place
    spots = resolve_spots(project.layout, orientation)
    scale, meter = spots[layer].scale, spots["balance"]
    if place == "floor":
        floor = meter.y - _FLOOR_ABOVE_METER * meter.scale - _radius(sheet) * usual_size(preset) * scale
        width = project.settings.stage(orientation).width
        config["bounds"] = {"x": 0, "y": 0, "width": width, "height": max(round(floor), 0)}
    elif place == "balance":
        x, y = emitter_place(project, layer, place, orientation)
        across, down = round((meter.x - x) / scale), round((meter.y - y) / scale)
        for key, ends in (("moveToX", {"start": -across, "end": across}), ("moveToY", {"end": down})):
            config[key] = config[key] | ends if form_of(config.get(key)) is Form.EASED else ends["end"]
    elif place in ("top", "bottom"):
        _span(config, _radius(sheet), project, layer, falling=place == "top")
    return preset.model_copy(update={"config": config})


def _span(config: dict[str, Any], radius: float, project: Project, layer: str, *, falling: bool) -> None:
    """Wide and long enough for either orientation, and born out of sight."""
    stages = [
        (project.settings.stage(each), project.layout.layers[layer].placement(each).scale)
        for each in ORIENTATIONS
    ]
    line = config["emitZone"]["source"]
    half = round(line["x2"] * max(stage.width / scale for stage, scale in stages) / _DRAWN_FOR_SIDE)
    outside = max(abs(line["y1"]), round(radius * max(numbers_of(config.get("scale", 1)))))
    line |= {"x1": -half, "x2": half} | dict.fromkeys(("y1", "y2"), -outside if falling else outside)
    if falling:
        tallest = max(stage.height / scale for stage, scale in stages)
        config["gravityY"] = round(config["gravityY"] * max(tallest / _DRAWN_FOR_SIDE, 1))


def _radius(sheet: Sheet) -> float:
    """Half the height of the first frame's ink."""
    return float((sheet.first.pixels[..., 3] > 0).any(axis=1).sum()) / 2


def caveat(place: Place, orientation: Orientation) -> str:
    """What will differ in the other orientation."""
    other = other_than(orientation)
    return f"Its floor fits {orientation} only. Problems can fit {other} too." if place == "floor" else ""
