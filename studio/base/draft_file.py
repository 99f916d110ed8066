"""Unsaved work, kept in the user's own folder until it is saved or given up.

A window holds the lock of its draft, so one whose lock can be taken was left behind.
"""

import secrets
from collections.abc import Iterator
from pathlib import Path
from threading import Lock
from typing import Generic, TypeVar

from filelock import FileLock

from studio.base.errors import InputError
from studio.base.files import naming, remove, write_text
from studio.base.model import FileModel, read_model
from studio.base.user_folders import USER_FOLDERS

Work = TypeVar("Work", bound=FileModel)


class DraftFile(Generic[Work]):
    """Nothing is on the disk while it holds no work. Any thread may call any method."""

    def __init__(self, folder: str, name: str = "") -> None:
        self._file = USER_FOLDERS.user_state_path / folder / (name or f"{secrets.token_hex(8)}.json")
        self._claim = FileLock(self._file.with_suffix(".lock"), timeout=0, thread_local=False)
        self._writing = Lock()
        self._newest = 0

    def keep(self, work: Work | None, turn: int = 0) -> None:
        """A call that has been overtaken by one with a later `turn` does nothing."""
        with self._writing:
            if turn < self._newest:
                return
            self._newest = turn
            if work:
                self._take_claim()
                write_text(self._file, work.model_dump_json())
            elif self._claim.is_locked:
                remove(self._file)
                self._claim.release()
                remove(Path(self._claim.lock_file))

    def read(self, kind: type[Work]) -> Work:
        """And claim it. Raises `InputError` if another window has it."""
        self._take_claim()
        return read_model(kind, self._file)

    def release(self) -> None:
        """Leave it to be offered again."""
        with self._writing:
            self._claim.release()

    def _take_claim(self) -> None:
        if not self._claim.is_locked:
            with naming(self._file.parent, "written"):
                self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._claim.acquire()


def unclaimed(folder: str, kind: type[Work]) -> Iterator[tuple[DraftFile[Work], Work]]:
    """The drafts that no window has, each claimed."""
    for file in sorted((USER_FOLDERS.user_state_path / folder).glob("*.json")):
        draft = DraftFile[Work](folder, file.name)
        try:
            yield draft, draft.read(kind)
        except InputError:  # In use, or a later Winstage's.
            draft.release()
