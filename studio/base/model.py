"""The base of everything that is stored in a file."""

import os
import re
from collections.abc import Callable, Sized
from functools import cache
from pathlib import Path
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    PlainSerializer,
    SerializerFunctionWrapHandler,
    ValidationError,
    field_validator,
    model_serializer,
)
from pydantic_core import ErrorDetails

from studio.base.errors import InputError
from studio.base.files import parse_json, read_text
from studio.base.json_text import line_of

# Winstage has no pydantic plug-ins, and the search for them reads every installed package's metadata.
os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")

FORMAT = 2
_MOST_CAUSES = 5
T = TypeVar("T")
_FORM = re.compile(r"(constrained-)?(bool|int|float|str)|[\w-]+\[.*\]|Bound|Mask|OwnLayer")
"""How pydantic names the members of a union, among the steps to a value."""

Number = Annotated[float, PlainSerializer(lambda value: int(value) if value == int(value) else value)]
"""A float that is saved as `300`, not `300.0`."""


class NewerFormatError(InputError):
    """A later Winstage wrote the file, so this one must leave it as it is."""


class Model(BaseModel):
    """Immutable, and strict about keys, so that a mistyped one is named and never dropped."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)
    __slots__ = ("_derived",)  # Unlike a cached property, it is not copied, compared or pickled.

    def derived(self, name: str, basis: object, make: Callable[..., T], *arguments: Any) -> T:
        """What `make` gave the last time, if `basis`, which is all else that it depends on, is the same.

        An edit shares the models that it leaves alone, so this makes its cost follow what it changed.
        """
        try:
            kept = object.__getattribute__(self, "_derived")
        except AttributeError:
            object.__setattr__(self, "_derived", kept := {})
        if (found := kept.get(name)) is None or (found[0] is not basis and found[0] != basis):
            found = kept[name] = basis, make(*arguments)
        made: T = found[1]
        return made


class Foreign(Model):
    """From another maker's file. Those carry more than a presentation needs, so unknown keys pass."""

    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True)


class SparseModel(Model):
    """Saved without the fields that are at their defaults, except those in `always_saved`."""

    always_saved: ClassVar[tuple[str, ...]] = ()

    @model_serializer(mode="wrap")
    def _without_defaults(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        defaults = _defaults(type(self))
        return {
            name: value
            for name, value in dump(self).items()
            if name not in defaults or getattr(self, name) != defaults[name]
        }


@cache
def _defaults(model: type[SparseModel]) -> dict[str, Any]:
    fields = model.model_fields.items()
    return {
        name: each.get_default(call_default_factory=True)
        for name, each in fields
        if name not in model.always_saved
    }


class FileModel(Model):
    """A model that is a whole file. One of an earlier format reads as it is, unless a project upgrades it."""

    format: int = FORMAT

    @field_validator("format")
    @classmethod
    def _known_format(cls, number: int) -> int:
        if not 1 <= number <= FORMAT:
            raise ValueError(_other_format(number))
        return FORMAT


def _other_format(number: int) -> str:
    advice = "; update Winstage to open it" if number > FORMAT else ""
    return f"this is format {number}, and this Winstage reads format {FORMAT}{advice}"


M = TypeVar("M", bound=BaseModel)


def validate(model: type[M], data: Any, source: str | Path = "", place: str = "") -> M:
    """Build `model` from plain data, or raise an `InputError` that names each bad key."""
    number = data.get("format") if issubclass(model, FileModel) and isinstance(data, dict) else None
    if isinstance(number, int) and number > FORMAT:
        raise NewerFormatError(_other_format(number), source, place)  # Its keys are no mistakes.
    try:
        return model.model_validate(data)
    except ValidationError as error:
        causes = [_describe(detail) for detail in _mistakes(error)[:_MOST_CAUSES]]
        raise InputError("; ".join(causes), source, place) from error


def parse_model(model: type[M], text: str, source: str | Path) -> M:
    """As `validate`, from a file's text, with the line of the first mistake."""
    return validate_parsed(model, parse_json(text, source, unique_keys=True), text, source)


def validate_parsed(model: type[M], data: Any, text: str, source: str | Path) -> M:
    """As `parse_model`, for `data` that came from `text`."""
    try:
        return validate(model, data, source)
    except InputError as error:
        if not isinstance(error.__cause__, ValidationError):
            raise
        first = _mistakes(error.__cause__)[0]
        # A rule that spans several keys starts its message with the place.
        named = first["msg"].removeprefix("Value error, ").partition(": ")[0]
        place = place_in(text, named if first["type"] == "value_error" else "", first["loc"])
        raise InputError(error.cause, source, place) from error


def read_model(model: type[M], path: Path) -> M:
    return parse_model(model, read_text(path), path)


def place_in(text: str, named: str, within: tuple[str | int, ...] = ()) -> str:
    """`line N`, or nothing, for a place as messages name it: `layers.shoe` or `cue coins_stop`."""
    steps = re.split(r"[.\[\]]+", re.sub(r"^cue ", "cues.", named))
    return f"line {line}" if (line := line_of(text, (*within, *steps))) else ""


def _mistakes(error: ValidationError) -> list[ErrorDetails]:
    """One for each place. Pydantic has one for each form of a value, and one for the list that lost it."""
    forms: dict[tuple[str | int, ...], set[str | int]] = {}
    for steps in (detail["loc"] for detail in error.errors()):
        for count in (count for count, step in enumerate(steps) if _FORM.fullmatch(str(step))):
            forms.setdefault(steps[:count], set()).add(steps[count])
    by_place: dict[tuple[str | int, ...], list[ErrorDetails]] = {}
    for detail in error.errors():
        steps = detail["loc"]
        unions = [count for count in range(len(steps)) if len(forms.get(steps[:count], ())) > 1]
        plain = tuple(step for count, step in enumerate(steps) if count not in unions)
        by_place.setdefault(steps[: unions[0]] if unions else steps, []).append({**detail, "loc": plain})
    found = []
    for place, details in by_place.items():
        is_emptied = details[0]["type"] == "too_short" and any(
            other[: len(place)] == place != other for other in by_place
        )
        # The form that was meant is the one whose type fits.
        meant = [each for each in details if not each["type"].endswith(("_type", "_parsing"))]
        if not is_emptied:
            found.append(max(meant or details, key=lambda each: len(each["loc"])))
    return found


def _describe(detail: ErrorDetails) -> str:
    key = ".".join(str(part) for part in detail["loc"] if not str(part).startswith("step["))
    match detail["type"]:
        case "extra_forbidden":
            cause = "is not a known key"
        case "missing":
            cause = "is missing"
        case "model_type" | "dict_type":
            cause = "should be an object"
        case "value_error":
            cause = detail["msg"].removeprefix("Value error, ")
        case "too_long" | "string_too_long" if isinstance(given := detail["input"], Sized):
            what = "characters" if isinstance(given, str) else "entries"
            cause = f"has {len(given):,} {what}; the limit is {detail['ctx']['max_length']:,}"
        case _:
            cause = f"{detail['msg'].removeprefix('Input ')}, not {repr(detail['input'])[:40]}"
    return f"{key}: {cause}" if key else cause
