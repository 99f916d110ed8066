"""What each part of a preset may hold. Whatever Phaser would turn into NaN, or crash on, is refused."""

from collections.abc import Mapping
from typing import Any

from studio.base import easing
from studio.particles import expect
from studio.particles.expect import Check, fields, list_of, number, one_of, refuse, should_be, switch, text
from studio.particles.keys import (
    BLEND_MODES,
    CODE_KEYS,
    KEYS,
    SORT_PROPERTIES,
    Form,
    Key,
    Kind,
    choices_of,
    form_of,
)
from studio.particles.shapes import SHAPE_FIELDS, edge_divisions

MAX_CURVE_VALUES = 128
MAX_EDGE_POINTS = 10_000
MAX_ZONES = 64
MAX_WELLS = 64
MAX_ANIMS = 256
SHORTEST_PERIOD_MS = 0.01

_ANY = number()
_SIZE = number(0)


def _value(key: Key) -> Check:
    amount = number(key.low, key.high)
    amounts, pair = list_of(amount), list_of(amount, 2, 2)
    long_form = fields(
        {
            **dict.fromkeys(("start", "end", "min", "max"), amount),
            **dict.fromkeys(("yoyo", "int"), switch),
            **dict.fromkeys(("ease", "interpolation"), text),
            "steps": number(1),
            "easeParams": list_of(number(-1000, 1000), 0, 2),
            "random": lambda value, place: (pair if isinstance(value, list) else switch)(value, place),
            "values": list_of(amount, 2, MAX_CURVE_VALUES),
        }
    )

    def check(value: Any, place: str) -> None:
        (long_form if isinstance(value, dict) else amounts if isinstance(value, list) else amount)(
            value, place
        )
        form = form_of(value)
        if form is None:
            refuse(place, "needs start and end, min and max, random: [min, max], or values")
        if form not in key.forms:
            refuse(place, "is fixed at birth, so Phaser would turn a curve of values into NaN")
        if form is Form.STEPPED:
            _steps(value, key, place)
        if form in (Form.EASED, Form.CURVE):
            _ease(value, place)

    return check


def _steps(value: Mapping[str, Any], key: Key, place: str) -> None:
    if not value.get("yoyo") and value["start"] == value["end"]:
        refuse(place, "steps from a value to itself, which Phaser would turn into NaN")
    if value.get("yoyo") and value["start"] > value["end"] and key.low == 0:
        refuse(place, "has yoyo steps with start above end, which grow without limit in Phaser")


def _ease(value: Mapping[str, Any], place: str) -> None:
    family, direction, first, second = easing.resolve(value.get("ease", ""), value.get("easeParams", ()))
    if (family == easing.STEPPED and first < 0.001) or (family == easing.ELASTIC and abs(second) < 0.001):
        refuse(f"{place}.easeParams", "needs steps or a period above 0, or Phaser would divide by zero")
    points = value.get("values", ())
    loops = points and points[0] == points[-1] and value.get("interpolation") in ("catmull", "catmullrom")
    if loops and family in (easing.BACK, easing.ELASTIC):
        reached = [easing.curve(family, direction, first, second, t / 400) for t in range(400)]
        if min(reached) < -1 or max(reached) * (len(points) - 1) >= len(points):
            refuse(place, "has an ease that overshoots its closed catmull curve, where Phaser gives NaN")


_SHAPE_NAME = one_of(SHAPE_FIELDS)
_SHAPES = {
    shape: fields(
        {"shape": text} | {name: _SIZE if name in ("width", "height", "radius") else _ANY for name in names},
        required=names,
    )
    for shape, names in SHAPE_FIELDS.items()
}


def _shape(value: Any, place: str) -> None:
    if not isinstance(value, dict):
        should_be("a shape", value, place)
    _SHAPE_NAME(value.get("shape"), f"{place}.shape")
    _SHAPES[value["shape"]](value, place)


_EMIT_ZONE = fields(
    {
        "type": one_of(("random", "edge")),
        "source": _shape,
        **dict.fromkeys(("quantity", "stepRate"), _SIZE),
        **dict.fromkeys(("yoyo", "seamless"), switch),
        "total": number(-1, whole=True),
    },
    required=("source",),
)
_DEATH_ZONE = fields({"type": one_of(("onEnter", "onLeave")), "source": _shape}, required=("source",))
_BOUNDS = fields(
    {"shape": one_of(("rectangle",)), "x": _ANY, "y": _ANY}
    | dict.fromkeys(("width", "height", "w", "h"), _SIZE)
)


