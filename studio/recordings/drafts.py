"""Rounds with unsaved markers, kept in the user's own folder until they are saved or given up.

As with unsaved edits, a window holds the lock of its draft, so one whose lock can be taken was left behind.
"""

import secrets
from collections.abc import Iterator, Sequence
from datetime import datetime
from os import fsdecode, fsencode
from pathlib import Path
from threading import Lock
from typing import Any, Self

from filelock import FileLock

from studio.base.errors import InputError
from studio.base.files import naming, remove, write_text
from studio.base.model import FileModel, Model, read_model
from studio.base.user_folders import USER_FOLDERS
from studio.recordings.session import Excerpt
from studio.references.contents import asset_hashes
from studio.references.kept import project_of, values_of
from studio.timeline.log import Marker, Take


class MarkedRounds(Model):
    """An excerpt as plain data. Fitting it into a recording can wait until it is wanted."""

    root: str
    """The bytes of the project's path, in hexadecimal."""
    title: str
    finished: bool
    take: Take
    values: dict[str, dict[str, Any]]
    media: dict[str, str]

    @classmethod
    def of(cls, root: Path, excerpt: Excerpt) -> Self:
        """This reads every asset."""
        title, project, take, finished = excerpt
        folder, values, media = fsencode(root).hex(), values_of(project, None), asset_hashes(root, project)
        return cls(root=folder, title=title, finished=finished, take=take, values=values, media=media)

    @property
    def folder(self) -> Path:
        return Path(fsdecode(bytes.fromhex(self.root)))

    @property
    def markers(self) -> list[Marker]:
        return [entry for entry in self.take.log if isinstance(entry, Marker)]

    def excerpt(self) -> Excerpt:
        return Excerpt(self.title, project_of(self.values), self.take, self.finished)


class UnsavedMarkers(FileModel):
    at: datetime
    rounds: tuple[MarkedRounds, ...]


def _folder() -> Path:
    return USER_FOLDERS.user_state_path / "markers"


class MarkerDraft:
    """Nothing is on the disk while it holds no rounds. Any thread may call any method."""

    def __init__(self, file: Path | None = None) -> None:
        self._file = file or _folder() / f"{secrets.token_hex(8)}.json"
        self._claim = FileLock(self._file.with_suffix(".lock"), timeout=0, thread_local=False)
        self._writing = Lock()
        self._newest = 0

    def keep(self, rounds: Sequence[MarkedRounds], turn: int = 0) -> None:
        """A call that has been overtaken by one with a later `turn` does nothing."""
        with self._writing:
            if turn < self._newest:
                return
            self._newest = turn
            if rounds:
                self._take_claim()
                unsaved = UnsavedMarkers(at=datetime.now().astimezone(), rounds=tuple(rounds))
                write_text(self._file, unsaved.model_dump_json())
            elif self._claim.is_locked:
                remove(self._file)
                self._claim.release()
                remove(Path(self._claim.lock_file))

    def read(self) -> UnsavedMarkers:
        """And claim it. Raises `InputError` if another window has it."""
        self._take_claim()
        return read_model(UnsavedMarkers, self._file)

    def release(self) -> None:
        """Leave it to be offered again."""
        with self._writing:
            self._claim.release()

    def _take_claim(self) -> None:
        if not self._claim.is_locked:
            with naming(self._file.parent, "written"):
                self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._claim.acquire()


def left_behind() -> Iterator[tuple[MarkerDraft, UnsavedMarkers]]:
    """The drafts that no window has, each claimed."""
    for file in sorted(_folder().glob("*.json")):
        draft = MarkerDraft(file)
        try:
            yield draft, draft.read()
        except InputError:  # In use, or a later Winstage's.
            draft.release()
