"""What a project's folder holds at one moment, whatever state its files are in."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from studio.base.accents import composed
from studio.base.errors import InputError
from studio.base.files import naming, parse_json, read_bytes
from studio.base.model import FileModel, parse_model, place_in, validate_parsed
from studio.project.asset_files import Stamp, stamp
from studio.project.project import FOLDERS, OPTIONAL_FILES, SINGLE_FILES, Project, file_of, model_of, part_of
from studio.project.safety import journal
from studio.project.safety.merging import same_content
from studio.project.safety.substitutes import with_substitutes
from studio.project.template_defaults import filled_in, gaps_by_file
from studio.project.upgrade.files import Files, is_old
from studio.project.upgrade.steps import upgraded

_TRIES = 20


@dataclass(frozen=True, eq=False)
class Stored:
    project: Project
    """With a substitute for each broken file that it cannot do without."""
    contents: Mapping[str, bytes] = field(default_factory=dict)
    broken: Mapping[str, InputError] = field(default_factory=dict)
    stamp: Stamp = ()
    gaps: Mapping[str, list[str]] = field(default_factory=dict)
    """By file, the places that it lacks, which have the template's values."""
    upgrades: Files = field(default_factory=dict)
    """The files that the upgrade has changed or added, which the next save writes."""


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
    upgrades = _upgrades(root, contents, broken)
    if (flow := file_of("flow")) not in contents | upgrades:
        broken.setdefault(flow, InputError("cannot be read: No such file or directory", root / flow))
    unsure = {*upgrades, *earlier.broken, *earlier.gaps, *earlier.upgrades} if earlier else set()
    for file in (each for each in contents | upgrades if each not in broken):
        content = contents.get(file, b"")
        if earlier and file in known and content == earlier.contents.get(file) and file not in unsure:
            files[file] = known[file]
            continue
        try:
            if file in upgrades:
                text = content.decode("utf-8-sig")
                files[file] = validate_parsed(model_of(file), upgrades[file], text or "{}", root / file)
            else:
                files[file] = parse_file(root, file, content)
        except InputError as error:
            broken[file] = error
    project = with_substitutes(root, files, broken, earlier.project if earlier else None)
    for file in broken.keys() & files.keys():
        fault = broken[file]
        if fault.place and (line := place_in(contents.get(file, b"{}").decode("utf-8-sig"), fault.place)):
            broken[file] = InputError(f"{fault.place}: {fault.cause}", fault.source, line)
    whole = filled_in(project).files()
    whole |= {file: known[file] for file in whole if same_content(known.get(file), whole[file])}
    return Stored(Project.of_files(whole), contents, broken, at, gaps_by_file(project), upgrades)


def _upgrades(root: Path, contents: Mapping[str, bytes], broken: dict[str, InputError]) -> dict[str, Any]:
    """A file that cannot be upgraded is added to `broken`."""

    def parsed(files: Iterable[str]) -> dict[str, Any]:
        found = {}
        for file in files:
            with suppress(InputError, UnicodeDecodeError):
                found[file] = parse_json(contents[file].decode("utf-8-sig"), file, unique_keys=True)
        return found

    # Scenarios are large, and only their number changes.
    found = parsed(file for file in contents if part_of(file)[0] != "scenarios")
    if is_old(found):
        found |= parsed(contents.keys() - found.keys())
    while True:
        try:
            files = upgraded(found)
            break
        except InputError as error:
            del found[file := error.source]
            line = place_in(contents[file].decode("utf-8-sig"), error.place)
            broken[file] = InputError(f"{error.place}: {error.cause}", root / file, line)
    unreadable = {*contents, *broken} - found.keys()
    return {
        file: data for file, data in files.items() if data is not found.get(file) and file not in unreadable
    }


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
    places: dict[str, Path | None] = {}
    contents, broken = {}, {}
    for file in sorted(_listed(root), key=lambda file: file != composed(file)):
        if file.encode(errors="replace").decode() != file:
            broken[file] = InputError("its name is not UTF-8; rename it", root / file)
        elif places.setdefault(composed(file), root / file) != root / file:
            broken[file] = InputError("has another file's name, with an accent stored otherwise", root / file)
    for part in (*OPTIONAL_FILES, "flow"):  # Format 1 has no flow.
        with suppress(OSError):
            if not (root / file_of(part)).exists():
                places[file_of(part)] = None
    for file, staged in journal.unfinished(root).items():
        if file in places or "/" in file:
            places[composed(file)] = staged
    for file, path in places.items():
        try:
            if path and not file.endswith(journal.SET_ASIDE):
                contents[file] = read_bytes(path)
        except InputError as error:
            broken[file] = error
    return contents, broken
