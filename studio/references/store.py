"""The `references` folder. Any number of processes may use it: each change locks it and reads afresh."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from studio.base.errors import InputError
from studio.base.files import PARTIAL_SUFFIX, ConflictError, naming, read_text, remove, write_text
from studio.base.model import parse_model, validate
from studio.project.asset_files import Stamp, refuse_outside, stamp
from studio.project.storage import file_text
from studio.project.timing import Timing
from studio.references.hashing import hash_capture, hash_data
from studio.references.record import FOLDER, ID_PATTERN, Reference, Version, reference_id

RECORD = "reference.json"
_PATIENCE_S = 120


class Listing(NamedTuple):
    references: list[Reference]
    """In order of ID."""
    broken: list[InputError]


def load_references(root: Path, state: str | None = None, timing: Timing | None = None) -> Listing:
    """With a project's `timing`, those of a phase that it has renamed go by the new name."""
    listing = Listing([], [])
    names = (
        [each.upper() for each in (state, *(timing.of(state).formerly if timing else ()))] if state else []
    )
    try:
        for ref_id in recorded_ids(root):
            if state is not None and ref_id.split("-")[2] not in names:
                continue
            try:
                found = load_reference(root, ref_id)
                now = timing.path_now(found.state) if timing else found.state
                listing.references.append(
                    found.model_copy(update={"state": now}) if now != found.state else found
                )
            except InputError as error:
                listing.broken.append(error)
    except InputError as error:
        listing.broken.append(error)
    return listing


def in_flow_order(references: Iterable[Reference], phases: Iterable[str]) -> list[Reference]:
    """Those of a whole round or of a clip come last."""
    places = {phase: place for place, phase in enumerate(phases)}
    return sorted(references, key=lambda each: places.get(each.state, len(places)))


def load_reference(root: Path, ref_id: str) -> Reference:
    """The ID may be in any letter case."""
    ref_id = ref_id.strip().upper()
    path = record_path(root, ref_id)
    if not re.fullmatch(ID_PATTERN, ref_id) or not (path.is_symlink() or path.is_file()):
        raise InputError(f"there is no reference {ref_id!r}", root)
    refuse_outside(root, [path])
    try:
        reference = _parsed(read_text(path), path)
    except ConflictError as error:
        cause = "has a merge conflict; `winstage ref merge` keeps the notes and decisions of both sides"
        raise ConflictError(cause, path, error.place) from error
    if reference.id != ref_id:
        raise InputError(f"is {reference.id}, which is not its folder's name", path, "id")
    return reference


@lru_cache(maxsize=2048)
def _parsed(text: str, path: Path) -> Reference:
    """A document, and each of several checks, reads every record."""
    return parse_model(Reference, text, path)


def record_path(root: Path, ref_id: str) -> Path:
    return root / FOLDER / ref_id / RECORD


def records_stamp(root: Path) -> Stamp:
    """Differs once any process has changed a record. Cheap enough to poll."""
    with suppress(InputError):
        return stamp(record_path(root, ref_id) for ref_id in recorded_ids(root))
    return ()


def capture_path(root: Path, version: Version) -> Path:
    """The way to a version's file or folder, which is sure to be within the project."""
    if version.file is None:
        raise InputError("is an address, not a file", version.link)
    refuse_outside(root, [path := root / version.file])
    return path


def require_intact(root: Path, version: Version) -> None:
    """Raise `InputError` if the capture is missing, or is not the one that was recorded."""
    if version.file and hash_capture(root, root / version.file) != version.sha256:
        raise InputError("has been altered since it was recorded", root / version.file)


@contextmanager
def locked(root: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    folder = root / FOLDER
    refuse_outside(root, [folder, folder / ".lock"])
    with naming(folder, "written"):
        folder.mkdir(exist_ok=True)
        try:
            with FileLock(folder / ".lock", timeout=_PATIENCE_S):
                yield
        except Timeout as error:
            raise InputError(f"another process has kept it locked for {_PATIENCE_S} s", folder) from error


def change(root: Path, ref_id: str, how: Callable[[Reference], Reference]) -> Reference:
    with locked(root):
        return save(root, how(load_reference(root, ref_id)))


def save(root: Path, reference: Reference, numbering: str = "") -> Reference:
    """Only under the lock. What would not load again is refused. A merge gives a new `numbering`."""
    data = reference.model_dump(mode="json")
    data["guard"] = {
        "versions": hash_data(data["proves"], data["versions"])[:8],
        "numbering": numbering[:8] or reference.guard.numbering or hash_data(reference.id)[:8],
        "history": hash_data(data["history"])[:8],
    }
    reference = validate(Reference, data, reference.id)
    write_text(own_folder(root, reference.id) / RECORD, file_text(reference))
    return reference


def own_folder(root: Path, name: str) -> Path:
    """Only under the lock, where any partial file is one that a killed process left."""
    refuse_outside(root, [folder := root / FOLDER / name])
    folder.mkdir(exist_ok=True)
    for partial in folder.glob(f".winstage-*{PARTIAL_SUFFIX}"):
        remove(partial)
    return folder


def next_id(root: Path, game_code: str, state: str) -> str:
    """Only under the lock. A broken record keeps its ID."""
    prefix = reference_id(game_code, state, 0).removesuffix("00")
    taken = [int(ref_id.removeprefix(prefix)) for ref_id in recorded_ids(root) if ref_id.startswith(prefix)]
    return reference_id(game_code, state, max(taken, default=0) + 1)


def folders_without_records(root: Path) -> list[Path]:
    """Those that hold a capture."""
    folders = {path.parent for path in (root / FOLDER).glob("VIS-*/v[0-9]*")}
    return sorted(
        each for each in folders if re.fullmatch(ID_PATTERN, each.name) and not (each / RECORD).exists()
    )


def recorded_ids(root: Path) -> list[str]:
    refuse_outside(root, [folder := root / FOLDER])
    with naming(folder):
        names = [path.name for path in folder.iterdir()] if folder.exists() else []
        ids = [name for name in names if re.fullmatch(ID_PATTERN, name)]
        recorded = [each for each in ids if (folder / each).is_symlink() or record_path(root, each).exists()]
    return sorted(recorded, key=lambda ref_id: (ref_id.rpartition("-")[0], len(ref_id), ref_id))
