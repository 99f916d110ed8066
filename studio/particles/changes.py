"""Changes to a running emitter's numbers, as a clip's keys and a place to fly to make them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from studio.particles.actions import Action
from studio.particles.keys import Form, form_of, numbers_of, setting

TARGET_KEYS = ("moveToX", "moveToY")
ADDED_KEYS = ("gravityX", "gravityY", "angle")
_BY_AXIS = ("speed", "scale")


class Change(NamedTuple):
    """From after `step` on, the preset's numbers for `key` are multiplied by `value`.

    To those of `ADDED_KEYS` it is added. For `TARGET_KEYS` it is the place, in the emitter's own pixels.
    """

    step: int
    key: str
    value: float


def aim(step: int, place: complex) -> tuple[Change, Change]:
    return Change(step, TARGET_KEYS[0], place.real), Change(step, TARGET_KEYS[1], place.imag)


def changed_numbers(config: Mapping[str, Any], key: str, value: float) -> list[float]:
    """In the order of `numbers_of`."""
    own = setting(config, key)
    numbers = numbers_of(own)
    if key not in TARGET_KEYS:
        return [each + value if key in ADDED_KEYS else each * value for each in numbers]
    if form_of(own) in (Form.EASED, Form.CURVE):
        return [*numbers[:-1], value]  # What comes before the end is the swoop.
    middle = (min(numbers) + max(numbers)) / 2
    return [each - middle + value for each in numbers]


def aimed(config: Mapping[str, Any], place: complex) -> dict[str, Any]:
    """The `moveTo` keys of a config whose particles fly to a place that stays still."""
    forms: dict[str, Any] = {}
    for _, key, value in aim(0, place):
        own, numbers = setting(config, key), changed_numbers(config, key, value)
        match form_of(own):
            case Form.FIXED:
                forms[key] = numbers[0]
            case Form.LIST:
                forms[key] = numbers
            case Form.CURVE | Form.RANDOM_INT as form:
                forms[key] = own | {"values" if form is Form.CURVE else "random": numbers}
            case form:
                ends = ("min", "max") if form is Form.RANGE else ("start", "end")
                forms[key] = own | dict(zip(ends, numbers, strict=True))
    return forms


def assignments(config: Mapping[str, Any], changes: Iterable[Change]) -> Iterator[Action]:
    """In Phaser, each sets a property of the emitter, or the numbers of one of its `ops`."""
    for step, key, value in changes:
        if key not in _BY_AXIS:
            names = {key: key}
        else:
            names = {f"{key}X": key} if key in config else {key + axis: key + axis for axis in "XY"}
        for name, source in names.items():
            yield Action(step, "assign", (name, *changed_numbers(config, source, value)))
