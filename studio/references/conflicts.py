"""Joining the two sides of a record that git could not merge. No entry of either history is lost."""

import heapq
import re
from pathlib import Path

from studio.base.errors import InputError
from studio.base.files import read_text
from studio.base.model import parse_model
from studio.references import store
from studio.references.record import Reference

_HUNK = re.compile(
    r"^<{7}[^\n]*\n(?P<ours>.*?)(?:^\|{7}.*?)?^={7}\n(?P<theirs>.*?)^>{7}[^\n]*\n?", re.MULTILINE | re.DOTALL
)


def join_sides(root: Path, path: Path) -> Reference:
    """Write the record at `path` again, with the versions and the history of both sides."""
    with store.locked(root):
        text = read_text(path)
        ours, theirs = (
            parse_model(Reference, _HUNK.sub(rf"\g<{side}>", text), path) for side in ("ours", "theirs")
        )
        if ours.id != path.parent.name:
            raise InputError(f"is {ours.id}, which is not its folder's name", path, "id")
        versions = {version.number: version for version in ours.versions}
        for version in theirs.versions:
            if versions.setdefault(version.number, version) != version:
                cause = f"each side has its own v{version.number}; keep one side's folder, and capture again"
                raise InputError(cause, path)
        if ours.proves != theirs.proves:
            raise InputError("each side has its own text; keep one, and merge again", path, "proves")
        # By time, since the last decision on a version is the one that stands.
        added = [entry for entry in theirs.history if entry not in ours.history]
        history = tuple(heapq.merge(ours.history, added, key=lambda entry: entry.at))
        joined = {"versions": tuple(versions[number] for number in sorted(versions)), "history": history}
        return store.save(root, ours.model_copy(update=joined))
