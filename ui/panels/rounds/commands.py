"""The ways into the round browser: the File menu, and a dropped file."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ui.commands import Command
from ui.panels.rounds.file_dialog import rounds_file
from ui.workbench import Workbench


async def open_rounds(window: QWidget, bench: Workbench, path: Path | None = None) -> None:
    from ui.panels.rounds.panel import RoundsPanel

    if path := path or await rounds_file(window):
        bench.panel_wanted.emit("Rounds")
        (panel,) = window.findChildren(RoundsPanel)
        panel.open(path)


def open_rounds_command(window: QWidget, bench: Workbench) -> Command:
    return Command("open_rounds", "Open &Rounds…", partial(open_rounds, window, bench), "Ctrl+Shift+O")
