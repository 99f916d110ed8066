"""Which captures a pack may hold, and why each of the others stays out."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from studio.art.image_files import IMAGE_SUFFIXES
from studio.art.sheets import counting_order
from studio.base.errors import InputError
from studio.handoff.manifest import LeftOut
from studio.references.adding import TYPE_OF_SUFFIX
from studio.references.changes import changes
from studio.references.hashing import files_in
from studio.references.history import Decision
from studio.references.record import Reference, Version
from studio.references.staleness import Judge
from studio.references.store import capture_path, require_intact


class Approved(NamedTuple):
    reference: Reference
    version: Version
    decision: Decision
    stale: bool


def approval_of(judge: Judge, reference: Reference) -> Approved | None:
    if (decision := reference.approval) is None:
        return None
    version = reference.version(decision.version)
    return Approved(reference, version, decision, judge.is_stale(version))


def omissions(judge: Judge, reference: Reference, approved: Approved | None) -> Iterator[LeftOut]:
    if approved and approved.stale:
        yield LeftOut(
            what=f"{reference.id} v{approved.version.number}",
            reason="stale",
            why="approved, but stale",
            changes=tuple(map(str, changes(judge, approved.version))),
        )
    if reference.status == "placeholder":
        yield LeftOut(what=reference.id, reason="placeholder", why="a placeholder, with no capture yet")
    elif reference.status == "candidate":
        why = "a candidate that " + ("waits for approval" if reference.waits else "was sent back for changes")
        yield LeftOut(what=f"{reference.id} v{reference.version().number}", reason="candidate", why=why)


def unreadable(root: Path, what: str, error: InputError) -> LeftOut:
    """The pack goes to other people, so it does not say where the project is kept."""
    return LeftOut(what=what, reason="unreadable", why=told_from(root, str(error)))


def told_from(root: Path, message: str) -> str:
    return message.replace(str(root / "x").removesuffix("x"), "")


def intact_capture(root: Path, version: Version) -> Path:
    """Its file or folder, if that is a capture and the one on record."""
    path = capture_path(root, version)
    require_intact(root, version)
    if not (frame_files(path) if path.is_dir() else path.suffix and path.suffix.lower() in TYPE_OF_SUFFIX):
        raise InputError("is not a video, a picture or a folder of pictures", path)
    return path


def frame_files(folder: Path) -> list[Path]:
    pictures = (file for file in files_in(folder) if file.suffix.lower() in IMAGE_SUFFIXES)
    return sorted(pictures, key=lambda file: counting_order(file.name))
