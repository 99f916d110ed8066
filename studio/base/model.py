"""The base of everything that is stored in a file."""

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

FORMAT = 1
_MOST_CAUSES = 5

Number = Annotated[float, PlainSerializer(lambda value: int(value) if value == int(value) else value)]
"""A float that is saved as `300`, not `300.0`."""


class Model(BaseModel):
    """Immutable, and strict about keys, so that a mistyped one is named and never dropped."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class SparseModel(Model):
    """Saved without the fields that are at their defaults, except those in `always_saved`."""

    always_saved: ClassVar[tuple[str, ...]] = ()

    @model_serializer(mode="wrap")
    def _without_defaults(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        fields = type(self).model_fields
        return {
            name: value
            for name, value in dump(self).items()
            if name in self.always_saved
            or getattr(self, name) != fields[name].get_default(call_default_factory=True)
        }


class FileModel(Model):
    """A model that is a whole file."""

    format: int = FORMAT

    @field_validator("format")
    @classmethod
    def _known_format(cls, number: int) -> int:
        if number != FORMAT:
            advice = "; update Winstage to open it" if number > FORMAT else ""
            raise ValueError(f"this is format {number}, and this Winstage reads format {FORMAT}{advice}")
        return number


M = TypeVar("M", bound=BaseModel)


def validate(model: type[M], data: Any, source: str | Path = "", place: str = "") -> M:
    """Build `model` from plain data, or raise an `InputError` that names each bad key."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        causes = [_describe(detail) for detail in error.errors()[:_MOST_CAUSES]]
        raise InputError("; ".join(causes), source, place) from error


def _describe(detail: ErrorDetails) -> str:
    key = ".".join(str(part) for part in detail["loc"])
    match detail["type"]:
        case "extra_forbidden":
            cause = "is not a known key"
        case "missing":
            cause = "is missing"
        case "model_type" | "dict_type":
            cause = "should be an object"
        case "value_error":
            cause = detail["msg"].removeprefix("Value error, ")
        case _:
            cause = f"{detail['msg'].removeprefix('Input ')}, not {repr(detail['input'])[:40]}"
    return f"{key}: {cause}" if key else cause
