"""Menus that are filled as they open. What a project or a round names stays plain text in them."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from ui.style.theme import icon


def _label(title: str, note: str) -> str:
    title, note = (" ".join(each.split()).replace("&", "&&") for each in (title, note))
    return f"{title}\t{note}" if note else title


class LiveMenu(QMenu):
    def __init__(self, parent: QWidget, fill: Callable[["LiveMenu"], object], title: str = "") -> None:
        super().__init__(title, parent)
        self._fill = fill
        self.setToolTipsVisible(True)
        self.setStyleSheet("QMenu { menu-scrollable: 1; }")
        self.aboutToShow.connect(self._refill)

    def _refill(self) -> None:
        for old in self.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
            old.deleteLater()
        self.clear()
        self._fill(self)
        if self.isEmpty():
            self.heading("None")

    def entry(self, title: str, work: Callable[[], object], note: str = "", glyph: str = "") -> QAction:
        action = self.addAction(_label(title, note))
        if glyph:
            action.setIcon(icon(glyph))
        action.triggered.connect(lambda: work())
        return action

    def heading(self, title: str) -> None:
        self.addSeparator()
        self.addAction(_label(title, "")).setEnabled(False)

    def submenu(
        self, title: str, fill: Callable[["LiveMenu"], object], note: str = "", glyph: str = ""
    ) -> None:
        action = self.addMenu(LiveMenu(self, fill, _label(title, note)))
        if glyph:
            action.setIcon(icon(glyph))


def pop_up(parent: QWidget, fill: Callable[[LiveMenu], object], at: QPoint) -> None:
    menu = LiveMenu(parent, fill)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.popup(at)
