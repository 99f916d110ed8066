"""Verdicts that were slow to reach, kept in the user's cache under a hash of all that they depend on."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from studio.base.errors import InputError
from studio.base.files import read_text, write_text
from studio.base.user_folders import USER_FOLDERS

T = TypeVar("T")
_MOST_KEPT = 2000


def remembered(key: str, form: TypeAdapter[T], work_out: Callable[[], T]) -> T:
    folder = USER_FOLDERS.user_cache_path / "flashes"
    path = folder / f"{key}.json"
    with suppress(InputError, ValidationError, OSError):
        answer = form.validate_json(read_text(path))
        path.touch()
        return answer
    answer = work_out()
    with suppress(InputError, OSError):
        folder.mkdir(parents=True, exist_ok=True)
        write_text(path, form.dump_json(answer).decode())
        for old in sorted(folder.glob("*.json"), key=lambda each: each.stat().st_mtime)[:-_MOST_KEPT]:
            old.unlink()
    return answer
