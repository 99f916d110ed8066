"""Keeps work that is no edit to the project, such as markers, in a draft that outlives a crash."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from studio.base.draft_file import DraftFile, Work
from ui.document import Document
from ui.safety.draft_writer import DraftWriter
from ui.safety.saving import finish_typing

Piece = TypeVar("Piece")

_PAUSE_S = 0.3


class DraftKeeper(DraftWriter, Generic[Piece, Work]):
    def __init__(
        self,
        window: QWidget,
        document: Document,
        folder: str,
        in_hand: Callable[[], list[Piece]],
        packed: Callable[[list[Piece]], Work],
    ) -> None:
        """`folder` also names the work to the user. `packed` may be slow, and runs in a thread."""
        super().__init__(window, document, folder.title(), _PAUSE_S)
        self._in_hand, self._packed, self._draft = in_hand, packed, DraftFile[Work](folder)
        self._kept: list[Piece] = []
        window.installEventFilter(self)

    async def run(self) -> None:
        try:
            await super().run()
        finally:
            self._draft.release()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A signal closes the window without a question, and there is no later."""
        if event.type() == QEvent.Type.Close:
            finish_typing(self._window)
            self.keep_now()
        return False

    def _is_behind(self) -> bool:
        return self._in_hand() != self._kept

    def _snapshot(self, turn: int) -> Callable[[], None]:
        self._kept = pieces = self._in_hand()
        return lambda: self._draft.keep(self._packed(pieces) if pieces else None, turn)
