"""The small file that the review page saves. What is optional was not in the first release's files."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Literal, Self, TypeAlias

from pydantic import AwareDatetime, Field, model_validator

from studio.base.errors import InputError
from studio.base.files import parse_json, read_text
from studio.base.model import FileModel, Model, validate
from studio.references.history import Drawn, EntryId, Hash, Person, Prose, Verdict
from studio.references.record import ID_PATTERN

KIND = "winstage-review"
MAX_BYTES = 16 * 2**20
MAX_REMARKS = 1000


class Identity(Model):
    """What stays true of a version when a merge renumbers it."""

    sha256: Hash
    added_at: AwareDatetime | None = Field(None, description="Tells apart two versions of equal content.")


class _Said(Identity):
    reference: str = Field(pattern=f"^{ID_PATTERN}$")
    version: int = Field(ge=1)
    at: AwareDatetime


class SaidNote(_Said):
    id: EntryId
    text: Prose
    frame: int
    last_frame: int | None = None
    strokes: tuple[Drawn, ...] = ()


class SaidDecision(_Said):
    verdict: Verdict
    text: Prose
    id: EntryId | None = None
    seen: tuple[EntryId, ...] = Field((), description="The page's decisions, and the reviewer's own.")
    offered: tuple[Identity, ...] = ()
    newest: Hash | None = Field(None, description="In a file with no `id`: the page's newest capture.")

    @model_validator(mode="after")
    def _of_one_release(self) -> Self:
        if (self.id is None) == (self.newest is None):
            raise ValueError("a decision has either an id or a newest")
        return self


class SaidWithdrawal(_Said):
    of: EntryId = Field(description="A remark of an earlier save, since changed or removed.")


Said: TypeAlias = SaidNote | SaidDecision | SaidWithdrawal


class Reply(FileModel):
    kind: Literal["winstage-review"]
    by: Person
    notes: tuple[SaidNote, ...] = Field(max_length=MAX_REMARKS)
    decisions: tuple[SaidDecision, ...] = Field(max_length=MAX_REMARKS)
    withdrawals: tuple[SaidWithdrawal, ...] | None = Field(None, max_length=MAX_REMARKS)


def holds_reply(path: Path) -> bool:
    """A `.txt` too, for a reply that came back pasted into a message."""
    with suppress(OSError):
        if path.suffix.lower() in (".json", ".txt") and path.is_file():
            with path.open("rb") as file:
                return f'"{KIND}"'.encode() in file.read(4096)
    return False


def read_reply(path: Path) -> Reply:
    if path.suffix.lower() in (".html", ".htm"):
        raise InputError("is a page; import the .json file that its Save button writes", path)
    # One that was pasted into a message may come back as a block of code.
    data = parse_json(re.sub(r"(?m)^```\w*[ \t]*$", "", read_text(path, MAX_BYTES)), path)
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise InputError("is not a review that was saved from a review page", path)
    return validate(Reply, data, path)
