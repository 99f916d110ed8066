"""How the review's panels name things."""

from collections.abc import Sequence
from datetime import datetime

from studio.base.plurals import abridged
from studio.references.history import Note
from studio.references.record import Reference, Version
from ui.review_state.view import Mode
from ui.style.theme import ACCENT, DIM_TEXT, ERROR, GOOD, STALE, TEXT

COLOURS = {
    "approved": GOOD,
    "candidate": ACCENT,
    "changes requested": ERROR,
    "disputed": ERROR,
    "evidence": TEXT,
    "matches": GOOD,
    "differs": ERROR,
    "incomplete": STALE,
    "not found": STALE,
    "stale": STALE,
    "missing": ERROR,
    "placeholder": DIM_TEXT,
}
MODES: dict[Mode, tuple[str, str]] = {
    "single": ("One at a Time", "mdi6.rectangle-outline"),
    "side": ("Side by Side", "mdi6.view-column-outline"),
    "wipe": ("Wipe", "mdi6.compare"),
    "difference": ("Difference", "mdi6.set-center"),
}
SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0)


def badge_of(reference: Reference, version: Version | None) -> str:
    """A key of `COLOURS`."""
    if version is None:
        return "placeholder"
    if version.number in reference.disputes:
        return "disputed"
    undecided = "evidence" if version in reference.evidence else "candidate"
    return (reference.verdict(version.number) or undecided).replace("-", " ")


def reference_title(reference: Reference) -> str:
    """Its state, and its number if that is not the state's first."""
    number = int(reference.id.rpartition("-")[2])
    return reference.state + f" ({number})" * (number > 1)


def version_name(version: Version) -> str:
    return f"v{version.number}" + (f" “{version.option}”" if version.option else "")


def version_title(reference: Reference, version: Version) -> str:
    facts = [*["evidence"] * (version in reference.evidence), badge_of(reference, version)]
    return " · ".join([version_name(version), *dict.fromkeys(facts)])


def note_words(note: Note) -> str:
    return note.text or "(a drawing)"


def when(time: datetime) -> str:
    local = time.astimezone()
    return f"{local.day} {local:%b %Y, %H:%M}"


def in_brief(changes: Sequence[object], most: int) -> str:
    return abridged(changes, most, ";  ")
