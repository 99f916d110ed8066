"""A copy of a project's files, made before the save that upgrades them."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from studio.base.errors import InputError
from studio.base.files import PARTIAL_SUFFIX, atomic_output, naming, remove
from studio.project.safety.journal import STAGING

BACKUP = "format-1-backup"


@contextmanager
def backed_up(root: Path, contents: Mapping[str, bytes]) -> Iterator[None]:
    """An earlier copy is never replaced. A save that is refused leaves none."""
    names = (root / (BACKUP if number == 1 else f"{BACKUP}-{number}") for number in count(1))
    folder = next(each for each in names if not (each.exists() or each.is_symlink()))
    partial = root / f".winstage-{secrets.token_hex(6)}{PARTIAL_SUFFIX}"
    try:
        with naming(folder, "written"):
            for file, content in contents.items():
                (partial / file).parent.mkdir(parents=True, exist_ok=True)
                with atomic_output(partial / file) as copy:
                    copy.write_bytes(content)
            partial.rename(folder)
    finally:
        remove(partial)
    try:
        yield
    except InputError:
        if not (root / STAGING).exists():  # Otherwise the save will yet be finished.
            remove(folder)
        raise
