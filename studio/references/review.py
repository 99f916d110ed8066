"""Decisions and notes. Each is added to the history, and nothing there is ever changed."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from studio.base.errors import InputError
from studio.base.model import validate
from studio.references import store
from studio.references.history import (
    Comparison,
    Decision,
    Drawn,
    Entry,
    Note,
    Resolution,
    Verdict,
    Withdrawal,
    new_id,
)
from studio.references.record import Reference


def decide(
    verdict: Verdict,
    root: Path,
    ref_id: str,
    by: str,
    comment: str = "",
    version: int | None = None,
    shown: Reference | None = None,
) -> Reference:
    """Give the `version` that was watched, and the record as it was `shown`: more may have come since."""
    reference = shown or store.load_reference(root, ref_id)
    fields = _about(reference, version, by) | {"verdict": verdict, "comment": comment}
    known = {"offered": [each.number for each in reference.versions], "seen": reference.standing.latest_ids}
    return append(root, ref_id, [validate(Decision, fields | known)])


approve, request_changes = partial(decide, "approved"), partial(decide, "changes-requested")


def add_note(
    root: Path,
    ref_id: str,
    by: str,
    text: str,
    frame: int = 0,
    last_frame: int | None = None,
    strokes: Sequence[Drawn] = (),
    version: int | None = None,
) -> Reference:
    """The new note is the last of the result's `notes`."""
    fields = {"id": new_id(), "text": text, "frame": frame, "last_frame": last_frame}
    about = _about(store.load_reference(root, ref_id), version, by)
    return append(root, ref_id, [validate(Note, about | fields | {"strokes": strokes})])


def resolve_note(root: Path, ref_id: str, note_id: str, by: str, resolved: bool = True) -> Reference:
    reference = store.load_reference(root, ref_id)
    about = _about(reference, _note(reference, note_id).version, by)
    return append(root, ref_id, [validate(Resolution, about | {"note": note_id, "resolved": resolved})])


def append(root: Path, ref_id: str, entries: Sequence[Entry]) -> Reference:
    """All or none."""
    return store.change(root, ref_id, lambda reference: extended(root, reference, entries))


def extended(root: Path, reference: Reference, entries: Sequence[Entry], once: bool = False) -> Reference:
    """With `once`, for entries that come from a file, those already there are passed over."""
    for entry in entries:
        if not (once and entry in reference.history):
            _check(root, reference, entry)
            reference = reference.model_copy(update={"history": (*reference.history, entry)})
    return reference


def _about(reference: Reference, number: int | None, by: str) -> dict[str, Any]:
    if not by.strip():
        raise InputError("give the name of the person whose word this is")
    version = reference.under_review if number is None else reference.version(number)
    return {"version": version.number, "sha256": version.sha256, "by": by}


def _note(reference: Reference, note_id: str) -> Note:
    if found := next((note for note in reference.notes if note.id == note_id), None):
        return found
    raise InputError(f"has no note {note_id!r}", reference.id)


def _check(root: Path, reference: Reference, entry: Entry) -> None:
    version = reference.version(entry.version)
    if version.sha256 != entry.sha256:
        raise InputError(f"v{version.number} is not the capture that {entry.by} saw", reference.id)
    if isinstance(entry, Decision):
        if entry.verdict == "approved":
            store.require_intact(root, version)
    elif isinstance(entry, Resolution):
        _note(reference, entry.note)
    elif isinstance(entry, Withdrawal | Comparison):
        return
    elif any(note.id == entry.id for note in reference.notes):
        raise InputError(f"already has another note {entry.id!r}", reference.id)
    elif version.captured and (entry.last_frame or entry.frame) >= (frames := version.captured.frames):
        raise InputError(f"v{version.number} has frames 1 to {frames}", reference.id)
