"""Keeps the rounds that have unsaved markers in a draft, so that a crash does not lose them."""

import asyncio
from itertools import count
from pathlib import Path
from typing import TypeAlias

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from studio.base.errors import InputError
from studio.recordings.drafts import MarkedRounds, MarkerDraft
from studio.recordings.file import MAX_ROUNDS
from studio.recordings.session import Excerpt
from ui.safety.saving import finish_typing
from ui.workbench import Workbench

Marked: TypeAlias = list[tuple[Path, Excerpt]]

_PAUSE_S = 0.3


class MarkerAutosave(QObject):
    def __init__(self, window: QWidget, bench: Workbench) -> None:
        super().__init__(window)
        self._window, self._document, self._shelf = window, bench.document, bench.programme.shelf
        self._draft, self._turns, self._due = MarkerDraft(), count(), asyncio.Event()
        self._kept: Marked = []
        self._trouble = ""
        for signal in (bench.programme.changed, bench.document.saved):
            signal.connect(self._fall_due)
        window.installEventFilter(self)

    async def run(self) -> None:
        try:
            while True:
                await self._due.wait()
                if not self._document.dragging:  # The thread would hold up the drag's frames.
                    self._due.clear()
                    if (marked := self._marked()) != self._kept or self._trouble:
                        self._kept = marked
                        self._report(await asyncio.to_thread(self._keep, marked, next(self._turns)))
                await asyncio.sleep(_PAUSE_S)
        finally:
            self._draft.release()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A signal closes the window without a question, and there is no later."""
        if event.type() == QEvent.Type.Close:
            finish_typing(self._window)
            self._kept = self._marked()
            self._report(self._keep(self._kept, next(self._turns)))
        return False

    def _fall_due(self) -> None:
        self._due.set()

    def _marked(self) -> Marked:
        return [
            (media.root, session.excerpt(rounds))
            for session, media in self._shelf.marked
            for rounds in session.marked_rounds(MAX_ROUNDS)
        ]

    def _keep(self, marked: Marked, turn: int) -> str:
        """Gives what went wrong, if anything did."""
        try:
            self._draft.keep([MarkedRounds.of(*each) for each in marked], turn)
        except InputError as error:
            return str(error)
        return ""

    def _report(self, trouble: str) -> None:
        if trouble and not self._trouble:
            self._document.refused.emit(f"Markers are not being autosaved: {trouble}")
        self._trouble = trouble
