"""A layer that shows a Spine skeleton, and what rides on one."""

from typing import Literal

from pydantic import Field

from studio.base.model import Number, SparseModel
from studio.project.clips.parameters import Words
from studio.project.cue_terms import Duration
from studio.project.names import Name

MOST_PLAYS, MOST_TRACKS, FASTEST = 50, 8, 20


class Play(SparseModel):
    animation: Words = Field("", description="Empty to let the track go back to the setup pose.")
    at: Duration | str | None = Field(
        None, description="A time or a mark. null for when the one before it on its track ends."
    )
    track: int = Field(0, ge=0, lt=MOST_TRACKS, description="A higher one plays over a lower.")
    loop: bool = Field(False, description="Otherwise its last pose stays.")
    speed: Number | None = Field(
        1, gt=0, le=FASTEST, description="null to last until the track's next, or the clip's end."
    )
    mix_ms: Duration = Field(0, description="How long it takes to blend in from the one before.")


class Skeleton(SparseModel):
    """Its origin lies at the layer's place, and one of its units is one of the layer's pixels."""

    asset: Name
    skin: Words = Field("", description="Empty for the default one alone.")
    plays: tuple[Play, ...] = Field((), max_length=MOST_PLAYS)


class Seat(SparseModel):
    """Of the parent, which is a skeleton. On a slot, the layer follows that slot's bone and its alpha."""

    kind: Literal["bone", "slot"] = "bone"
    name: Words


def event_mark(layer: str, event: str) -> str:
    return f"{layer}_{event}"
