"""The Edit menu."""

from typing import TYPE_CHECKING

from ui.stage.commands import emitter_commands
from ui.window.commands import Command, Groups
from ui.workbench import Workbench

if TYPE_CHECKING:
    pass


def edit_menu(bench: Workbench) -> Groups:
    history, document = bench.document.history, bench.document
    return [
        [
            Command(
                "undo",
                "&Undo",
                history.undo,
                "Ctrl+Z",
                "mdi6.undo",
                enabled=lambda: history.canUndo() and not document.dragging,
            ),
            Command(
                "redo",
                "&Redo",
                history.redo,
                "Ctrl+Shift+Z; Ctrl+Y",
                "mdi6.redo",
                enabled=lambda: history.canRedo() and not document.dragging,
            ),
        ],
        emitter_commands(bench),
    ]
