"""What a project keeps of a skeleton, so that its rounds can be laid out with no Spine runtime at hand."""

import re
from typing import Annotated, TypeAlias

from pydantic import Field

from studio.base.model import Number, SparseModel

MOST_NAMES = 2000
LONGEST_MS = 600_000

Called: TypeAlias = Annotated[str, Field(max_length=500)]
Box: TypeAlias = tuple[int, int, int, int]
"""Left, top, width and height, from the skeleton's origin and with y downwards."""


class Animation(SparseModel):
    ms: Number = Field(0, ge=0, le=LONGEST_MS)
    box: Box | None = Field(None, description="Around its solid parts: left, top, width and height.")
    events: dict[Called, tuple[Number, ...]] = Field(default_factory=dict, description="Each one's times.")


class Facts(SparseModel):
    version: str = Field(pattern=r"^\d{1,2}\.\d{1,2}$")
    digest: str = Field(max_length=64, description="Of the files that these facts were read from.")
    animations: dict[Called, Animation] = Field(default_factory=dict, max_length=MOST_NAMES)
    events: tuple[Called, ...] = Field((), max_length=MOST_NAMES)
    skins: tuple[Called, ...] = Field((), max_length=MOST_NAMES)
    bones: tuple[Called, ...] = Field((), max_length=MOST_NAMES)
    slots: tuple[Called, ...] = Field((), max_length=MOST_NAMES)
    box: Box | None = Field(None, description="Of its setup pose.")
    physics: bool = False

    def animation_named(self, name: str) -> str:
        """`BIG WIN_intro` finds `big_win_intro`, so that a tier's title can name one. Empty if none fits."""
        if name in self.animations or not name:
            return name
        loose = self.derived("loose", None, lambda: {plain(each): each for each in reversed(self.animations)})
        return loose.get(plain(name), "")

    def box_of(self, animation: str) -> Box:
        own = self.animations[animation].box if animation in self.animations else None
        boxes = (own, self.box, *(each.box for each in self.animations.values()))
        return next(filter(None, boxes), (-50, -50, 100, 100))


def plain(name: str) -> str:
    return re.sub(r"[\W_]+", "_", name.lower())


def event_name(name: str) -> str:
    """As it ends a mark's name. Spine's may have spaces and folders."""
    return re.sub(r"[^\w-]+", "_", name)[:40]
