"""What a project's folder holds at one moment, whatever state its files are in."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from studio.base.errors import InputError
from studio.base.files import naming, read_bytes
from studio.base.model import FileModel, parse_model, place_in
from studio.project.asset_files import Stamp, stamp
from studio.project.project import FOLDERS, OPTIONAL_FILES, SINGLE_FILES, Project, file_of, model_of
from studio.project.safety import journal
from studio.project.safety.merging import same_content
from studio.project.safety.stand_ins import with_stand_ins

_TRIES = 20


@dataclass(frozen=True, eq=False)
class Stored:
    project: Project
    """With a stand-in for each broken file that it cannot do without."""
    contents: Mapping[str, bytes] = field(default_factory=dict)
    broken: Mapping[str, InputError] = field(default_factory=dict)
    stamp: Stamp = ()


def folder_stamp(root: Path) -> Stamp:
    """Differs once any of the project's own files does. Cheap enough to poll."""
    return stamp(root / name for name in (*_listed(root), journal.STAGING, *FOLDERS))


def read_stored(root: Path, earlier: Stored | None = None) -> Stored:
    """What has not changed since `earlier` is not parsed again, and stays the same object."""
    contents, broken, at = _snapshot(root)
    known = earlier.project.files() if earlier else {}
    if not contents:  # The folder has gone, perhaps with its drive: that is no wish to remove anything.
        broken = {file: InputError("cannot be found", root / file) for file in known} | broken
    files: dict[str, FileModel] = {}
    for file, content in contents.items():
        if earlier and content == earlier.contents.get(file) and file not in earlier.broken:
            files[file] = known[file]
            continue
        try:
            parsed = parse_file(root, file, content)
            files[file] = known[file] if same_content(known.get(file), parsed) else parsed
        except InputError as error:
            broken[file] = error
    project = with_stand_ins(root, files, broken, earlier.project if earlier else None)
    for file in broken.keys() & files.keys():
        fault = broken[file]
        if fault.place and (line := place_in(contents[file].decode("utf-8-sig"), fault.place)):
            broken[file] = InputError(f"{fault.place}: {fault.cause}", fault.source, line)
    return Stored(project, contents, broken, at)


def parse_file(root: Path, file: str, content: bytes) -> FileModel:
    with naming(root / file):
        return parse_model(model_of(file), content.decode("utf-8-sig"), root / file)


def _listed(root: Path) -> list[str]:
    # macOS leaves hidden `._name.json` files beside the real ones on shared drives.
    found = (file_of(part, path.stem) for part in FOLDERS for path in (root / part).glob("[!.]*.json"))
    return [*map(file_of, SINGLE_FILES), *sorted(found)]


def _snapshot(root: Path) -> tuple[dict[str, bytes], dict[str, InputError], Stamp]:
    """Readers take no lock, which a read-only folder would refuse. They read again if a save came between."""
    for _ in range(_TRIES):
        at = folder_stamp(root)
        try:
            contents, broken = _read_all(root)
        except InputError:
            if at == folder_stamp(root):
                raise
        else:
            if at == folder_stamp(root):
                return contents, broken, at
    raise InputError("its files keep changing; try again", root)


def _read_all(root: Path) -> tuple[dict[str, bytes], dict[str, InputError]]:
    places: dict[str, Path | None] = {file: root / file for file in _listed(root)}
    for part in OPTIONAL_FILES:
        with suppress(OSError):
            if not (root / file_of(part)).exists():
                places[file_of(part)] = None
    places |= {file: path for file, path in journal.unfinished(root).items() if file in places or "/" in file}
    contents, broken = {}, {}
    for file, path in places.items():
        try:
            if path and not file.endswith(journal.SET_ASIDE):
                contents[file] = read_bytes(path)
        except InputError as error:
            broken[file] = error
    return contents, broken
