"""Changing several of a project's files as one step.

The new files are written into a hidden folder, then a journal that lists them, and then they are moved into
place. A save without its journal never happened. One with it did, and whoever comes next finishes it.
"""

import os
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from pydantic import Field

from studio.base.errors import InputError
from studio.base.files import PARTIAL_SUFFIX, atomic_output, naming, read_bytes, remove, write_text
from studio.base.model import FileModel, Model, read_model
from studio.base.replacing import replace_file
from studio.project.asset_files import refuse_outside
from studio.project.project import FOLDERS

STAGING = ".winstage-save"
SET_ASIDE = ".orig"
"""Ends the name of a version that lost its place."""
_JOURNAL = "journal.json"
_PATIENCE_S = 10
_ABANDONED_S = 3600


class _Step(Model):
    file: str = Field(pattern=rf"^(({'|'.join(FOLDERS)})/[^./\\:\x00][^/\\:\x00]*|[a-z]+)\.json(\.orig)?$")
    was: str | None
    """The hash of what it replaces."""
    removes: bool


class _Journal(FileModel):
    steps: tuple[_Step, ...]


@contextmanager
def saving(root: Path, patience_s: float = _PATIENCE_S) -> Iterator[None]:
    """Keep other savers out, having finished or cleared away any save that was cut short."""
    from filelock import FileLock, Timeout

    refuse_outside(root, [lock := root / ".winstage-lock", root / STAGING])
    with ExitStack() as held, naming(root, "written"):
        try:
            held.enter_context(FileLock(lock, timeout=patience_s))
        except Timeout as error:
            raise InputError("another Winstage is saving it; try again", root) from error
        _finish(root)
        yield


def write_together(root: Path, contents: Mapping[str, bytes | None]) -> None:
    """Only while `saving`. None removes a file."""
    # Removals first: where case does not count, a new name may be the old one.
    files = sorted(contents, key=lambda file: contents[file] is not None)
    staging, steps = root / STAGING, []
    try:
        staging.mkdir()
        for number, file in enumerate(files):
            refuse_outside(root, [(path := root / file).parent])
            with naming(path, "written"):
                path.parent.mkdir(exist_ok=True)
                if not all(os.access(each, os.W_OK) for each in (path, path.parent) if each.exists()):
                    raise InputError("cannot be written: it is read-only", path)
            if (content := contents[file]) is not None:
                with atomic_output(staging / str(number)) as partial:
                    partial.write_bytes(content)
                    with suppress(OSError):  # A new file, or a drive without permissions.
                        shutil.copymode(path, partial)
            steps.append(_Step(file=file, was=_hash(path), removes=content is None))
        write_text(staging / _JOURNAL, _Journal(steps=tuple(steps)).model_dump_json())
        _sync(staging)
    except BaseException:
        remove(staging / _JOURNAL)
        remove(staging)
        raise
    _finish(root)


def unfinished(root: Path) -> dict[str, Path | None]:
    """Where to read the files that a save has yet to move into place. None for one that it removes."""
    return {step.file: staged for step, staged in _steps(root) if _hash(root / step.file) == step.was}


def tidy(root: Path) -> None:
    """Finish a save that was cut short, and remove what killed writers left. A read-only folder stays."""
    if (root / STAGING).exists():
        with suppress(InputError), saving(root, 0):
            pass
    for folders in ("", "[!.]*/", "references/*/"):
        for path in root.glob(f"{folders}.winstage-*{PARTIAL_SUFFIX}"):
            with suppress(OSError, InputError):
                refuse_outside(root, [path])
                # A capture may run for longer, and has a lock to tell by.
                if "capture" not in path.name and time.time() - path.stat().st_mtime > _ABANDONED_S:
                    remove(path)


def _steps(root: Path) -> Iterator[tuple[_Step, Path | None]]:
    if not (journal := root / STAGING / _JOURNAL).exists():
        return
    for number, step in enumerate(read_model(_Journal, journal).steps):
        refuse_outside(root, [staged := root / STAGING / str(number), (root / step.file).parent])
        if step.removes or staged.exists():
            yield step, None if step.removes else staged


def _finish(root: Path) -> None:
    folders = set()
    for step, staged in _steps(root):
        with naming(path := root / step.file, "written"):
            # Something else, such as git, may have been there since the save was cut short.
            untouched = _hash(path) == step.was
            if staged:
                path.parent.mkdir(exist_ok=True)
                replace_file(staged, path if untouched else path.with_name(path.name + SET_ASIDE))
                folders.add(path.parent)
            elif untouched:
                path.unlink(missing_ok=True)
    for folder in folders:
        _sync(folder)
    remove(root / STAGING / _JOURNAL)
    remove(root / STAGING)


def _hash(path: Path) -> str | None:
    return sha256(read_bytes(path)).hexdigest() if path.exists() else None


def _sync(folder: Path) -> None:
    """So that its names outlast a power cut. Windows and some network drives have no such call."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
