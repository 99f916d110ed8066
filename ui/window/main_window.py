"""The studio's window. What the splash does not need is imported later."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication

from ui.document import Document
from ui.lazy import Lazy
from ui.smoothness import favour_the_window
from ui.stage.view import StageView
from ui.window.docks import BOTTOM_SHARES, LEFT, RIGHT, TUNE, WIDTHS
from ui.window.frame import Frame
from ui.window.remembered import Remembered
from ui.workbench import Workbench

if TYPE_CHECKING:
    from ui.window.arrangement import Arrangement
    from ui.window.review_workspace import ReviewWorkspace
    from ui.window.safeguards import Safeguards
    from ui.window.welcome import Welcome

ROOMY_SIZE = QSize(1600, 940)
_BARS_ABOVE, _BARS_BELOW = 140, 65
_EXPOSURE_S = 0.2


class MainWindow(Frame):
    review: "ReviewWorkspace"
    welcome: "Welcome"
    arrangement: "Arrangement"
    safeguards: "Safeguards"
    warming_up: asyncio.Task[None]

    def __init__(self, document: Document) -> None:
        """It has only its stage, until it is furnished."""
        super().__init__()
        favour_the_window()
        self.docks, self._may_close = {}, False
        self.remembered = Remembered()
        self.resize(self.screen().availableSize().boundedTo(ROOMY_SIZE))
        self.bench = Workbench(document)
        self.stage = StageView(self.bench)
        self.bench.transport.edited.connect(self._paint_stage)
        for signal in (document.changed, document.saved):
            signal.connect(self._show_title)
        self._show_title()

    async def open(self) -> None:
        """The splash goes on screen first, about where it will stay, and the window is built round it."""
        self.setCentralWidget(self.stage)
        below = _BARS_BELOW + round(self.height() * BOTTOM_SHARES[TUNE])
        self.setContentsMargins(WIDTHS[LEFT], _BARS_ABOVE, WIDTHS[RIGHT], below)
        if self.restoreGeometry(self.remembered.state("geometry")) or self.size() == ROOMY_SIZE:
            self.show()
        else:  # On a small screen the window's frame would push its status bar out of sight.
            self.showMaximized()
        with suppress(TimeoutError):
            async with asyncio.timeout(_EXPOSURE_S):
                while not self.windowHandle().isExposed():
                    await asyncio.sleep(0)
        self.takeCentralWidget()
        self.setContentsMargins(0, 0, 0, 0)
        self.furnish()
        self.welcome.greet()
        self.arrangement.restore()

    def furnish(self) -> None:
        Lazy("ui.window.furnishing:furnish")(self)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        from ui.window.keyboard import passing_over

        with passing_over(self.docks.values()):
            return super().focusNextPrevChild(forwards)

    def createPopupMenu(self) -> None:  # type: ignore[override]
        """Qt's own menu could hide the toolbar and the transport, with no way back."""

    def closeEvent(self, event: QCloseEvent) -> None:
        from ui.window.project_files import has_work_at_stake

        if field := self.focusWidget():
            field.clearFocus()
        if self._may_close or not has_work_at_stake(self.bench):
            self.remembered.keep("geometry", self.saveGeometry())
            self.bench.close()
            self.closed.emit()
        else:
            event.ignore()
            self.bench.tasks.start(self._close_if_agreed())

    def close_unasked(self) -> None:
        """Unsaved edits are offered back at the next start. It asks only if they cannot be kept."""
        self._may_close = self.safeguards.autosave.leave()
        self.close()

    async def _close_if_agreed(self) -> None:
        from ui.window.project_files import may_leave

        self._may_close = await may_leave(self, self.bench)
        if self._may_close:
            self.close()

    def _paint_stage(self) -> None:
        """Now, and not once every panel has caught up."""
        self.stage.refresh()
        QApplication.sendPostedEvents(self, QEvent.Type.UpdateRequest)

    def _show_title(self) -> None:
        document = self.bench.document
        place = "sample" if document.is_sample else document.root.name
        self.setWindowTitle(f"{document.project.settings.name} ({place})[*] – Winstage")
        self.setWindowModified(document.modified)
