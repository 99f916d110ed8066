"""The small file that the review page saves, and bringing it into the project."""

from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import AwareDatetime, Field

from studio.base.errors import InputError
from studio.base.files import parse_json, read_text
from studio.base.model import FileModel, Model, validate
from studio.references.history import Decision, Hash, Note, Person, Prose, Verdict, frames_in_words
from studio.references.record import ID_PATTERN, Reference
from studio.references.review import append
from studio.references.store import load_reference

KIND = "winstage-review"
MAX_BYTES = 16 * 2**20
MAX_REMARKS = 1000


class _Said(Model):
    reference: str = Field(pattern=f"^{ID_PATTERN}$")
    version: int = Field(ge=1)
    sha256: Hash
    at: AwareDatetime
    text: Prose


class SaidNote(_Said):
    id: str
    frame: int


class SaidDecision(_Said):
    verdict: Verdict
    newest: Hash = Field(description="Of the newest capture that there was when the page was written.")


class Reply(FileModel):
    kind: Literal["winstage-review"]
    by: Person
    notes: tuple[SaidNote, ...] = Field(max_length=MAX_REMARKS)
    decisions: tuple[SaidDecision, ...] = Field(max_length=MAX_REMARKS)


class Imported(NamedTuple):
    by: str
    added: list[str]
    known: list[str]
    """Those that an earlier import added."""
    refused: list[str]


def holds_reply(path: Path) -> bool:
    with suppress(OSError):
        if path.suffix.lower() == ".json" and path.is_file():
            with path.open("rb") as file:
                return f'"{KIND}"'.encode() in file.read(4096)
    return False


def import_reply(root: Path, path: Path) -> Imported:
    """Each note and decision is applied or refused by itself."""
    if path.suffix.lower() in (".html", ".htm"):
        raise InputError("is a page; import the .json file that its Save button writes", path)
    data = parse_json(read_text(path, MAX_BYTES), path)
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise InputError("is not a review that was saved from a review page", path)
    reply = validate(Reply, data, path)
    result = Imported(reply.by, [], [], [])
    remarks: list[SaidNote | SaidDecision] = [*reply.notes, *reply.decisions]
    for said in remarks:
        words = _in_words(said)
        try:
            reference = load_reference(root, said.reference)
            if entry := _new_entry(reference, said, reply.by):
                if append(root, reference.id, [entry], once=True).versions[-1].number > said.version:
                    words += " (there is a newer version)"
                result.added.append(words)
            else:
                result.known.append(words)
        except InputError as error:
            result.refused.append(f"{words}: {error.cause}")
    return result


def _in_words(said: SaidNote | SaidDecision) -> str:
    what = (
        f"note on {frames_in_words(said.frame)}"
        if isinstance(said, SaidNote)
        else said.verdict.replace("-", " ")
    )
    return f"{said.reference} v{said.version} {what}" + (f" {said.text[:200]!r}" if said.text else "")


def _new_entry(reference: Reference, said: SaidNote | SaidDecision, by: str) -> Note | Decision | None:
    """None if the history has it, even under a name that has since been spelled differently."""
    if reference.version(said.version).sha256 != said.sha256:
        raise InputError(f"it is about another capture than this project's v{said.version}")
    about = said.model_dump(include={"version", "sha256", "at"}) | {"by": by}
    if isinstance(said, SaidNote):
        if any(note.id == said.id for note in reference.notes):
            return None
        return validate(Note, about | said.model_dump(include={"id", "frame", "text"}))
    own = (said.version, said.at, said.verdict, said.text)
    if any((each.version, each.at, each.verdict, each.comment) == own for each in reference.decisions):
        return None
    # The last entry is the one that stands, so a file that arrives late must not overrule a later word.
    for each in reference.decisions:
        if each.at > said.at and (each.version == said.version or each.verdict == said.verdict == "approved"):
            raise InputError(f"{each.by} has decided on v{each.version} since then")
    seen = (
        each.number
        for each in reference.versions
        if each.number >= said.version and each.sha256 == said.newest
    )
    fields: dict[str, object] = {
        "verdict": said.verdict,
        "comment": said.text,
        "seen": reference.standing.latest_ids,
    }
    fields["offered"] = tuple(range(1, next(seen, said.version) + 1))
    return validate(Decision, about | fields)
