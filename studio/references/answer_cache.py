"""Answers that were slow to work out, each under a hash of everything that it depends on."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from os import fsdecode
from pathlib import Path
from threading import Lock
from typing import TypeAlias, TypeVar

from cachetools import LRUCache
from pydantic import TypeAdapter, ValidationError

import studio
from studio.base.errors import InputError
from studio.base.files import read_text, write_text
from studio.base.user_folders import USER_FOLDERS
from studio.project.asset_files import stamp
from studio.references.hashing import hash_data, hash_file
from studio.references.outline import Outline

Answer: TypeAlias = Outline | int
A = TypeVar("A", Outline, int)

_recent: LRUCache[str, Answer] = LRUCache(4096)
_lock = Lock()


@cache
def engine() -> str:
    """Another Winstage may make other frames from the same project. A bundled one has no sources."""
    sources = sorted(Path(studio.__file__).parent.rglob("*.py"), key=Path.as_posix)
    bundle = stamp([Path(sys.executable)]) if getattr(sys, "frozen", False) else None
    return hash_data([hash_file(path) for path in sources], bundle)


class AnswerCache:
    """Shared within the process, and kept between runs in the user's cache, never in the project."""

    def __init__(self, root: Path) -> None:
        name = hash_data(fsdecode(root.resolve()))[:24]
        self._path = USER_FOLDERS.user_cache_path / "references" / f"{name}.json"
        self._saved: dict[str, Answer] | None = None
        self._used: dict[str, Answer] = {}
        self._learnt = False

    def recall(self, key: str, kind: type[A], work_out: Callable[[], A]) -> A:
        with _lock:
            answer = _recent.get(key)
        if answer is None:
            answer = self._from_disk().get(key)
        if not isinstance(answer, kind):
            answer, self._learnt = work_out(), True
        with _lock:
            _recent[key] = self._used[key] = answer
        return answer

    def save(self) -> None:
        """Only what was asked for, so the file does not grow."""
        if self._learnt:
            with suppress(InputError, OSError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                write_text(self._path, _file_form().dump_json(self._used).decode())

    def _from_disk(self) -> dict[str, Answer]:
        if self._saved is None:
            self._saved = {}
            with suppress(InputError, ValidationError):
                self._saved = _file_form().validate_json(read_text(self._path))
        return self._saved


@cache
def _file_form() -> TypeAdapter[dict[str, Answer]]:
    return TypeAdapter(dict[str, Answer])
