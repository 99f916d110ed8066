"""File ▸ New Project from Rounds."""

import asyncio
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QProgressBar, QProgressDialog, QWidget

from studio.from_rounds.create import Made, create_from_rounds
from studio.rounds.stake.published import is_published
from ui.dialogs import path_to_save, show_error
from ui.panels.rounds.file_dialog import rounds_file
from ui.window.project_files import open_folder
from ui.workbench import Workbench

_STEPS, _LOOK_SECONDS = 1000, 0.05


class _Cancelled(Exception):
    pass


async def new_from_rounds(window: QWidget, bench: Workbench) -> None:
    if not (rounds := await rounds_file(window, "Choose your game's rounds")):
        return
    suggestion = Path.home() / (rounds.parent.name if is_published(rounds) else "new-game")
    if not (root := await path_to_save(window, "Name the new project's folder", suggestion)):
        return
    if made := await _create(window, root, rounds):
        await open_folder(window, bench, root)
        bench.notice.emit(made.summary)
        if made.warning:
            show_error(window, made.warning)


async def _create(window: QWidget, root: Path, rounds: Path) -> Made | None:
    """None if it was cancelled."""
    dialog = QProgressDialog("", "Cancel", 0, _STEPS, window, autoClose=False, autoReset=False)
    dialog.setLabel(QLabel(f"Reading the rounds for {root.name}…", textFormat=Qt.TextFormat.PlainText))
    dialog.setWindowTitle("New project from rounds")
    dialog.setBar(bar := QProgressBar(maximum=_STEPS, textVisible=False, maximumHeight=8))
    dialog.setMinimumWidth(360)
    done, is_cancelled = 0.0, False

    def progress(part: float) -> None:
        nonlocal done
        done = part
        if is_cancelled:
            raise _Cancelled

    def create() -> Made | None:
        try:
            return create_from_rounds(root, rounds, progress)
        except _Cancelled:
            return None

    work = asyncio.ensure_future(asyncio.to_thread(create))
    dialog.open()
    try:
        while not (await asyncio.wait([work], timeout=_LOOK_SECONDS))[0]:
            is_cancelled = not dialog.isVisible()
            # A modal dialog's own `setValue` runs the event loop, which no task may.
            bar.setValue(round(done * _STEPS))
        return work.result()
    finally:
        is_cancelled = True
        dialog.close()
        dialog.deleteLater()
