"""Unsaved edits, kept in the user's own folder until they are saved or given up.

A window holds a lock in its draft. The system frees that however the process ends, so a draft whose lock
can be taken has been left behind.
"""

import secrets
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from os import fsdecode, fsencode
from pathlib import Path
from threading import Lock
from typing import Any

from filelock import FileLock

from studio.base.errors import InputError
from studio.base.files import naming, remove, write_text
from studio.base.model import FileModel, read_model, validate
from studio.base.user_folders import USER_FOLDERS
from studio.project.project import Project, model_of
from studio.project.safety.merging import changed_files, plain
from studio.project.template_defaults import filled_in
from studio.project.upgrade.files import Files
from studio.project.upgrade.steps import upgraded

_SURELY_LOCKED_S = 60


class Unsaved(FileModel):
    root: str | None
    """The bytes of the project's path, in hexadecimal. None for a sample, which is inside the draft."""
    name: str
    at: datetime
    saved: dict[str, dict[str, Any]]
    edits: dict[str, dict[str, Any] | None]

    @property
    def folder(self) -> Path | None:
        return None if self.root is None else Path(fsdecode(bytes.fromhex(self.root)))

    def projects(self) -> tuple[Project, Project]:
        """As it was saved, and as it was edited."""
        saved, edited = (
            _project_of({file: data for file, data in files.items() if data})
            for files in (self.saved, self.saved | self.edits)
        )
        return filled_in(saved), filled_in(edited)


def _project_of(files: Files) -> Project:
    return Project.of_files(
        {file: validate(model_of(file), data, file) for file, data in upgraded(files).items()}
    )


def drafts_folder() -> Path:
    return USER_FOLDERS.user_state_path / "unsaved"


class Draft:
    """Nothing is on the disk until it is claimed. Any thread may call any method."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or drafts_folder() / secrets.token_hex(8)
        self.sample = self.folder / "sample"
        """Where a sample lives, with any art that is imported into it."""
        self._file = self.folder / "edits.json"
        self._claim = FileLock(self.folder / "lock", timeout=0, thread_local=False)
        self._writing = Lock()
        self._newest, self._closed = -1, False

    def claim(self) -> None:
        """Raises `InputError` if another window has it."""
        if not self._claim.is_locked:
            with naming(self.folder, "written"):
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._claim.acquire()

    def keep(self, root: Path, saved: Project, project: Project, turn: int) -> None:
        """A call that has been overtaken by one with a later `turn` does nothing."""
        with self._writing:
            if self._closed or turn < self._newest:
                return
            self._newest, files = turn, project.files()
            if not (changed := changed_files(saved, project)):
                remove(self._file)
                return
            self.claim()
            unsaved = Unsaved(
                root=None if root == self.sample else fsencode(root.resolve()).hex(),
                name=project.settings.name,
                at=datetime.now().astimezone(),
                saved={file: _written(content) for file, content in saved.files().items()},
                edits={file: _written(files[file]) if file in files else None for file in changed},
            )
            write_text(self._file, unsaved.model_dump_json())

    def read(self) -> Unsaved:
        return read_model(Unsaved, self._file)

    def release(self) -> None:
        """Leave it to be offered again."""
        with self._writing:
            self._closed = True
            self._claim.release()

    def discard(self) -> None:
        with self._writing:
            if self._closed:
                return
            self._closed = True
            remove(self._file)
            self._claim.release()
            remove(self.folder)


def left_behind() -> Iterator[tuple[Draft, Unsaved]]:
    """The drafts that no window has, newest first, each claimed. Those with no edits are removed."""
    dated = []
    for folder in drafts_folder().glob("*"):
        with suppress(OSError):
            dated.append((folder.stat().st_mtime, folder))
    for changed_at, folder in sorted(dated, reverse=True):
        has_edits = (folder / "edits.json").exists()
        if not has_edits and time.time() - changed_at < _SURELY_LOCKED_S:
            continue
        draft = Draft(folder)
        try:
            draft.claim()
            if (folder / "edits.json").exists():
                yield draft, draft.read()
            else:
                draft.discard()
        except InputError:  # In use, or a later Winstage's.
            draft.release()


def _written(content: FileModel) -> Any:
    return content.derived("draft", None, plain, content)
