"""What cue rows and clips share: durations, conditions, and the ways in which a stage layer can move."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from studio.base.model import Number, SparseModel
from studio.project.names import Name
from studio.project.settings import Orientation

MAX_MS = 600_000
Duration = Annotated[Number, Field(ge=0, le=MAX_MS)]

FORMAT_1_TIERS = {"big": 15, "super": 30, "mega": 50, "epic": 100}
"""Format 1 had these in every project, from these multiples of the bet unless it said otherwise."""

Channel: TypeAlias = Literal["x", "y", "scale", "angle", "alpha"]
AT_REST: dict[Channel, float] = {"x": 0, "y": 0, "scale": 1, "angle": 0, "alpha": 1}


class Condition(SparseModel):
    tiers: tuple[Name, ...] = Field((), description="Any of these. Empty for every result.")
    orientation: Orientation | None = None
