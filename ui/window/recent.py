"""File > Open Recent."""

from collections.abc import Callable
from html import escape
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from ui.window.project_files import open_folder
from ui.window.remembered import Remembered
from ui.workbench import Workbench


class RecentMenu(QMenu):
    def __init__(self, window: QWidget, bench: Workbench, remembered: Remembered) -> None:
        super().__init__("Open Recen&t", window)
        self._window, self._bench, self._remembered = window, bench, remembered
        self.setToolTipsVisible(True)
        self.aboutToShow.connect(self._fill)
        for signal in (bench.document.opened, bench.document.saved):
            signal.connect(self._note_project)
        self._note_project()

    def projects(self, owner: QWidget, most_px: int, title: Callable[[Path], str]) -> list[QAction]:
        """An action that opens each."""
        return [self._opener(root, owner, most_px, title(root)) for root in self._remembered.recent]

    def _opener(self, root: Path, owner: QWidget, most_px: int, title: str) -> QAction:
        short = owner.fontMetrics().elidedText(title, Qt.TextElideMode.ElideMiddle, most_px)
        action = QAction(short.replace("&", "&&"), owner, toolTip=f"<p>{escape(str(root))}</p>")
        action.triggered.connect(
            lambda: self._bench.tasks.start(open_folder(self._window, self._bench, root))
        )
        return action

    def _note_project(self) -> None:
        if not self._bench.document.is_sample:
            self._remembered.add_recent(self._bench.document.root)

    def _fill(self) -> None:
        self.clear()
        self.addActions(self.projects(self, 480, str))
        if self.isEmpty():
            self.addAction("No projects yet").setEnabled(False)
        else:
            self.addSeparator()
            self.addAction("Clear the List", lambda: self._remembered.keep("recent", []))
