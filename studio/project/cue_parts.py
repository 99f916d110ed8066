"""What a cue row may carry besides its time and action: a condition, and a tween."""

from typing import Annotated, Literal, Self, TypeAlias, get_args

from pydantic import AfterValidator, Field, model_validator

from studio.base.easing import canonical_name
from studio.base.model import Number, SparseModel
from studio.project.layout import MAX_OFFSET, MAX_SCALE
from studio.project.settings import Orientation

MAX_MS = 600_000
Duration = Annotated[Number, Field(ge=0, le=MAX_MS)]

Tier: TypeAlias = Literal["none", "small", "big", "super", "mega", "epic"]
"""`none` is no win, and `small` is a win below the first big-win tier."""
WIN_TIERS: tuple[Tier, ...] = get_args(Tier)

Channel: TypeAlias = Literal["x", "y", "scale", "angle", "alpha"]
CHANNEL_RANGES: dict[Channel, tuple[float, float]] = {
    "x": (-MAX_OFFSET, MAX_OFFSET),
    "y": (-MAX_OFFSET, MAX_OFFSET),
    "scale": (0, MAX_SCALE),
    "angle": (-36_000, 36_000),
    "alpha": (0, 1),
}
AT_REST: dict[Channel, float] = {"x": 0, "y": 0, "scale": 1, "angle": 0, "alpha": 1}


class Condition(SparseModel):
    tiers: tuple[Tier, ...] = Field((), description="Any of these. Empty for every result.")
    orientation: Orientation | None = None


class Change(SparseModel):
    start: Number | None = Field(None, description="null to start from wherever the layer is.")
    end: Number


def _known_ease(name: str) -> str:
    if (known := canonical_name(name)) is None:
        raise ValueError(f"{name!r} is not one of Phaser's eases, such as Linear or Sine.easeOut")
    return known


class Tween(SparseModel):
    """Relative to the layout: `x`, `y` and `angle` are added, and `scale` and `alpha` multiply."""

    duration_ms: Duration
    ease: Annotated[str, AfterValidator(_known_ease)] = "Linear"
    x: Change | None = None
    y: Change | None = None
    scale: Change | None = None
    angle: Change | None = None
    alpha: Change | None = None

    def changes(self) -> dict[Channel, Change]:
        return {channel: change for channel in AT_REST if (change := getattr(self, channel))}

    @model_validator(mode="after")
    def _within_range(self) -> Self:
        for channel, change in self.changes().items():
            low, high = CHANNEL_RANGES[channel]
            for value in (change.start, change.end):
                if value is not None and not low <= value <= high:
                    raise ValueError(f"{channel} {value:g} is not between {low:g} and {high:g}")
        return self
