"""The name that this user signs notes and decisions with. It is theirs, so it is kept outside any project."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QWidget

from studio.base.errors import InputError
from studio.base.files import read_text, write_text
from studio.base.user_folders import USER_FOLDERS
from ui.dialogs import ask_text

LONGEST_NAME = 120


def remembered_name() -> str:
    with suppress(InputError):
        return read_text(_path()).strip()[:LONGEST_NAME]
    return ""


def remember_name(name: str) -> None:
    with suppress(InputError, OSError):
        _path().parent.mkdir(parents=True, exist_ok=True)
        write_text(_path(), f"{name}\n")


async def ask_name(parent: QWidget) -> str:
    name = await ask_text(parent, "Your name", "Notes and decisions are signed with:", remembered_name())
    if name := name[:LONGEST_NAME]:
        remember_name(name)
    return name


def _path() -> Path:
    return USER_FOLDERS.user_config_path / "reviewer.txt"
