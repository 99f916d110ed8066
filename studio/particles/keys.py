"""Every key of a Phaser emitter's config that is data: one table, for validation, simulation and editors."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Any

LARGEST = 1e9
LONGEST_MS = 3_600_000
MAX_ADVANCE_MS = 60_000
MAX_ALIVE = 200_000
WHITE = 0xFFFFFF

# A mode's place in this list is its number in Phaser.
BLEND_MODES = (
    *("NORMAL", "ADD", "MULTIPLY", "SCREEN", "OVERLAY", "DARKEN", "LIGHTEN", "COLOR_DODGE", "COLOR_BURN"),
    *("HARD_LIGHT", "SOFT_LIGHT", "DIFFERENCE", "EXCLUSION", "HUE", "SATURATION", "COLOR", "LUMINOSITY"),
    *("ERASE", "SOURCE_IN", "SOURCE_OUT", "SOURCE_ATOP", "DESTINATION_OVER", "DESTINATION_IN"),
    *("DESTINATION_OUT", "DESTINATION_ATOP", "LIGHTER", "COPY", "XOR"),
)
# A particle's property that it can be sorted by, and the config keys that set it directly.
SORT_PROPERTIES: Mapping[str, tuple[str, ...]] = {
    **{name: (name,) for name in ("x", "y", "alpha", "tint", "bounce")},
    **{name: ("scale", name) for name in ("scaleX", "scaleY")},
    **dict.fromkeys(("angle", "rotation"), ("rotate",)),
    **dict.fromkeys(("", "life", "lifeCurrent", "lifeT", "delayCurrent", "holdCurrent"), ()),
    **dict.fromkeys(("velocityX", "velocityY"), ()),
}
CODE_KEYS = frozenset(
    {"emitCallback", "emitCallbackScope", "deathCallback", "deathCallbackScope", "callbackScope"}
    | {"sortCallback", "particleClass", "follow", "followOffset", "trackVisible"}
)


class Form(StrEnum):
    """The ways to write a key of kind `VALUE`."""

    FIXED = auto()  # 3
    LIST = auto()  # [1, 2, 3]: one of them, at random
    STEPPED = auto()  # {start, end, steps, yoyo?}: each birth takes the next
    EASED = auto()  # {start, end, ease?, easeParams?, random?}: over life
    RANGE = auto()  # {min, max, int?}
    RANDOM_INT = auto()  # {random: [min, max]}
    CURVE = auto()  # {values, interpolation?, ease?, easeParams?}: over life


class Kind(Enum):
    VALUE = auto()  # a number in any of the key's forms
    NUMBER = auto()
    COUNT = auto()
    SWITCH = auto()
    TEXT = auto()
    EASE = auto()
    COLOURS = auto()
    BLEND_MODE = auto()
    SORT_PROPERTY = auto()
    FRAMES = auto()
    ANIMS = auto()
    EMIT_ZONES = auto()
    DEATH_ZONES = auto()
    BOUNDS = auto()


@dataclass(frozen=True)
class Key:
    kind: Kind
    default: Any = None
    over_life: bool = False
    low: float = -LARGEST
    high: float = LARGEST
    unit: str = ""

    @property
    def forms(self) -> tuple[Form, ...]:
        """The forms that are accepted. Unless `over_life`, an eased form gives only its value at birth."""
        if self.kind is not Kind.VALUE:
            return ()
        return tuple(form for form in Form if self.over_life or form is not Form.CURVE)


def _each(names: str, key: Key) -> dict[str, Key]:
    return dict.fromkeys(names.split(), key)


KEYS: Mapping[str, Key] = {
    **_each("x y moveToX moveToY", Key(Kind.VALUE, 0, over_life=True, unit="px")),
    **_each("speed speedX speedY", Key(Kind.VALUE, 0, unit="px/s")),
    "angle": Key(Kind.VALUE, {"min": 0, "max": 360}, unit="°"),
    "rotate": Key(Kind.VALUE, 0, over_life=True, unit="°"),
    **_each("scale scaleX scaleY alpha", Key(Kind.VALUE, 1, over_life=True)),
    "tint": Key(Kind.VALUE, WHITE, over_life=True, low=0, high=0xFFFFFFFF),
    "color": Key(Kind.COLOURS, over_life=True, low=0, high=0xFFFFFFFF),
    "colorEase": Key(Kind.EASE, "Linear"),
    "lifespan": Key(Kind.VALUE, 1000, low=0, high=LONGEST_MS, unit="ms"),
    **_each("delay hold", Key(Kind.VALUE, 0, low=0, high=LONGEST_MS, unit="ms")),
    "quantity": Key(Kind.VALUE, 1, low=0, high=MAX_ALIVE),
    **_each("accelerationX accelerationY", Key(Kind.VALUE, 0, over_life=True, unit="px/s²")),
    **_each("maxVelocityX maxVelocityY", Key(Kind.VALUE, 10_000, over_life=True, unit="px/s")),
    "bounce": Key(Kind.VALUE, 0, over_life=True),
    **_each("gravityX gravityY", Key(Kind.NUMBER, 0, unit="px/s²")),
    "frequency": Key(Kind.NUMBER, 0, low=-1, high=LONGEST_MS, unit="ms"),
    "duration": Key(Kind.NUMBER, 0, low=0, high=LONGEST_MS, unit="ms"),
    "advance": Key(Kind.NUMBER, 0, low=0, high=MAX_ADVANCE_MS, unit="ms"),
    "timeScale": Key(Kind.NUMBER, 1, low=0.01, high=100),
    **_each("stopAfter maxParticles maxAliveParticles", Key(Kind.COUNT, 0, low=0, high=10_000_000)),
    "reserve": Key(Kind.COUNT, 0, low=0, high=MAX_ALIVE),
    **_each("emitting active visible radial particleBringToTop sortOrderAsc", Key(Kind.SWITCH, True)),
    **_each("collideLeft collideRight collideTop collideBottom", Key(Kind.SWITCH, True)),
    "tintFill": Key(Kind.SWITCH, False),
    "blendMode": Key(Kind.BLEND_MODE, "NORMAL"),
    "sortProperty": Key(Kind.SORT_PROPERTY, ""),
    **_each("name texture", Key(Kind.TEXT, "")),
    "frame": Key(Kind.FRAMES),
    "anim": Key(Kind.ANIMS),
    "emitZone": Key(Kind.EMIT_ZONES, ()),
    "deathZone": Key(Kind.DEATH_ZONES, ()),
    "bounds": Key(Kind.BOUNDS),
}


def setting(config: Mapping[str, Any], key: str) -> Any:
    """The key's value, or Phaser's default."""
    return config.get(key, KEYS[key].default)


def form_of(value: object) -> Form | None:
    """The form that Phaser takes `value` for: the first that fits, whatever other fields it has."""
    match value:
        case bool():
            return None
        case int() | float():
            return Form.FIXED
        case list():
            return Form.LIST
        case {"start": _, "end": _, **rest}:
            return Form.STEPPED if "steps" in rest else Form.EASED
        case {"min": _, "max": _}:
            return Form.RANGE
        case {"random": [_, _]}:
            return Form.RANDOM_INT
        case {"values": _, **rest} if "random" not in rest:
            return Form.CURVE
    return None


def numbers_of(value: Any) -> list[float]:
    """The numbers that a valid value runs between or chooses from, in the order written."""
    match form_of(value):
        case Form.FIXED:
            return [value]
        case Form.LIST:
            return list(value)
        case Form.RANGE:
            return [value["min"], value["max"]]
        case Form.RANDOM_INT:
            return list(value["random"])
        case Form.CURVE:
            return list(value["values"])
    return [value["start"], value["end"]]


def as_list(value: Any) -> list[Any]:
    """Zones, frames and animations may each be written alone or in a list."""
    return list(value) if isinstance(value, list | tuple) else [value]


def choices_of(value: Any, field: str) -> list[Any]:
    """The names in a `frame` or `anim` value, whose long form lists them under `field`."""
    return as_list(value[field] if isinstance(value, dict) else value)
