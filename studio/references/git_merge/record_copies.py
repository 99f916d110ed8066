"""The copies of each record that a merge has left: in git's index, between its markers, and on the disk."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from pydantic import model_validator

from studio.base.errors import InputError
from studio.base.files import naming, read_text
from studio.base.model import parse_model
from studio.project.asset_files import refuse_outside
from studio.references import store
from studio.references.git_merge.repository import BASE, OURS, THEIRS, Repository
from studio.references.record import FOLDER, ID_PATTERN, Reference

_MARKER = re.compile(r"^(<{7,})(?: |$)", re.MULTILINE)
_RENAMED = re.compile(rf"^([<>])\1{{7,}} .*[:/]({FOLDER}/{ID_PATTERN}/{store.RECORD})$", re.MULTILINE)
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
        try:
            copies += _staged(git, stage, path.relative_to(root).as_posix(), path)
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


def _staged(git: Repository, stage: int, name: str, path: Path) -> list[Copy]:
    def text_of(revision: str, name: str) -> str:
        with naming(path):
            return (git.read(revision, name) or b"").decode("utf-8-sig").replace("\r\n", "\n")

    texts = {stage: text_of(f":{stage}", name)}
    # Records look alike, so git may take one for another renamed, and stage a mixture that names its sources.
    if stage != BASE and git.incoming and len(sources := dict(_RENAMED.findall(texts[stage]))) == 2:
        texts = {OURS: text_of("HEAD", sources["<"]), THEIRS: text_of(git.incoming, sources[">"])}
    return [Copy(record, side) for side, text in texts.items() for record in _sides(text, path)]


def _sides(text: str, path: Path) -> list[Reference]:
    """Markers within markers are longer."""
    if width := min(map(len, _MARKER.findall(text)), default=0):
        opening, base, middle, closing = (f"^[{sign}]{{{width}}}(?: [^\\n]*)?(?:\\n|\\Z)" for sign in "<|=>")
        hunk = f"{opening}(?P<ours>.*?)(?:{base}.*?)?{middle}(?P<theirs>.*?){closing}"
        sides = [
            re.sub(hunk, rf"\g<{side}>", text, flags=re.MULTILINE | re.DOTALL) for side in ("ours", "theirs")
        ]
        if text not in sides:
            return [record for side in sides for record in _sides(side, path)]
    return [parse_model(Unchecked, text, path)]
