"""Putting a new version into the store: its file first, and only then the record that points at it."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from studio.base.errors import InputError
from studio.base.files import PARTIAL_SUFFIX, atomic_output, naming, remove
from studio.base.model import validate
from studio.project.project import Project
from studio.references import store
from studio.references.hashing import files_in, hash_capture
from studio.references.history import MAX_PROSE
from studio.references.record import FOLDER, Reference, ReferenceType, Version
from studio.references.replay import WHOLE_ROUND, clip_state

TYPE_OF_SUFFIX: dict[str, ReferenceType] = {
    **dict.fromkeys((".mp4", ".webm", ".m4v", ".mov", ".mkv"), "video"),
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".webp"), "storyboard"),
    ".gif": "GIF",
    "": "screenshot sequence",
}
STILL_REFUSED = "a single still is no proof of motion; use a video, a GIF, a sequence or a storyboard"


def states_of(project: Project) -> dict[str, str]:
    """All that a reference can be of, with what a new one proves."""
    states = {name: spec.about for name, spec in project.vocabulary.phases.items()}
    states[WHOLE_ROUND] = "The order of the phases, and how they end."
    return states | {
        clip_state(name): clip.about or f"The clip {name}." for name, clip in project.clips.items()
    }


@dataclass(frozen=True)
class Target:
    """The reference that a version is for."""

    state: str
    ref_id: str | None = None
    """None for the one of the same thing; else the state's placeholder; else a new one."""
    proves: str | None = None
    """None keeps what the reference says."""

    def check(self, root: Path, project: Project) -> None:
        if self.ref_id is not None:
            own = project.timing.path_now(store.load_reference(root, self.ref_id).state)
            if own != project.timing.path_now(self.state):
                raise InputError(f"is a reference of {own}, not of {self.state}", self.ref_id)
        elif self.state not in (states := states_of(project)):
            raise InputError(f"the game has no state {self.state!r}; it has {', '.join(states)}")
        refuse_long_proves(self.proves)

    def find(self, root: Path, project: Project, is_same: Callable[[Version], bool]) -> Reference:
        """Final only under the lock."""
        found: Reference | None
        if self.ref_id is not None:
            found = store.load_reference(root, self.ref_id)
        else:
            own = store.load_references(root, self.state, project.timing).references
            same = (each for each in own if any(map(is_same, each.versions)))
            found = next(same, None) or next((each for each in own if not each.versions), None)
        if found is None:
            ref_id = store.next_id(root, project.settings.game_code, self.state)
            found = Reference(id=ref_id, state=self.state, proves=states_of(project)[self.state])
        return found if self.proves is None else found.model_copy(update={"proves": self.proves})


def refuse_long_proves(proves: str | None) -> None:
    """The record has no limit of its own, since a merge keeps both sides' words."""
    if len(proves or "") > MAX_PROSE:
        raise InputError(f"what it proves is longer than the limit of {MAX_PROSE:,} characters")


def add_placeholder(root: Path, project: Project, target: Target) -> Reference:
    """Reserve an ID, which the state's next capture fills."""
    target.check(root, project)
    with store.locked(root):
        return store.save(root, target.find(root, project, lambda _version: False))


def add_version(
    root: Path, reference: Reference, fields: dict[str, Any], source: Path | None = None, suffix: str = ""
) -> Reference:
    """Only under the lock. `source` is copied in, under a name that nothing has had."""
    folder = store.own_folder(root, reference.id)
    taken = {path.name.partition(".")[0] for path in folder.iterdir()}
    after = max((version.number for version in reference.versions), default=0)
    number = next(each for each in count(after + 1) if f"v{each}" not in taken)
    file = f"{FOLDER}/{reference.id}/v{number}{suffix}"
    try:
        if source is not None:
            copy_capture(source, root / file)
            fields = fields | {"file": file, "sha256": hash_capture(root, root / file)}
        version = validate(Version, fields | {"number": number})
        return store.save(root, reference.model_copy(update={"versions": (*reference.versions, version)}))
    except BaseException:
        # An interruption can come just after the record was written.
        if not _is_recorded(root, reference.id, number):
            remove(root / file)
            if not any(folder.iterdir()):
                folder.rmdir()
        raise


def _is_recorded(root: Path, ref_id: str, number: int) -> bool:
    if not store.record_path(root, ref_id).exists():
        return False
    return any(version.number == number for version in store.load_reference(root, ref_id).versions)


def copy_capture(source: Path, target: Path) -> None:
    if not source.is_dir():
        with atomic_output(target) as partial:
            shutil.copyfile(source, partial)
        return
    staging = target.parent / f".winstage-{target.name}{PARTIAL_SUFFIX}"
    try:
        with naming(target, "written"):
            staging.mkdir()
            for file in files_in(source):
                copy_capture(file, staging / file.name)
            staging.rename(target)
    finally:
        remove(staging)
