"""An emitter's figures. Emit zones, wells and moveTo go with it; death zones and bounds stay on the stage."""

from collections.abc import Iterator, Mapping
from typing import Any

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from studio.particles.keys import Form, as_list, form_of, numbers_of
from studio.project.edits import Changes, ValuePath
from studio.project.project import Project
from studio.timeline.spots import Spot
from studio.timeline.timeline import Timeline
from ui.stage.gizmos.figure import Figure, Grip, along_an_axis, shifted
from ui.stage.gizmos.placement import layer_figure
from ui.stage.gizmos.shapes import shape_figure

EMIT, DEATH, BOUNDS, WELL, TARGET = "#6fe39a", "#ff7d72", "#6cb8ff", "#d09bff", "#5fe3e0"
_EPSILON = 100


def emitter_figures(timeline: Timeline, spot: Spot) -> list[Figure]:
    """Back to front."""
    layer = timeline.project.layout.layers[spot.layer]
    figures = preset_figures(timeline.project, layer.preset or "", spot, bool(layer.fly_to))
    return [*figures, layer_figure(timeline, spot, QRectF())]


def preset_figures(project: Project, preset_name: str, spot: Spot, flies: bool = False) -> list[Figure]:
    """An emitter that flies to a layer has no use for its preset's own target."""
    preset = project.presets[preset_name]
    config, path = preset.config, ("presets", preset_name, "config")
    local = QTransform(spot.scale, 0, 0, spot.scale, spot.x, spot.y)
    # The config's own x and y are added to wherever the zone puts a particle.
    births = QTransform(local).translate(*(_middle(config.get(axis, 0)) for axis in "xy"))
    figures = [_bounds(config["bounds"], (*path, "bounds"))] if config.get("bounds") else []
    figures += _zones(config, path, "deathZone", "death zone", DEATH, QTransform())
    figures += _zones(config, path, "emitZone", "emit zone", EMIT, births)
    for index, well in enumerate(preset.gravity_wells):
        label = _numbered("well", index, len(preset.gravity_wells))
        figures.append(_well(label, well, ("presets", preset_name, "gravity_wells", index), local))
    if "moveToX" in config and "moveToY" in config and not flies:
        figures.append(_target(config, path, local))
    return figures


def _numbered(label: str, index: int, count: int) -> str:
    return f"{label} {index + 1}" if count > 1 else label


def _middle(value: Any) -> float:
    numbers = numbers_of(value)
    return (min(numbers) + max(numbers)) / 2


def _figure(
    label: str, colour: str, shape: Mapping[str, Any], space: QTransform, path: ValuePath, **spelt: str
) -> Figure:
    """`spelt` gives the key under which a measure is stored, where that is not its name."""
    return shape_figure(
        label, colour, shape, space, lambda new: {(*path, spelt.get(key, key)): new[key] for key in new}
    )


def _zones(
    config: Mapping[str, Any], path: ValuePath, key: str, title: str, colour: str, space: QTransform
) -> Iterator[Figure]:
    zones = as_list(config.get(key, []))
    for index, zone in enumerate(zones):
        place = (*path, key, index) if isinstance(config[key], list) else (*path, key)
        shape, place = (zone["source"], (*place, "source")) if "source" in zone else (zone, place)
        note = {"edge": " (edge)", "onLeave": " (kills outside)"}.get(zone.get("type"), "")
        if key == "deathZone" and shape["shape"] == "line":
            note = " (Phaser ignores a line)"
        yield _figure(_numbered(title, index, len(zones)) + note, colour, shape, space, place)


def _bounds(bounds: Mapping[str, Any], path: ValuePath) -> Figure:
    spelt = {side: side if side in bounds else side[0] for side in ("width", "height")}
    shape = {"x": 0, "y": 0, **bounds, "shape": "rectangle"} | {
        side: bounds[key] for side, key in spelt.items()
    }
    return _figure("bounds", BOUNDS, shape, QTransform(), path, **spelt)


def _well(label: str, well: Mapping[str, Any], path: ValuePath, space: QTransform) -> Figure:
    """Its circle is `epsilon`, within which the pull grows no further."""
    x, y = well.get("x", 0), well.get("y", 0)
    shape = {"shape": "circle", "x": x, "y": y, "radius": abs(well.get("epsilon", _EPSILON))}
    figure = _figure(label, WELL, shape, space, path, radius="epsilon")
    figure.pin = space.map(QPointF(x, y))
    return figure


def _target(config: Mapping[str, Any], path: ValuePath, space: QTransform) -> Figure:
    """A target that is a range or a curve moves as a whole, and its outline shows how far it spreads."""
    across, down = config["moveToX"], config["moveToY"]

    def pull(drag: QPointF, constrained: bool) -> Changes:
        drag = along_an_axis(drag, constrained) / space.m11()
        return {(*path, "moveToX"): _slid(across, drag.x()), (*path, "moveToY"): _slid(down, drag.y())}

    xs, ys = numbers_of(across), numbers_of(down)
    spread = space.mapRect(QRectF(QPointF(min(xs), min(ys)), QPointF(max(xs), max(ys))))
    figure = Figure("moveTo", TARGET, Grip("Move moveTo", pull), pin=spread.center())
    figure.outline.addRect(spread)
    return figure


def _slid(value: Any, by: float) -> Any:
    numbers = [shifted(number, by) for number in numbers_of(value)]
    match form_of(value):
        case Form.FIXED:
            return numbers[0]
        case Form.LIST:
            return numbers
        case Form.RANDOM_INT:
            return value | {"random": numbers}
        case Form.CURVE:
            return value | {"values": numbers}
        case form:
            return value | dict(
                zip(("min", "max") if form is Form.RANGE else ("start", "end"), numbers, strict=True)
            )
