"""Where each project's build and books lie. They differ from computer to computer, so they are the user's."""

from contextlib import suppress
from pathlib import Path

from studio.base.errors import InputError
from studio.base.files import read_json, write_text
from studio.base.model import Model, validate
from studio.base.user_folders import USER_FOLDERS

_MOST_PROJECTS = 100


class Folders(Model):
    build: Path | None = None
    books: Path | None = None


class _Remembered(Model):
    projects: dict[str, Folders]
    """The latest last."""


def _file() -> Path:
    return USER_FOLDERS.user_config_path / "real-game.json"


def _read() -> dict[str, Folders]:
    with suppress(InputError):
        return validate(_Remembered, read_json(_file())).projects
    return {}


def folders_of(project: str) -> Folders:
    """Empty if the file is missing or damaged."""
    return _read().get(project, Folders())


def remember(project: str, folders: Folders) -> None:
    """If the file can be written."""
    others = [each for each in _read().items() if each[0] != project][1 - _MOST_PROJECTS :]
    with suppress(InputError, OSError, ValueError):
        _file().parent.mkdir(parents=True, exist_ok=True)
        write_text(_file(), _Remembered(projects=dict(others) | {project: folders}).model_dump_json(indent=2))
