"""Keeps half-written notes in a draft, and offers back those that a window left."""

import asyncio
from datetime import datetime
from os import fsencode

from PySide6.QtWidgets import QApplication, QWidget

from studio.base.draft_file import unclaimed
from studio.base.model import FileModel
from studio.base.plurals import counted
from ui.dialogs import choose
from ui.review.words import when
from ui.review_state.desk import Unfinished
from ui.safety.draft_keeper import DraftKeeper
from ui.workbench import Workbench

_FOLDER = "notes"
_RECOVER, _DISCARD = "Recover", "Discard"
_POLL_S = 0.3


class UnsavedNotes(FileModel):
    at: datetime
    root: str
    """The bytes of the project's path, in hexadecimal."""
    notes: tuple[Unfinished, ...]


class NoteRecovery:
    def __init__(self, window: QWidget, bench: Workbench) -> None:
        self._window, self._bench, self._desk = window, bench, bench.review
        desk, document = self._desk, bench.document
        self._keeper = DraftKeeper(window, document, _FOLDER, lambda: desk.unfinished, self._packed)
        for signal in (desk.changed, desk.view.changed, desk.player.moved, desk.player.state_changed):
            signal.connect(self._keeper.fall_due)
        bench.tasks.start(self._keeper.run())
        self._offering = bench.tasks.start(self._offer_all())
        document.opened.connect(self._offer_afresh)

    def _root(self) -> str:
        return fsencode(self._bench.document.root.resolve()).hex()

    def _packed(self, notes: list[Unfinished]) -> UnsavedNotes:
        return UnsavedNotes(at=datetime.now().astimezone(), root=self._root(), notes=tuple(notes))

    def _offer_afresh(self) -> None:
        self._offering.cancel()
        self._offering = self._bench.tasks.start(self._offer_all())

    async def _offer_all(self) -> None:
        await self._bench.warmed_up.wait()
        for draft, unsaved in unclaimed(_FOLDER, UnsavedNotes):
            try:
                if unsaved.root == self._root() and await self._settled(unsaved):
                    draft.keep(None)
            finally:
                draft.release()

    async def _settled(self, unsaved: UnsavedNotes) -> bool:
        """Whether their draft is needed no longer."""
        while QApplication.activeModalWidget():  # Unsaved edits or markers are being offered.
            await asyncio.sleep(_POLL_S)
        question = f"Recover {counted(len(unsaved.notes), 'half-written note')} from when Winstage closed?"
        detail = "\n".join([when(unsaved.at), "", *(note.summary for note in unsaved.notes)])
        choice = await choose(self._window, question, detail, [_RECOVER, _DISCARD], "Later")
        if choice != _RECOVER:
            return choice == _DISCARD
        await self._desk.watch.read_records()
        self._bench.panel_wanted.emit("Notes")
        self._desk.take_back(unsaved.notes)
        self._desk.want_note()
        return self._keeper.keep_now()