def _emit_zone(value: Any, place: str) -> None:
    _EMIT_ZONE(value, place)
    if value.get("type") == "edge" and not 0 < edge_divisions(value) <= MAX_EDGE_POINTS:
        refuse(place, f"needs a quantity or stepRate that gives from 1 to {MAX_EDGE_POINTS:,} points")


def _death_zone(value: Any, place: str) -> None:
    (_shape if isinstance(value, dict) and "shape" in value else _DEATH_ZONE)(value, place)


def _bounds(value: Any, place: str) -> None:
    _BOUNDS(value, place)
    for side in ("width", "height"):
        if side not in value and side[0] not in value:
            refuse(f"{place}.{side}", "is missing")


def _frame_name(value: Any, place: str) -> None:
    if isinstance(value, bool) or not isinstance(value, str | int):
        should_be("a frame's name or number", value, place)


def _choice(field: str, name: Check) -> Check:
    names = expect.one_or_list(name)
    long_form = fields({field: list_of(name), "cycle": switch, "quantity": number(1, whole=True)}, (field,))
    return lambda value, place: (long_form if isinstance(value, dict) else names)(value, place)


def _blend_mode(value: Any, place: str) -> None:
    (one_of(BLEND_MODES) if isinstance(value, str) else number(0, len(BLEND_MODES) - 1, whole=True))(
        value, place
    )


def frequency(value: Any, place: str) -> None:
    number(-1, KEYS["frequency"].high)(value, place)
    if value not in (-1, 0) and value < SHORTEST_PERIOD_MS:
        should_be(f"-1 (a burst), 0 (every frame) or at least {SHORTEST_PERIOD_MS} ms", value, place)


def _check_for(key: Key) -> Check:
    if key.kind is Kind.VALUE:
        return _value(key)
    return {
        Kind.NUMBER: number(key.low, key.high),
        Kind.COUNT: number(key.low, key.high, whole=True),
        Kind.SWITCH: switch,
        Kind.TEXT: text,
        Kind.EASE: text,
        Kind.COLOURS: list_of(number(key.low, key.high, whole=True), 1, MAX_CURVE_VALUES),
        Kind.BLEND_MODE: _blend_mode,
        Kind.SORT_PROPERTY: one_of(SORT_PROPERTIES),
        Kind.FRAMES: _choice("frames", _frame_name),
        Kind.ANIMS: _choice("anims", text),
        Kind.EMIT_ZONES: expect.one_or_list(_emit_zone, 0, MAX_ZONES),
        Kind.DEATH_ZONES: expect.one_or_list(_death_zone, 0, MAX_ZONES),
        Kind.BOUNDS: _bounds,
    }[key.kind]


def _code(_value: Any, place: str) -> None:
    refuse(place, "needs the game's own code or objects, which a preset cannot hold")


check_config = fields(
    {name: _check_for(key) for name, key in KEYS.items()}
    | {"frequency": frequency}
    | dict.fromkeys(CODE_KEYS, _code)
)
_ANIM_FIELDS = {
    "key": text,
    "frames": list_of(_frame_name),
    "frameRate": number(0.001, 100_000),
    "repeat": number(-1, whole=True),
    **dict.fromkeys(("yoyo", "randomFrame"), switch),
}
check_anims = list_of(fields(_ANIM_FIELDS, required=("key", "frames")), 0, MAX_ANIMS)
check_wells = list_of(fields(dict.fromkeys(("x", "y", "power", "epsilon", "gravity"), _ANY)), 0, MAX_WELLS)


def check_together(config: Mapping[str, Any], anims: list[dict[str, Any]], texture: str) -> None:
    """Refuse parts that are each valid, but break Phaser when combined."""
    defined = [anim["key"] for anim in anims]
    for index, key in enumerate(defined):
        if not key or key in defined[:index]:
            refuse(f"anims.{index}.key", "should be a name that no other animation has")
    if "anim" in config and "frame" not in config:
        for key in choices_of(config["anim"], "anims"):
            if key not in defined:
                refuse("config.anim", f"{key[:40]!r} is not among the preset's anims")
    if config.get("texture", texture) != texture:
        refuse("config.texture", f"differs from the preset's texture, {texture!r}; remove it")
    if form_of(config.get("scaleX")) is Form.CURVE and form_of(config.get("scale")) is Form.EASED:
        refuse(
            "config.scaleX", "is a curve beside an eased scale, which Phaser would turn into NaN; remove it"
        )
    for key in SORT_PROPERTIES[config.get("sortProperty", "")]:
        if form_of(config.get(key)) is Form.CURVE:
            cause = f"sorts by {key}, whose curve is NaN at birth, so each browser would give its own order"
            refuse("config.sortProperty", cause)
