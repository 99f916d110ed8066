"""What cue rows and clips share: durations, conditions, and the ways in which a stage layer can move."""

from collections.abc import Iterable
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from studio.base.model import Number, SparseModel
from studio.project.market import Returns
from studio.project.names import Name
from studio.project.settings import Orientation

MAX_MS = 600_000
MAX_GAIN = 4
Duration = Annotated[Number, Field(ge=0, le=MAX_MS)]

FORMAT_1_TIERS = {"big": 15, "super": 30, "mega": 50, "epic": 100}
"""Format 1 had these in every project, from these multiples of the bet unless it said otherwise."""

Channel: TypeAlias = Literal["x", "y", "scale", "angle", "alpha"]
AT_REST: dict[Channel, float] = {"x": 0, "y": 0, "scale": 1, "angle": 0, "alpha": 1}

RETURN_WORDS: dict[Returns, str] = {
    "above_stake": "above the stake",
    "at_or_below_stake": "at or below the stake",
    "celebrated": "that the market lets be celebrated",
    "subdued": "that the market bars celebrating",
}
ANY_RETURN: frozenset[bool | None] = frozenset((True, False, None))


class Condition(SparseModel):
    tiers: tuple[Name, ...] = Field((), description="Any of these. Empty for every result.")
    orientation: Orientation | None = None
    returns: Returns | None = Field(
        None, description="How the round's return so far compares with its stake."
    )


def returns_allowed(conditions: Iterable[Condition], subdues_losses: bool) -> frozenset[bool | None]:
    """The values of a phase's `at_or_below_stake` for which they all hold."""
    allowed = ANY_RETURN
    for wanted in (each.returns for each in conditions if each.returns):
        if subdues_losses or wanted in ("above_stake", "at_or_below_stake"):
            allowed &= {wanted in ("at_or_below_stake", "subdued")}
        elif wanted == "subdued":
            return frozenset()
    return allowed
