"""What the window keeps between launches. It is the user's own, so it is outside any project."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings

from studio.base.user_folders import USER_FOLDERS

MOST_RECENT = 8


class Remembered:
    """A value that is missing or damaged reads as empty, and one that cannot be written is let go."""

    def __init__(self) -> None:
        path = USER_FOLDERS.user_config_path / "window.ini"
        self._settings = QSettings(str(path), QSettings.Format.IniFormat)

    def keep(self, key: str, value: object) -> None:
        self._settings.setValue(key, value)
        self._settings.sync()

    def state(self, key: str) -> QByteArray:
        value = self._settings.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()

    @property
    def welcomes(self) -> bool:
        return bool(self._settings.value("welcomes", True, bool))

    @property
    def recent(self) -> list[Path]:
        """Projects' folders, the latest first."""
        self._settings.sync()  # Another window may have added one.
        listed = self._settings.value("recent", [], list)
        return [Path(each) for each in listed if isinstance(each, str)] if isinstance(listed, list) else []

    def add_recent(self, root: Path) -> None:
        roots = dict.fromkeys([root.resolve(), *self.recent])
        self.keep("recent", [str(each) for each in roots][:MOST_RECENT])
