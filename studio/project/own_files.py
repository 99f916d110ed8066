"""Keeps what is made from a project from being written over what a project is made of."""

import os
from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from studio.base.accents import as_on_disk
from studio.base.errors import InputError
from studio.base.files import identity, naming
from studio.project.asset_files import Source
from studio.project.project import FOLDERS, REFERENCES, ROUNDS, SINGLE_FILES, Project
from studio.project.storage import MAIN_FILE
from studio.project.stored import read_stored


def refuse_own(root: Path, project: Project, *outputs: Path) -> None:
    """Raise `InputError` for an output that is, holds or would add to the files of the project that it is in.

    Those count that are saved there, and in `root` also those that only `project` has so far.
    """

    @cache
    def projects_in(home: Path) -> list[Project]:
        return [read_stored(home).project, *([project] if identity(home) == identity(root) else [])]

    for output in outputs:
        with naming(output, "written"):
            homes = _homes(output)
        for home, place in homes:
            if cause := _clash(home, projects_in(home), place):
                raise InputError(f"{cause}; choose another name or place", output)


def _homes(output: Path) -> list[tuple[Path, Path]]:
    """Each project's folder that it is in, with its place there. A link counts at both of its ends."""
    ends = Path(os.path.realpath(output)), Path(os.path.realpath(output.parent), output.name)
    return [
        (folder, end)
        for end in (ends if output.is_symlink() else ends[:1])
        for folder in (end, *end.parents)
        if (folder / MAIN_FILE).is_file()
    ]


def _clash(root: Path, projects: list[Project], place: Path) -> str:
    media = {path for project in projects for path in _media(root, project)}
    above = {_key(folder) for folder in (place, *place.parents)}
    # A folder of frames takes in any picture that is put there.
    for folder in (root / REFERENCES, root / ROUNDS, *filter(os.path.isdir, media)):
        if _key(folder) in above:
            return f"is among the project's own files, in {folder.relative_to(root).as_posix()}"
    own = [*(root / name for name, _ in SINGLE_FILES.values()), *media]
    own += [path for folder in FOLDERS for path in (root / folder).glob("*.json")]
    if (key := _key(place)) in map(_key, own):
        return "is one of the project's own files"
    holders = {folder for path in own for folder in path.parents} | {root / folder for folder in FOLDERS}
    return "holds the project's own files" if key in map(_key, holders) else ""


def _media(root: Path, project: Project) -> Iterator[Path]:
    for asset in project.assets.assets.values():
        source = Source.of(root, asset)
        yield from source.named
        with suppress(InputError):  # A broken atlas names no pages.
            yield from source.files()
    yield from (as_on_disk(root, each.file) for each in project.layout.underlays.values())


def _key(path: Path) -> Hashable:
    return identity(path) or path
