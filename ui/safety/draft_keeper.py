"""Keeps work that is no edit to the project, such as markers, in a draft that outlives a crash."""

import asyncio
from collections.abc import Callable
from itertools import count
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from studio.base.draft_file import DraftFile, Work
from studio.base.errors import InputError
from ui.document import Document
from ui.safety.saving import finish_typing

Piece = TypeVar("Piece")

_PAUSE_S = 0.3


class DraftKeeper(QObject, Generic[Piece, Work]):
    def __init__(
        self,
        window: QWidget,
        document: Document,
        folder: str,
        in_hand: Callable[[], list[Piece]],
        packed: Callable[[list[Piece]], Work],
    ) -> None:
        """`folder` also names the work to the user. `packed` may be slow, and runs in a thread."""
        super().__init__(window)
        self._window, self._document, self._folder = window, document, folder
        self._in_hand, self._packed = in_hand, packed
        self._draft, self._turns, self._due = DraftFile[Work](folder), count(), asyncio.Event()
        self._kept: list[Piece] = []
        self._trouble = ""
        window.installEventFilter(self)

    async def run(self) -> None:
        try:
            while True:
                await self._due.wait()
                if not self._document.dragging:  # The thread would hold up the drag's frames.
                    self._due.clear()
                    if (pieces := self._in_hand()) != self._kept or self._trouble:
                        self._kept = pieces
                        self._report(await asyncio.to_thread(self._keep, pieces, next(self._turns)))
                await asyncio.sleep(_PAUSE_S)
        finally:
            self._draft.release()

    def fall_due(self) -> None:
        self._due.set()

    def keep_now(self) -> bool:
        """False if the draft could not be written."""
        self._kept = self._in_hand()
        self._report(self._keep(self._kept, next(self._turns)))
        return not self._trouble

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A signal closes the window without a question, and there is no later."""
        if event.type() == QEvent.Type.Close:
            finish_typing(self._window)
            self.keep_now()
        return False

    def _keep(self, pieces: list[Piece], turn: int) -> str:
        """Gives what went wrong, if anything did."""
        try:
            self._draft.keep(self._packed(pieces) if pieces else None, turn)
        except InputError as error:
            return str(error)
        return ""

    def _report(self, trouble: str) -> None:
        if trouble and not self._trouble:
            self._document.refused.emit(f"{self._folder.title()} are not being autosaved: {trouble}")
        self._trouble = trouble
