"""Where a project's files were copied from.

This is kept with the user's own settings. In the project it would show their folders to others, and would
let a project from someone else send the studio to files outside it.
"""

from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from os import fsencode
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from studio.base.errors import InputError
from studio.base.files import naming, read_text, write_text
from studio.base.user_folders import USER_FOLDERS
from studio.project.asset_files import Source, Stamp, stamp


@dataclass(frozen=True)
class Original:
    source: Source
    watched: tuple[Path, ...]
    copied_at: Stamp

    @classmethod
    def of(cls, source: Source) -> "Original":
        watched = source.loose_frames or tuple(dict.fromkeys([source.path, *source.files()]))
        return cls(source, watched, stamp(watched))

    def has_changed(self) -> bool:
        """One that has been moved or deleted has nothing new to offer."""
        now = stamp(self.watched)
        return now != self.copied_at and now[0] is not None


def load_originals(root: Path) -> dict[str, Original]:
    """By the `file` of the asset that is their copy."""
    with suppress(InputError, ValidationError):
        return TypeAdapter(dict[str, Original]).validate_json(read_text(_store(root)))
    return {}


def save_originals(root: Path, originals: dict[str, Original]) -> None:
    path = _store(root)
    with naming(path, "written"):
        path.parent.mkdir(parents=True, exist_ok=True)
    write_text(path, TypeAdapter(dict[str, Original]).dump_json(originals, indent=2).decode())


def _store(root: Path) -> Path:
    name = sha256(fsencode(root.resolve())).hexdigest()[:24]
    return USER_FOLDERS.user_state_path / "originals" / f"{name}.json"
