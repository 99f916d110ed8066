"""What cue rows and clips share: durations, conditions, and the ways in which a stage layer can move."""

from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import Field

from studio.base.model import Number, SparseModel
from studio.project.settings import Orientation

MAX_MS = 600_000
Duration = Annotated[Number, Field(ge=0, le=MAX_MS)]

Tier: TypeAlias = Literal["none", "small", "big", "super", "mega", "epic"]
"""`none` is no win, and `small` is a win below the first big-win tier."""
WIN_TIERS: tuple[Tier, ...] = get_args(Tier)

Channel: TypeAlias = Literal["x", "y", "scale", "angle", "alpha"]
AT_REST: dict[Channel, float] = {"x": 0, "y": 0, "scale": 1, "angle": 0, "alpha": 1}


class Condition(SparseModel):
    tiers: tuple[Tier, ...] = Field((), description="Any of these. Empty for every result.")
    orientation: Orientation | None = None
