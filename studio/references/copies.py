"""The copies of each record that a merge has left: in git's index, between its markers, and on the disk."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from pydantic import model_validator

from studio.base.errors import InputError
from studio.base.files import ConflictError, naming, read_text
from studio.base.model import parse_model
from studio.project.asset_files import refuse_outside
from studio.references import store
from studio.references.record import FOLDER, ID_PATTERN, Reference
from studio.references.repository import BASE, OURS, THEIRS, Repository

_HUNK = re.compile(
    r"^<{7}[^\n]*\n(?P<ours>.*?)(?:^\|{7}.*?)?^={7}\n(?P<theirs>.*?)^>{7}[^\n]*\n?", re.MULTILINE | re.DOTALL
)
_CAPTURE = re.compile(rf"{FOLDER}/{ID_PATTERN}/(?!{store.RECORD}$)[^/]+")


class Unchecked(Reference):
    """Git merges by the line, so one side's entries may stand beside the other side's versions."""

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        for version in self.versions:
            if version.file and not _CAPTURE.fullmatch(version.file):
                raise ValueError(f"version {version.number}: its file is not in {FOLDER}/{self.id}")
        return self


class Copy(NamedTuple):
    record: Reference
    stage: int = 0
    """Which side of the merge it is from, where git knows that."""
    settled: bool = False
    """It is a sound record on the disk, and git has no quarrel with it."""


def read_copies(root: Path, git: Repository, ref_id: str, stages: set[int]) -> list[Copy]:
    path = store.record_path(root, ref_id)
    copies = []
    for stage in sorted(stages):
        with naming(path):
            text = (git.read(f":{stage}", path.relative_to(root).as_posix()) or b"").decode("utf-8-sig")
        try:
            copies += [Copy(record, stage) for record in _sides(text.replace("\r\n", "\n"), path)]
        except InputError:
            # After merges in both directions, git makes up a base, which has markers of its own.
            if stage != BASE:
                raise
    with suppress(InputError):
        return [*copies, Copy(store.load_reference(root, ref_id), settled=not stages)]
    if stages:
        return copies
    refuse_outside(root, [path])
    records = _sides(read_text(path), path)
    if all(record.id != ref_id for record in records):
        raise InputError(f"is {records[0].id}, which is not its folder's name", path, "id")
    return [Copy(record) for record in records]


def unmerged_records(unmerged: dict[str, set[int]]) -> dict[str, set[int]]:
    """The stages by ID, of each record that either side still has."""
    found = {path: re.fullmatch(f"{FOLDER}/({ID_PATTERN})/{store.RECORD}", path) for path in unmerged}
    return {
        match[1]: unmerged[path] for path, match in found.items() if match and unmerged[path] & {OURS, THEIRS}
    }


def _sides(text: str, path: Path) -> list[Reference]:
    try:
        return [parse_model(Unchecked, text, path)]
    except ConflictError:
        return [parse_model(Unchecked, _HUNK.sub(rf"\g<{side}>", text), path) for side in ("ours", "theirs")]
