"""Keeps the document's draft up to date."""

import asyncio
from collections.abc import Callable
from functools import partial
from itertools import count

from PySide6.QtWidgets import QWidget

from studio.base.errors import InputError
from ui.safety.saving import finish_typing
from ui.workbench import Workbench

_PAUSE_S = 1


class Autosave:
    def __init__(self, window: QWidget, bench: Workbench) -> None:
        self._window, self._document = window, bench.document
        self._turns, self._due, self._trouble = count(), asyncio.Event(), ""
        self._document.changed.connect(self._fall_due)
        self._document.saved.connect(self.keep_now)  # Only removes a file, which must not be offered back.

    async def run(self) -> None:
        while True:
            await self._due.wait()
            if not self._document.dragging:  # The thread would hold up the drag's frames.
                self._due.clear()
                self._report(await asyncio.to_thread(_trouble_with, self._snapshot()))
            await asyncio.sleep(_PAUSE_S)

    def keep_now(self) -> bool:
        """For when there may be no later. False if the draft could not be written."""
        self._report(_trouble_with(self._snapshot()))
        return not self._trouble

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

    def _fall_due(self) -> None:
        self._due.set()

    def _snapshot(self) -> Callable[[], None]:
        document = self._document
        edits = document.root, document.saved_project, document.project
        return partial(document.draft.keep, *edits, next(self._turns))

    def _report(self, trouble: str) -> None:
        if trouble and not self._trouble:
            self._document.refused.emit(f"Unsaved edits are not being autosaved: {trouble}")
        self._trouble = trouble


def _trouble_with(keep: Callable[[], None]) -> str:
    try:
        keep()
    except InputError as error:
        return str(error)
    return ""
