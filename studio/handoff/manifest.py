"""`manifest.json`: what a pack holds, who approved it, and what was left out."""

from typing import Any, Literal

from pydantic import AwareDatetime, Field
from pydantic.json_schema import SkipJsonSchema

from studio.approval.value_names import Named, by_group
from studio.base.model import FileModel, Model
from studio.project.assets import ProjectPath, Status
from studio.project.market import Market
from studio.project.scenario import Scenario
from studio.references.history import Hash
from studio.references.record import Recipe, ReferenceType

MANIFEST = "manifest.json"
GALLERY = "index.html"
DRAFT_NOTICE = "DRAFT: these are work-in-progress values, not approved ones."


class PackedReference(Model):
    id: str
    state: str
    proves: str
    type: ReferenceType
    version: int
    option: str
    link: str = Field(description="A path within the pack, or a web address.")
    sha256: Hash = Field(description="The hash that the approval is bound to.")
    approved_by: str
    approved_at: AwareDatetime
    comment: str
    played: str = Field("", description="The round and the play options, in words.")
    round: str | None = Field(None, description="The file that says how to play it again.")
    frames: int | None = None
    fps: int | None = None
    size: tuple[int, int] | None = None


class PackedRound(FileModel):
    recipe: Recipe = Field(description="Its scenario is one of the pack's project.")
    scenario: Scenario | None = Field(description="null where the recipe holds the whole log.")


class PackedArt(Model):
    key: str
    loader: Literal["image", "atlas", "multiatlas", "bitmapFont", "font", "spineJson", "spineBinary"] = Field(
        description="Of Phaser's loader."
    )
    arguments: tuple[str, ...] = Field(description="Those after the key.")
    atlas: str | None = Field(None, description="A skeleton's.", exclude_if=lambda atlas: atlas is None)
    images: tuple[str, ...]
    status: Status
    approved_in: tuple[str, ...] = ()
    cuts: SkipJsonSchema[dict[str, Any]] = Field(default_factory=dict, exclude=True)
    """Its frames or glyphs, for `show.json`."""


class PackedPreset(Model):
    name: str
    files: tuple[str, ...]
    texture: PackedArt
    approved_in: tuple[str, ...]
    unapproved: tuple[str, ...] = Field((), description="What its code holds that is not approved.")


class PackedSound(Model):
    key: str
    files: tuple[str, ...]
    duration_ms: int
    status: Status
    approved_in: tuple[str, ...] = ()


class Unapproved(Model):
    """A value that the pack must include, and that no approved capture shows."""

    group: str
    name: str
    path: tuple[str, ...]
    sent_back_in: str = ""

    @property
    def named(self) -> Named:
        return Named(self.group, self.name).sent_back(self.sent_back_in)


class LeftOut(Model):
    what: str
    reason: Literal["stale", "overruled", "sent-back", "candidate", "placeholder", "unapproved", "unreadable"]
    why: str
    changes: tuple[str, ...] = ()

    @property
    def reason_in_words(self) -> str:
        return self.why + (f" ({'; '.join(self.changes)})" if self.changes else "")

    def __str__(self) -> str:
        return f"{self.what}: {self.reason_in_words}"


class Manifest(FileModel):
    kind: Literal["winstage-pack"]
    game: str
    draft: bool = False
    market: Market | None = Field(
        None, description="The rules that the game must keep.", exclude_if=lambda market: market is None
    )
    references: tuple[PackedReference, ...]
    presets: tuple[PackedPreset, ...] = ()
    art: tuple[PackedArt, ...] = ()
    sounds: tuple[PackedSound, ...] = ()
    unapproved: tuple[Unapproved, ...] = ()
    otherwise_as_in: str = Field("", description="The capture that the rules and the prose were kept with.")
    left_out: tuple[LeftOut, ...]
    files: dict[ProjectPath, Hash] = Field(default_factory=dict, description="Every file but this one.")

    @property
    def unapproved_by_group(self) -> dict[str, list[str]]:
        return by_group(each.named for each in self.unapproved)

    @property
    def left_out_in_brief(self) -> list[LeftOut]:
        """All that stays out only because nobody has seen it is one entry."""
        unseen = by_group(Named(each.why, each.what) for each in self.left_out if each.reason == "unapproved")
        joined = (
            LeftOut(what=", ".join(names), reason="unapproved", why=why) for why, names in unseen.items()
        )
        return [*(each for each in self.left_out if each.reason != "unapproved"), *joined]
