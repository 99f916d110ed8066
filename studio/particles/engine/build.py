"""A preset, laid out as a `Machine` that has not run yet."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from studio.base import easing
from studio.particles import shapes
from studio.particles.engine import layout as at
from studio.particles.engine.layout import Array, Machine
from studio.particles.keys import KEYS, Form, as_list, choices_of, form_of, numbers_of, setting
from studio.particles.preset import Preset

Fields = dict[str, Any]

_FORMS = {form: getattr(at, form.name) for form in Form}
_SHAPES = {shape: getattr(at, shape.upper()) for shape in shapes.SHAPE_FIELDS}
_SORT_COLUMNS = {
    **{"x": at.X, "y": at.Y, "scaleX": at.SCALE_X, "scaleY": at.SCALE_Y, "alpha": at.ALPHA, "tint": at.TINT},
    **{"angle": at.ROTATE, "rotation": at.ROTATE, "velocityX": at.VELOCITY_X, "velocityY": at.VELOCITY_Y},
    **{"life": at.LIFESPAN, "lifeCurrent": at.LIFE_LEFT, "lifeT": at.LIFE_FRACTION, "bounce": at.BOUNCE},
    **{"delayCurrent": at.DELAY, "holdCurrent": at.HOLD},
}
_PLAIN = {
    **{field: key for key, field in at.PLAIN_KEYS.items()},
    **{"duration": "duration", "newest_on_top": "particleBringToTop"},
    **{"stop_after": "stopAfter", "max_made": "maxParticles", "max_alive": "maxAliveParticles"},
    **{name: name for name in ("emitting", "active", "visible")},
}


class _Numbers(list[float]):
    def add(self, run: Sequence[float]) -> Fields:
        self.extend(run)
        return {"first": len(self) - len(run), "count": len(run)}


def _records(dtype: np.dtype[np.void], rows: Iterable[Fields]) -> Array:
    blank = dict.fromkeys(dtype.names or (), 0)
    return np.array([tuple((blank | row).values()) for row in rows], np.dtype((np.record, dtype)))


def build(preset: Preset, frame_names: Sequence[str], *, seed: int, x: float, y: float, room: int) -> Machine:
    config, numbers = preset.config, _Numbers()
    moves_to = "moveToX" in config and "moveToY" in config
    radial = setting(config, "radial") and not (moves_to or "speedX" in config or "speedY" in config)
    ops = _ops(config, numbers, radial, moves_to)
    changing = [key for key, op in enumerate(ops) if op.pop("changes")]
    columns = at.FIXED_COLUMNS
    for key in changing:
        if ops[key]["form"] == at.EASED:
            ops[key]["column"], columns = columns, columns + 2

    # Phaser shows the first frame in place of one that the texture lacks.
    frames = {name: index for index, name in enumerate(frame_names) if name}
    animations = [_animation(anim, frames, numbers) for anim in preset.anims]
    emit_zones = [_emit_zone(zone, numbers) for zone in as_list(setting(config, "emitZone"))]
    death_zones = [_death_zone(zone, numbers) for zone in as_list(setting(config, "deathZone"))]
    # In 3.90 a reserve beyond maxParticles reserves nothing. Phaser 4 fills the pool, and so never emits.
    reserve = int(setting(config, "reserve"))
    reserve = 0 if 0 < setting(config, "maxParticles") < reserve else reserve
    emitter = {
        **{field: setting(config, key) for field, key in _PLAIN.items()},
        **{
            "radial": radial,
            "moves_to": moves_to,
            "one_speed": "speed" in config,
            "one_scale": "scale" in config,
        },
        **{"random": seed % 2**32, "made": reserve, "pooled": reserve},
        **{"x": x, "y": y, "scale_x": 1, "scale_y": 1, "world_scale_x": 1, "world_scale_y": 1},
        **_choices(preset, frames, numbers),
        **_bounds(config),
    }
    if sort_by := setting(config, "sortProperty"):
        emitter |= {
            "sort_column": _SORT_COLUMNS[sort_by],
            "sort_sign": 1 if setting(config, "sortOrderAsc") else -1,
        }
    room += reserve
    return Machine(
        emitter=_records(at.EMITTER, [emitter]),
        ops=_records(at.OP, ops),
        emit_zones=_records(at.ZONE, emit_zones),
        particles=np.zeros((room, columns)),
        alive=np.empty(room, np.uint32),
        pool=np.arange(room, dtype=np.uint32),
        changing=np.array(changing, np.uint32),
        death_zones=_records(at.ZONE, (zone for zone in death_zones if zone["figure"] != at.LINE)),
        animations=_records(at.ANIMATION, animations),
        wells=np.array([_well(well) for well in preset.gravity_wells], np.float64).reshape(-1, 4),
        numbers=np.array(numbers, np.float64),
        spare=np.empty(room, np.uint32),
    )


def _ops(config: Mapping[str, Any], numbers: _Numbers, radial: bool, moves_to: bool) -> list[Fields]:
    values = {key: setting(config, key) for key in at.OP_KEYS}
    values |= {f"{key}X": config[key] for key in ("speed", "scale") if key in config}
    # Phaser judges by each axis's first number, so {min: 0, max: 400} alone never accelerates.
    accelerates = any(numbers_of(values[key])[0] for key in ("accelerationX", "accelerationY"))
    used = {
        **{"speedY": "speed" not in config, "scaleY": "scale" not in config, "angle": radial},
        **dict.fromkeys(("moveToX", "moveToY"), moves_to),
        **dict.fromkeys(("accelerationX", "accelerationY"), accelerates),
    }
    ops = []
    for key, value in values.items():
        op = _colours(config, numbers) if key == "tint" and "color" in config else _op(value, numbers)
        op["used"] = used.get(key, True)
        op["changes"] = KEYS[key].over_life and op["form"] in (at.EASED, at.CURVE, at.COLOURS)
        ops.append(op)
    return ops


def _op(value: Any, numbers: _Numbers) -> Fields:
    form, amounts = form_of(value) or Form.FIXED, numbers_of(value)
    op = {"form": _FORMS[form], "start": amounts[0], "end": amounts[-1]}
    match form:
        case Form.RANGE if value.get("int"):
            op["form"] = at.RANDOM_INT
        case Form.LIST:
            op |= numbers.add(amounts)
        case Form.STEPPED:
            op |= {"steps": value["steps"], "yoyo": value.get("yoyo", False), "counter": amounts[0]}
        case Form.EASED | Form.CURVE:
            op |= _ease(value.get("ease", ""), value.get("easeParams", ())) | numbers.add(amounts)
            op["random"] = bool(value.get("random"))
            op["interpolation"] = at.INTERPOLATIONS.get(value.get("interpolation"), at.STRAIGHT)
    return op


def _colours(config: Mapping[str, Any], numbers: _Numbers) -> Fields:
    colours = config["color"]
    channels = numbers.add([int(colour) >> shift & 0xFF for shift in (16, 8, 0) for colour in colours])
    ramp = {"form": at.COLOURS, "start": colours[0], "first": channels["first"], "count": len(colours)}
    return ramp | _ease(setting(config, "colorEase"), ())


def _ease(name: str, params: Sequence[float]) -> Fields:
    fields = ("ease_family", "ease_direction", "ease_first", "ease_second")
    return dict(zip(fields, easing.resolve(name, params), strict=True))


def _choices(preset: Preset, frames: Mapping[str, int], numbers: _Numbers) -> Fields:
    config = preset.config
    animated = "anim" in config and "frame" not in config
    value = config["anim"] if animated else config.get("frame", 0)
    if animated:
        keys = {anim["key"]: index for index, anim in enumerate(preset.anims)}
        choices = [keys[key] for key in choices_of(value, "anims")]
    else:
        # The number 0 means the first frame, whatever its name.
        choices = [frames.get(str(name), 0) if name else 0 for name in choices_of(value, "frames")]
    options = value if isinstance(value, dict) else {}
    # A lone choice needs no random number, but an emitter with no choice at all spends one.
    lone = len(choices) == 1 and (animated or "frame" in config)
    return {
        **{f"choice_{name}": number for name, number in numbers.add(choices).items()},
        "choice_quantity": options.get("quantity", 1),
        "cycles": lone or options.get("cycle", False),
        "animated": animated,
    }


def _animation(anim: Mapping[str, Any], frames: Mapping[str, int], numbers: _Numbers) -> Fields:
    repeats = anim.get("repeat", 0)
    return numbers.add([frames.get(str(name), 0) for name in anim["frames"]]) | {
        "frame_ms": 1000 / anim.get("frameRate", 24),
        "repeats": math.inf if repeats == -1 else repeats,
        "yoyo": anim.get("yoyo", False),
        "random_frame": anim.get("randomFrame", False),
    }


def _area(shape: shapes.Shape, numbers: _Numbers) -> Fields:
    return numbers.add(shapes.measures(shape)) | {"figure": _SHAPES[shape["shape"]]}


def _emit_zone(zone: Mapping[str, Any], numbers: _Numbers) -> Fields:
    if zone.get("type") != "edge":
        return _area(zone["source"], numbers)
    points = shapes.edge_points(zone)
    return {
        "first": numbers.add([measure for point in points for measure in point])["first"],
        **{"figure": at.EDGE, "count": len(points), "place": -1},
        **{"yoyo": zone.get("yoyo", False), "total": zone.get("total", -1)},
    }


def _death_zone(zone: Mapping[str, Any], numbers: _Numbers) -> Fields:
    return _area(zone.get("source", zone), numbers) | {"kills_inside": zone.get("type") != "onLeave"}


def _bounds(config: Mapping[str, Any]) -> Fields:
    """An open side is infinitely far away."""
    sides = {"left": -math.inf, "right": math.inf, "top": -math.inf, "bottom": math.inf}
    if box := config.get("bounds"):
        x, y = box.get("x", 0), box.get("y", 0)
        edges = (x, x + box.get("w", box.get("width")), y, y + box.get("h", box.get("height")))
        for side, edge in zip(sides, edges, strict=True):
            if setting(config, f"collide{side.title()}"):
                sides[side] = edge
    return sides


def _well(well: Mapping[str, Any]) -> tuple[float, ...]:
    strength = well.get("power", 0) * well.get("gravity", 50)
    return well.get("x", 0), well.get("y", 0), strength, well.get("epsilon", 100) ** 2
