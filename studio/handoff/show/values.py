"""Stored values in the forms that the runtime plays."""

from typing import Any, TypeAlias

from pydantic import BaseModel
from pydantic.alias_generators import to_camel

from studio.base.easing import STEPPED, resolve
from studio.project.clips.parameters import Bound
from studio.project.clips.properties import ValueType
from studio.project.clips.tracks import HOLD, Key

Data: TypeAlias = dict[str, Any]
_HOLD, _BEZIER = STEPPED + 1, STEPPED + 2


def present(**fields: object) -> Data:
    """In camel case, and without those that are None."""
    return {to_camel(name): value for name, value in fields.items() if value is not None}


def fields_of(model: BaseModel, *names: str) -> Data:
    return present(**{name: getattr(model, name) for name in names})


def value_data(value: object, kind: ValueType = "number") -> object:
    if isinstance(value, Bound):
        return fields_of(value, "parameter", "times", "plus") | {"type": kind}
    if kind == "colour":
        return int(str(value).removeprefix("#"), 16)
    if kind == "place" and isinstance(value, str):
        return {"layer": value}
    return int(bool(value)) if kind == "flag" else value


def ease_data(key: Key) -> tuple[float, ...]:
    if not isinstance(key.ease, str):
        return _BEZIER, *key.ease
    if key.ease == HOLD:
        return (_HOLD,)
    if key.overshoot is None:
        return resolve(key.ease)
    return resolve(key.ease, (max(key.overshoot, 1) if key.ease == "Stepped" else key.overshoot,))
