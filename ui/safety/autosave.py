"""Keeps the document's draft up to date."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from ui.safety.draft_writer import DraftWriter
from ui.safety.saving import finish_typing
from ui.workbench import Workbench

_PAUSE_S = 1


class Autosave(DraftWriter):
    def __init__(self, window: QWidget, bench: Workbench) -> None:
        super().__init__(window, bench.document, "Unsaved edits", _PAUSE_S)
        self._document.changed.connect(self.fall_due)
        self._document.saved.connect(self.keep_now)  # Only removes a file, which must not be offered back.

    def keep_typed(self) -> None:
        finish_typing(self._window)
        self.keep_now()

    def leave(self) -> bool:
        """Let the draft outlive the window. False if there are edits that it could not take."""
        self.keep_typed()
        if self._document.modified:
            if self._trouble:
                return False
            self._document.draft.release()
        return True

    def _snapshot(self, turn: int) -> Callable[[], None]:
        document = self._document
        return partial(document.draft.keep, document.root, document.saved_project, document.project, turn)
