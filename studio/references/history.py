"""What people say about a reference. Each entry is bound to the capture that they were looking at."""

import secrets
from datetime import UTC, datetime
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import AwareDatetime, Field, StringConstraints, model_validator

from studio.base.model import Model
from studio.references.build_result import BuildResult, Share

MAX_PROSE = 10_000

Hash = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
EntryId = Annotated[str, Field(pattern="^[0-9A-Za-z]{1,32}$")]
Person = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=120)]
Prose = Annotated[str, Field(max_length=MAX_PROSE)]
Verdict: TypeAlias = Literal["approved", "changes-requested"]


def now() -> datetime:
    return datetime.now(UTC)


def new_id() -> str:
    return secrets.token_hex(4)


class Remark(Model):
    version: int = Field(ge=1)
    sha256: Hash
    by: Person
    at: AwareDatetime = Field(default_factory=now)


class Decision(Remark):
    kind: Literal["decision"] = "decision"
    id: EntryId = Field(default_factory=new_id)
    verdict: Verdict
    comment: Prose = ""
    offered: tuple[int, ...] = Field(description="The versions that there were to choose from.")
    seen: tuple[EntryId, ...] = Field(description="Decisions that were known, with all that they had seen.")


class Drawn(Model):
    """A line on the picture, whose top left is 0, 0 and whose bottom right is 1, 1."""

    points: tuple[tuple[Share, Share], ...] = Field(min_length=1, max_length=5000)
    color: str = Field("#ff4d4d", pattern="^#[0-9a-fA-F]{6}$")


class Note(Remark):
    kind: Literal["note"] = "note"
    id: EntryId
    text: Prose = ""
    frame: int = Field(0, ge=0, description="Counted from 0, in the capture.")
    last_frame: int | None = Field(None, description="Makes it a note on a range.")
    strokes: tuple[Drawn, ...] = Field((), max_length=200)

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.text.strip() or self.strokes):
            raise ValueError("a note needs words or a drawing")
        if self.last_frame is not None and self.last_frame < self.frame:
            raise ValueError("the note's range ends before it starts")
        return self

    @property
    def place(self) -> str:
        return frames_in_words(self.frame, self.last_frame)


def frames_in_words(frame: int, last_frame: int | None = None) -> str:
    """Files count frames from 0, and people from 1."""
    if last_frame is None or last_frame == frame:
        return f"frame {frame + 1}"
    return f"frames {frame + 1}–{last_frame + 1}"


class Resolution(Remark):
    """Resolves a note, or opens it again."""

    kind: Literal["resolution"] = "resolution"
    note: str
    resolved: bool = True


class Withdrawal(Remark):
    """Its maker takes back a decision or a note, which then counts as never made."""

    kind: Literal["withdrawal"] = "withdrawal"
    of: EntryId = Field(description="It may reach the history after its withdrawal, or never.")


class Comparison(Remark):
    """Evidence of how a build plays this version. It decides nothing."""

    kind: Literal["comparison"] = "comparison"
    id: EntryId = Field(default_factory=new_id)
    by: str = Field("", max_length=120, description="Empty if no name was given.")
    result: BuildResult


Entry: TypeAlias = Annotated[
    Decision | Note | Resolution | Withdrawal | Comparison, Field(discriminator="kind")
]
