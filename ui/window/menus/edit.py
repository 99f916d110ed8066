"""The Edit menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QApplication, QLineEdit

from ui.commands import Command, Groups
from ui.document import Document
from ui.stage.commands import emitter_commands
from ui.workbench import Workbench


def edit_menu(bench: Workbench) -> Groups:
    history, document = bench.document.history, bench.document
    return [
        [
            Command(
                "undo",
                "&Undo",
                partial(_step, document, history.undo),
                "Ctrl+Z",
                "mdi6.undo",
                enabled=lambda: history.canUndo() and not document.dragging,
            ),
            Command(
                "redo",
                "&Redo",
                partial(_step, document, history.redo),
                "Ctrl+Shift+Z; Ctrl+Y",
                "mdi6.redo",
                enabled=lambda: history.canRedo() and not document.dragging,
            ),
        ],
        emitter_commands(bench),
    ]


def _step(document: Document, move: Callable[[], None]) -> None:
    """Half-typed text is dropped, or it would go to whatever the step leaves in its field's place."""
    if document.dragging:  # One that has changed nothing yet has not disabled the command.
        return
    if isinstance(field := QApplication.focusWidget(), QLineEdit):
        field.setModified(False)
    move()
