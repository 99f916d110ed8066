"""Keys, and the tracks that hold them."""

from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple, Self, TypeAlias

from pydantic import AfterValidator, Field, model_validator

from studio.base.easing import canonical_name
from studio.base.model import Number, SparseModel
from studio.project.clips.parameters import Bound, Point, Words
from studio.project.cue_terms import Duration

HOLD = "Hold"
FOREVER = -1
MAX_KEYS = 5000

Share = Annotated[Number, Field(ge=0, le=1)]
Bezier: TypeAlias = tuple[Share, Number, Share, Number]
"""The two handles of a curve from 0, 0 to 1, 1, as CSS's `cubic-bezier` has them."""


def known_ease(name: str) -> str:
    if name != HOLD and (name := canonical_name(name) or "") == "":
        raise ValueError("is not Hold, or one of Phaser's eases, such as Linear or Sine.easeOut")
    return name


class Key(SparseModel):
    always_saved = ("value",)

    ms: Duration
    value: bool | Number | Words | Point | Bound | None = Field(
        description="null, on a stage layer's first key, for wherever that layer is."
    )
    ease: Annotated[str, AfterValidator(known_ease)] | Bezier = Field(
        "Linear", description="On the way here."
    )
    overshoot: Number | None = Field(None, ge=0, le=100, description="Of Back and Elastic; Stepped's steps.")
    bend: Number = Field(0, ge=-10, le=10, description="How far a path bows, as a share of its length.")


class Shake(SparseModel):
    """The track's keys then give how far the layer strays from its resting value."""

    rate_hz: Number = Field(20, gt=0, le=240)
    wave: Literal["noise", "sine"] = "noise"


class Track(SparseModel):
    keys: tuple[Key, ...] = Field(min_length=1, max_length=MAX_KEYS)
    portrait: tuple[Key, ...] = Field((), max_length=MAX_KEYS, description="In place of `keys`, if any.")
    repeat: int = Field(
        0, ge=FOREVER, le=9999, description="Further passes; -1 for as long as the clip plays."
    )
    yoyo: bool = Field(False, description="Each pass goes there and back.")
    shake: Shake | None = None
    snap: Number = Field(0, ge=0, le=10_000, description="A number goes in steps of this. 0 for smoothly.")

    @model_validator(mode="after")
    def _keys_are_in_order(self) -> Self:
        for keys in (self.keys, self.portrait):
            for before, after in pairwise(keys):
                if after.ms < before.ms:
                    raise ValueError(f"the key at {after.ms:g} ms comes after the one at {before.ms:g} ms")
        return self


class TrackName(NamedTuple):
    """`title.scale`, or `title.scale@tier_up` for keys that count from each coming of a mark."""

    layer: str
    property: str
    mark: str = ""

    @classmethod
    @lru_cache(maxsize=8192)
    def of(cls, name: str) -> Self:
        what, _, mark = name.partition("@")
        layer, _, own = what.partition(".")
        return cls(layer, own, mark)

    def __str__(self) -> str:
        return f"{self.layer}.{self.property}" + (f"@{self.mark}" if self.mark else "")
