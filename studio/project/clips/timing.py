"""A clip's sections, its count through the win tiers, and its sounds."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from studio.base.model import Number, SparseModel
from studio.project.clips.tracks import known_ease
from studio.project.cue_terms import MAX_GAIN, Duration
from studio.project.names import Name

COUNT, TIER = "count", "tier"
"""What text may mention in a clip with tiers: the amount so far, and the title of the tier that it is in."""
TIER_UP, COUNTED, REACHED = "tier_up", "counted", "reached_"
START, END = "start", "end"
ARRIVE, DONE = "_arrive", "_done"
"""After a flying emitter's name: whenever particles arrive, and when the last has."""


class Section(SparseModel):
    """Keys are timed as if it were `ms` long. Whoever plays the clip may give it another length."""

    name: Name
    ms: Duration
    fill: Literal["stretch", "loop"] = Field("stretch", description="How its keys fill another length.")


class Tiers(SparseModel):
    """A count from 0 that stops at each win tier which the amount reaches. It sets its section's length."""

    section: Name
    amount: Name = "amount"
    bet: Name = "bet"
    first_ms: Duration = Field(3500, description="To the first tier.")
    each_ms: Duration = Field(2500, description="To each further tier, and from the last to the amount.")
    landing_ms: Duration = Field(
        450, description="In place of that last stretch, if nothing is left to count."
    )
    ease: Annotated[str, AfterValidator(known_ease)] = "Linear"


class Sound(SparseModel):
    key: Name
    at: Duration | str = Field(0, description="A time, or a mark.")
    gain: Number = Field(1, ge=0, le=MAX_GAIN)
    loop: bool = False
    until: Duration | str | None = Field(
        None, description="null to ring out, or to loop until the clip ends."
    )
    fade_out_ms: Duration = 0
