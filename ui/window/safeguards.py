"""Sets a window's safeguards to work."""

import asyncio

from PySide6.QtWidgets import QMainWindow

from studio.project.template_defaults import filling_notice
from ui.safety.autosave import Autosave
from ui.safety.outside import OutsideChanges
from ui.window.draft_recovery import offer_drafts
from ui.workbench import Workbench


class Safeguards:
    def __init__(self, window: QMainWindow, bench: Workbench) -> None:
        self._window, self._bench = window, bench
        self._offering: asyncio.Task[None] | None = None
        self.autosave = Autosave(window, bench)
        self.outside = OutsideChanges(window, bench)
        window.addToolBarBreak()
        window.addToolBar(self.outside.banner)
        self.outside.banner.hide()
        bench.tasks.start(self.autosave.run())
        bench.tasks.start(self.outside.run())
        bench.document.opened.connect(self.offer_drafts)
        bench.document.opened.connect(self._tell_of_gaps)
        self._tell_of_gaps()

    def offer_drafts(self, of_any_project: bool = False) -> None:
        if self._offering is None or self._offering.done():
            offer = offer_drafts(self._window, self._bench, self.autosave, of_any_project)
            self._offering = self._bench.tasks.start(offer)

    def _tell_of_gaps(self) -> None:
        if notice := filling_notice(self._bench.document.stored.gaps):
            self._bench.notice.emit(notice)
