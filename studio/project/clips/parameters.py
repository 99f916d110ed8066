"""What a clip is told by whoever plays it, and the values that are bound to that."""

import math
import re
from collections.abc import Container
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from studio.base.errors import InputError
from studio.base.model import Number, SparseModel
from studio.project.names import Name

MAX_NUMBER = 10**15
MAX_WORDS = 500

ParameterType: TypeAlias = Literal["money", "number", "text", "place", "symbol"]
Point: TypeAlias = tuple[Number, Number]
Argument: TypeAlias = int | float | str | Point
"""Money is in minor units. A place is a point of the stage, or a stage layer's name."""
Words = Annotated[str, Field(max_length=MAX_WORDS)]
"""Text in which `{name}` stands for a parameter, and `{name:digits}` for money without its symbol."""

MENTION = re.compile(r"\{([\w-]+)(?::(digits))?\}")


class Parameter(SparseModel):
    type: ParameterType
    sample: int | Number | Words | Point = Field(description="For editing, and where the caller gives none.")
    about: Words = ""
    role: Literal["bet", "win", "balance"] | None = Field(
        None, description="The meter that it is. Traces and checks read it from whatever text mentions it."
    )

    @model_validator(mode="after")
    def _sample_fits(self) -> Self:
        if cause := misfit(self.type, self.sample):
            raise ValueError(f"sample: {cause}")
        if self.role and self.type != "money":
            raise ValueError("role: only money can be a meter")
        return self


class Bound(SparseModel):
    """A parameter's value. A number is multiplied by `times`, and then `plus` is added."""

    parameter: Name
    times: Number = 1
    plus: Number = 0


Quantity: TypeAlias = Number | Bound


def misfit(kind: ParameterType, value: Argument) -> str:
    """Why the value is not of that type. Empty if it is."""
    if kind in ("text", "symbol"):
        return "" if isinstance(value, str) else "should be text"
    if kind == "place":
        return "" if isinstance(value, str | tuple) else "should be a place: x and y, or a layer's name"
    if isinstance(value, str | tuple):
        return "should be a number, not text or a place"
    if not abs(value) <= MAX_NUMBER:
        return f"should be a number of at most {MAX_NUMBER:,}"
    return "should be whole minor units, 0 or more" if kind == "money" and (value < 0 or value % 1) else ""


def read_argument(kind: ParameterType, text: str, layers: Container[str]) -> Argument:
    """As someone typed it."""
    value: Argument = text
    if kind == "place" and text.strip() in layers:
        return text.strip()
    if kind in ("money", "number", "place"):
        try:
            numbers = [float(each) for each in text.split(",")]
        except ValueError:
            numbers = []
        if len(numbers) != (2 if kind == "place" else 1) or not all(map(math.isfinite, numbers)):
            wanted = {"money": "minor units, such as 5500", "place": "X,Y or a layer's name"}.get(
                kind, "a number"
            )
            raise InputError(f"should be {wanted}")
        value = (numbers[0], numbers[1]) if kind == "place" else numbers[0]
    if cause := misfit(kind, value):
        raise InputError(cause)
    return int(value) if kind == "money" and isinstance(value, float) else value


def mentioned(words: str) -> list[str]:
    return [found[1] for found in MENTION.finditer(words)]
