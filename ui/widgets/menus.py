"""Menus that are filled as they open. What a project or a round names stays plain text in them."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from ui.style.theme import icon
from ui.widgets.pieces import tool_button

Fill: TypeAlias = Callable[["LiveMenu"], object]
Offers: TypeAlias = Mapping[str, Callable[[], object]]
"""What each title does."""


def _dressed(action: QAction, glyph: str, usable: bool) -> QAction:
    if glyph:
        action.setIcon(icon(glyph))
    action.setEnabled(usable)
    return action


def _label(title: str, note: str) -> str:
    title, note = (" ".join(each.split()).replace("&", "&&") for each in (title, note))
    return f"{title}\t{note}" if note else title


class LiveMenu(QMenu):
    def __init__(self, parent: QWidget, fill: Fill, title: str = "") -> None:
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

    def entry(
        self,
        title: str,
        work: Callable[[], object],
        note: str = "",
        glyph: str = "",
        *,
        ticked: bool | None = None,
        usable: bool = True,
    ) -> QAction:
        # Made here, since PySide never frees a connected action that `addAction` has made.
        self.addAction(action := _dressed(QAction(_label(title, note), self), glyph, usable))
        action.setCheckable(ticked is not None)
        action.setChecked(bool(ticked))
        action.triggered.connect(lambda: work())
        return action

    def heading(self, title: str) -> None:
        self.addSeparator()
        self.addAction(_label(title, "")).setEnabled(False)

    def submenu(
        self, title: str, fill: Fill, note: str = "", glyph: str = "", *, usable: bool = True
    ) -> None:
        _dressed(self.addMenu(LiveMenu(self, fill, _label(title, note))), glyph, usable)

    def listing(self, title: str, *groups: Offers, glyph: str = "") -> None:
        """A submenu of plain entries, with a line between groups."""
        self.submenu(title, lambda menu: menu.offer(*groups), glyph=glyph, usable=any(groups))

    def offer(self, *groups: Offers) -> None:
        for number, offers in enumerate(groups):
            if number:
                self.addSeparator()
            for title, work in offers.items():
                self.entry(title, work)


def pop_up(parent: QWidget, fill: Fill, at: QPoint) -> None:
    menu = LiveMenu(parent, fill)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.popup(at)


def pop_up_under(button: QWidget, fill: Fill) -> None:
    """The window owns it, since the choice may replace the form that has the button."""
    pop_up(button.window(), fill, button.mapToGlobal(button.rect().bottomLeft()))


def menu_button(name: str, fill: Fill, glyph: str = "", text: str = "", plain: bool = False) -> QToolButton:
    button = tool_button(name, lambda: pop_up_under(button, fill), glyph, text, plain=plain)
    return button
