"""An expression's value, as the kind that a clip or an action asks for."""

from collections.abc import Mapping, Sequence
from typing import Any

from studio.base.time import Ticks, from_ms
from studio.project.clips.parameters import MAX_NUMBER, MAX_WORDS, Argument
from studio.project.cue_terms import MAX_MS
from studio.project.flow.values import Spender, StepFault, described, number, text, walked
from studio.timeline.director import Director
from studio.timeline.spots import Spot

_FARTHEST = 100_000
_WORK_OF_A_CHECK = 5
_NESTED = (list, dict)


def as_length(value: Any) -> Ticks:
    if not 0 <= number(value) <= MAX_MS:
        raise StepFault(f"a length is from 0 to {MAX_MS:,} ms, not {text(value)}")
    return from_ms(value)


def as_money(value: Any) -> int:
    if type(value) is int and 0 <= value <= MAX_NUMBER:
        return value
    if not 0 <= number(value) <= MAX_NUMBER:
        raise StepFault(f"an amount is from 0 to {MAX_NUMBER:,} minor units, not {text(value)}")
    return int(value) if value == int(value) else int(value + 0.5)


def charged(spender: Spender, value: Any) -> Sequence[Any]:
    """A list for a part. One that an expression or an event made has to be checked, item by item."""
    if type(value) is list and value:
        spender.spend(
            _WORK_OF_A_CHECK * sum([len(each) if isinstance(each, _NESTED) else 1 for each in value])
        )
    return walked(spender, value)


def as_layer(value: Any, spots: Mapping[str, Spot]) -> Spot:
    if not isinstance(value, str) or value not in spots:
        raise StepFault(f"there is no stage layer {described(value)}")
    return spots[value]


def as_place(value: Any, spots: Mapping[str, Spot]) -> tuple[float, float]:
    if isinstance(value, str):
        spot = as_layer(value, spots)
        return spot.x, spot.y
    if not (
        isinstance(value, list | tuple)
        and len(value) == 2
        and all(abs(number(v)) <= _FARTHEST for v in value)
    ):
        raise StepFault(
            f"{described(value)} is not a place: use cell(…), a layer's name in quotes, or [x, y]"
        )
    return value[0], value[1]


def for_clip(show: Director, name: str, given: Mapping[str, Any]) -> dict[str, Argument]:
    """Only what it asks for, so a parameter can be removed. Its size is the stage's unless it is told."""
    if (clip := show.project.clips.get(name)) is None:
        raise StepFault(f"there is no clip {name!r}")
    found: dict[str, Argument] = {}
    for key, parameter in clip.parameters.items():
        if key in given:
            value, kind = given[key], parameter.type
            try:
                if kind == "number":
                    found[key] = max(min(+number(value), MAX_NUMBER), -MAX_NUMBER)
                elif kind == "money":
                    found[key] = as_money(value)
                elif kind == "place":
                    is_named = isinstance(value, str)
                    found[key] = (
                        as_layer(value, show.spots).layer if is_named else as_place(value, show.spots)
                    )
                else:
                    found[key] = text(value)[:MAX_WORDS]
            except StepFault as fault:
                raise StepFault(f"{name}'s {key}: {fault.cause}") from None
        elif key in ("width", "height") and parameter.type == "number":
            found[key] = getattr(show.size, key)
    return found
