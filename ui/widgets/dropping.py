"""What every place that takes dropped files needs."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDropEvent

from studio.base.errors import InputError
from studio.base.files import read_json


def dropped_paths(event: QDropEvent) -> list[Path]:
    """The files that are being dragged. If there are any, the event is accepted."""
    paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
    if paths:
        # Never the action that is proposed: after a move, the file manager would delete the original.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
    return paths


def json_keys(path: Path) -> set[str]:
    """The keys of a `.json` file's object, or of the first in its list. None for any other file."""
    if path.suffix.lower() == ".json":
        with suppress(InputError):
            data = read_json(path)
            first = data[0] if isinstance(data, list) and data else data
            return set(first) if isinstance(first, dict) else set()
    return set()
