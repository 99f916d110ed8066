"""The items of the checklist that only a person can decide."""

import datetime
import hashlib
from collections.abc import Callable

from studio.base.errors import InputError
from studio.project.branches import active_phases
from studio.project.edits import Changes
from studio.project.project import Project


def _branches(project: Project) -> list[str]:
    switches = (each for file in project.outline.active.values() for each in file.switches.values())
    return [*active_phases(project), *(str(each.value) for each in switches)]


SIGNED: dict[str, Callable[[Project], list[str]]] = {"diagram": _branches, "todos": active_phases}
"""For each such item, what a signature vouches for. It lapses when that changes."""
VOUCHING = {
    "diagram": "I have compared the diagram with the GDD and the server's states.",
    "todos": "I have read the text that is still the sample's, and it is true of this game.",
}


def digest(project: Project, item: str) -> str:
    return hashlib.sha256("\n".join(SIGNED[item](project)).encode()).hexdigest()[:12]


def is_signed(project: Project, item: str) -> bool:
    signed = project.document.sign_offs.get(item)
    return signed is not None and signed.covers == digest(project, item)


def signing(project: Project, item: str, name: str) -> Changes:
    if item not in SIGNED:
        raise InputError(f"{item!r} is not an item that a person signs off; use {', '.join(SIGNED)}")
    if not name.strip():
        raise InputError("a sign-off needs the name of whoever gives it")
    signed = {"name": name, "date": datetime.date.today().isoformat(), "covers": digest(project, item)}
    return {("document", "sign_offs", item): signed}
