"""Where a capture is made: a hidden folder beside its output, which the next capture removes if it is left.

Its maker holds a lock inside it. The system frees that however the process ends, so a folder whose lock
can be taken is abandoned.
"""

import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from studio.base.errors import InputError
from studio.base.files import PARTIAL_SUFFIX, naming
from studio.base.replacing import replace_file
from studio.base.user_folders import USER_FOLDERS

_PREFIX = ".winstage-capture-"
_PATTERN = f"{_PREFIX}{'[0-9a-f]' * 12}{PARTIAL_SUFFIX}"
_SURELY_LOCKED_SECONDS = 60


@contextmanager
def staged(path: Path, *, folder: bool = False) -> Iterator[Path]:
    """Yield where to make `path`. It, and whatever is made beside it, move into place if the block ends."""
    with naming(path, "written"):
        _refuse_taken(path, folder)
        with hidden_folder(path.parent) as made:
            yield made / path.name
            _move_into_place(made, path)


@contextmanager
def hidden_folder(parent: Path) -> Iterator[Path]:
    """Yield an empty folder on the disk of `parent`, which goes with all that is left in it."""
    staging = parent.absolute() / f"{_PREFIX}{secrets.token_hex(6)}{PARTIAL_SUFFIX}"
    made, pointer = staging / "made", _pointers() / staging.name
    try:
        sweep(parent)
        staging.mkdir()
        with FileLock(staging / "lock"):
            made.mkdir()
            with suppress(OSError):  # Without its pointer, it is still swept by a capture beside it.
                pointer.parent.mkdir(parents=True, exist_ok=True)
                pointer.write_bytes(os.fsencode(staging))
            yield made
    finally:
        shutil.rmtree(staging, ignore_errors=True)
        with suppress(OSError):
            pointer.unlink()


def sweep(folder: Path | None = None) -> None:
    """Remove what killed captures have left: all that this user's have, and any in `folder`."""
    for pointer in _pointers().glob(_PATTERN):
        with suppress(OSError):
            staging = Path(os.fsdecode(pointer.read_bytes()))
            if staging.name == pointer.name:
                _remove_if_abandoned(staging)
                if not staging.exists():
                    pointer.unlink()
    for staging in folder.glob(_PATTERN) if folder else ():
        _remove_if_abandoned(staging)


def _pointers() -> Path:
    return USER_FOLDERS.user_cache_path / "unfinished"


def _remove_if_abandoned(staging: Path) -> None:
    with suppress(OSError):  # A lock that is held raises one too.
        old = time.time() - staging.stat().st_mtime > _SURELY_LOCKED_SECONDS
        if not staging.is_symlink() and (old or (staging / "made").exists()):
            with FileLock(staging / "lock", timeout=0):
                pass
            shutil.rmtree(staging)


def _refuse_taken(path: Path, folder: bool) -> None:
    if not folder and path.is_dir():
        raise InputError("cannot be written: it is a folder", path)
    if folder and path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise InputError("is already there; a sequence needs a new or empty folder", path)
    if not path.name:
        raise InputError("is the current folder; name a new one inside it", path)


def _move_into_place(made: Path, path: Path) -> None:
    for file in made.iterdir():
        if file.is_file():
            with file.open("r+b") as finished:
                os.fsync(finished.fileno())
    # The output last, so that once it is there its companions are too.
    for each in sorted(made.iterdir(), key=lambda each: each.name == path.name):
        target = path.with_name(each.name)
        if each.is_dir() and target.is_dir():
            target.rmdir()
        replace_file(each, target)
