"""When a draft is written, and what is said if it cannot be."""

import asyncio
from collections.abc import Callable
from itertools import count

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from studio.base.errors import InputError
from ui.document import Document


class DraftWriter(QObject):
    def __init__(self, window: QWidget, document: Document, what: str, pause_s: float) -> None:
        super().__init__(window)
        self._window, self._document, self._what, self._pause_s = window, document, what, pause_s
        self._turns, self._due, self._trouble = count(), asyncio.Event(), ""

    async def run(self) -> None:
        while True:
            await self._due.wait()
            if not self._document.dragging:  # The thread would hold up the drag's frames.
                self._due.clear()
                if self._trouble or self._is_behind():
                    self._report(await asyncio.to_thread(_trouble_with, self._snapshot(next(self._turns))))
            await asyncio.sleep(self._pause_s)

    def fall_due(self) -> None:
        self._due.set()

    def keep_now(self) -> bool:
        """For when there may be no later. False if the draft could not be written."""
        self._report(_trouble_with(self._snapshot(next(self._turns))))
        return not self._trouble

    def _is_behind(self) -> bool:
        return True

    def _snapshot(self, turn: int) -> Callable[[], None]:
        """What writes the work as it is now. Any thread may call it."""
        raise NotImplementedError

    def _report(self, trouble: str) -> None:
        if trouble and not self._trouble:
            self._document.refused.emit(f"{self._what} are not being autosaved: {trouble}")
        self._trouble = trouble


def _trouble_with(write: Callable[[], None]) -> str:
    try:
        write()
    except InputError as error:
        return str(error)
    return ""
