"""Asking for a file of rounds."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from ui.dialogs import file_to_open

_KINDS = "Rounds, or a published folder's index.json (*.jsonl *.zst *.json *.ndjson);;All files (*)"


async def rounds_file(window: QWidget, title: str = "Open rounds") -> Path | None:
    return await file_to_open(window, title, _KINDS)
