"""Follows changes that others make to the project's files, and shows a banner while one needs attention."""

import asyncio
from contextlib import suppress
from html import escape

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QToolBar, QWidget

from studio.base.errors import InputError
from studio.base.model import NewerFormatError
from studio.project.asset_files import Stamp
from studio.project.stored import folder_stamp, read_stored
from ui.safety.questions import settle
from ui.safety.saving import write
from ui.widgets.pieces import button, row, text
from ui.workbench import Workbench

_POLL_S = 0.3
_LONGEST = 240


class OutsideChanges:
    def __init__(self, window: QWidget, bench: Workbench) -> None:
        self._window, self._bench, self._document = window, bench, bench.document
        self._put_off: Stamp | None = None
        self.words = text()
        self.words.setAccessibleName("Files that need attention")
        self._decide = button(bench.tasks, "Decide…", self._look, "link")
        self._folder = button(bench.tasks, "Show Folder", self._show_folder, "link")
        self._replace = button(bench.tasks, "Replace…", self._replace_broken, "link")
        holder = row(self.words, self._decide, self._folder, self._replace)
        holder.setSizePolicy(self.words.sizePolicy())
        holder.setFixedHeight(2 * self.words.fontMetrics().lineSpacing() + 2)
        self.banner = QToolBar("Files", objectName="broken_files", movable=False)
        self.banner.addWidget(holder)
        self._document.opened.connect(self._start_afresh)
        self._document.saved.connect(self._start_afresh)

    async def run(self) -> None:
        document, earlier = self._document, None
        while True:
            self._show_banner()
            await document.next_poll(_POLL_S)
            now = await asyncio.to_thread(folder_stamp, document.root)
            # A pull writes one file after another, so wait until they lie still.
            still, earlier = now == earlier, now
            if still and now not in (document.stored.stamp, self._put_off):
                with suppress(InputError):  # Saving meets it too, and says so.
                    await self._look()

    async def _look(self) -> None:
        document = self._document
        base = document.stored
        found = await asyncio.to_thread(read_stored, document.root, base)
        busy = document.dragging or document.saving.locked() or QApplication.activeModalWidget()
        if base is document.stored and not busy:
            self._put_off = None if await settle(self._window, self._bench, found) else found.stamp

    def _start_afresh(self) -> None:
        self._put_off = None
        self._show_banner()

    def _show_banner(self) -> None:
        broken, undecided = self._document.stored.broken, self._put_off is not None
        files = self._document.project.files() if broken else {}
        lines = [
            f"{InputError(error.cause[:_LONGEST], file, error.place)}. "
            + ("A substitute plays" if file in files else "It is left out")
            + " until it is mended."
            for file, error in broken.items()
        ]
        if undecided:
            lines.insert(0, "The project’s files have changed where you have unsaved edits.")
        self.banner.setVisible(bool(lines))
        if lines:
            self.words.setText(lines[0] + (f" Point here for {len(lines) - 1} more." if lines[1:] else ""))
            self.words.setToolTip("".join(f"<p>{escape(line)}</p>" for line in lines[:20]))
            self._decide.setVisible(undecided)
            self._replace.setVisible(not undecided and bool(self._replaceable()))

    def _replaceable(self) -> list[str]:
        files, broken = self._document.project.files(), self._document.stored.broken
        return [file for file in broken if file in files and not isinstance(broken[file], NewerFormatError)]

    async def _replace_broken(self) -> None:
        async with self._document.saving:
            await write(self._window, self._bench, self._replaceable())

    def _show_folder(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(self._document.root))
