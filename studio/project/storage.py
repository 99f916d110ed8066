"""A project's folder: opening it, and saving what changed."""

import json
from collections.abc import Collection
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

from studio.base.accents import as_on_disk
from studio.base.errors import InputError
from studio.base.files import naming
from studio.base.json_patch import patched
from studio.base.model import FileModel, NewerFormatError
from studio.project.project import Project, file_of, part_of
from studio.project.safety import journal
from studio.project.safety.backup import backed_up
from studio.project.safety.merging import changed_files, merge, plain, same_content
from studio.project.stored import Stored, parse_file, read_stored

MAIN_FILE = file_of("settings")


def project_root(path: Path) -> Path:
    """The project's folder, given either that or its main file."""
    root = path.parent if path.name == MAIN_FILE else path
    with naming(root):
        if not root.exists():
            raise InputError("there is no such folder", root)
        if not (root / MAIN_FILE).is_file():
            raise InputError(f"is not a Winstage project: it has no {MAIN_FILE}", root)
    return root


def open_stored(root: Path) -> Stored:
    """The project, broken files and all. One that a later Winstage has saved is refused."""
    journal.tidy(root)
    stored = read_stored(root)
    for file, error in stored.broken.items():
        if isinstance(error, NewerFormatError) and not part_of(file)[1]:
            raise error
    return stored


def load_project(root: Path) -> Project:
    """The whole project, or an `InputError` for its first broken file."""
    stored = open_stored(root)
    for error in stored.broken.values():
        raise error
    return stored.project


def file_text(content: FileModel) -> str:
    """One value to a line, in a stable order, so that an edit is a one-line diff."""
    return _usual_text(plain(content))


def _usual_text(data: Any) -> str:
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"


def save_project(project: Project, root: Path, saved: Project | None) -> None:
    """Save the edits made since `saved` was loaded. With None, write every file afresh in the usual form."""
    if saved:
        save_edits(project, root, Stored(saved))
    else:
        with journal.saving(root):
            journal.write_together(
                root, {file: file_text(each).encode() for file, each in project.files().items()}
            )


def save_edits(project: Project, root: Path, base: Stored, replacing: Collection[str] = ()) -> Stored:
    """Add the edits made since `base` to what the folder holds now, all or none, and give the result.

    A value that was also changed there raises `InputError`. So does a broken file, unless it is one of
    `replacing`, which are set aside for the project's own versions. An older project is upgraded whole.
    """
    if not (replacing or base.upgrades or changed_files(base.project, project)):
        return base
    with journal.saving(root):
        now = read_stored(root, base)
        merged, clashes = merge(base.project, project, now.project)
        if clashes:
            raise InputError(f"nothing was saved, as this was changed meanwhile: {', '.join(clashes)}", root)
        due = {*changed_files(now.project, merged), *(now.broken.keys() & replacing)}
        for file, fault in now.broken.items():
            # The upgrade moves values from file to file, so it would lose those that are meant for this one.
            if now.upgrades and not part_of(file)[1] and file not in replacing:
                cause = f"{fault.cause}; nothing was saved, as an older project is upgraded whole"
                raise InputError(cause, fault.source, fault.place)
        due |= now.upgrades.keys() - now.broken.keys()
        if due & now.gaps.keys():  # A block is filled in only while its phase is, so they are saved together.
            due |= now.gaps.keys() - now.broken.keys()
        after = merged.files()
        contents: dict[str, bytes | None] = {}
        for file in sorted(due):
            found = now.contents.get(file)
            if error := now.broken.get(file):
                if file not in replacing or isinstance(error, NewerFormatError):
                    raise InputError(f"{error.cause}; nothing was saved", error.source, error.place)
                if found is not None:
                    contents[file + journal.SET_ASIDE], found = found, None
            if found is not None and file in now.upgrades:
                found = _upgraded_text(found, now.upgrades[file])
            contents[file] = _rewritten(file, found, after[file]) if file in after else None
        spelled = {as_on_disk(root, file).relative_to(root).as_posix(): contents[file] for file in contents}
        with backed_up(root, now.contents) if now.upgrades.keys() & due else nullcontext():
            journal.write_together(root, spelled)
        untouched = {file: content for file, content in now.contents.items() if file not in contents}
        return read_stored(root, Stored(merged, untouched, now.broken, gaps=now.gaps))


def _upgraded_text(found: bytes, data: Any) -> bytes | None:
    """None for a file in the usual form, which is written afresh."""
    old = json.loads(text := found.decode("utf-8-sig"))
    if found == _usual_text(old).encode():
        return None
    return found.removesuffix(text.encode()) + patched(text, old, data).encode()


def _rewritten(file: str, found: bytes | None, new: FileModel) -> bytes:
    """A file that was formatted by hand or by another system keeps its form."""
    if found is not None and found != file_text(old := parse_file(Path(), file, found)).encode():
        text = found.decode("utf-8-sig")
        mark = found.removesuffix(text.encode())
        kept = mark + patched(text, plain(old), plain(new)).encode()
        with suppress(InputError):
            if same_content(parse_file(Path(), file, kept), new):
                return kept
    return file_text(new).encode()
