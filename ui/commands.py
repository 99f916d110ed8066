"""A command, and the actions and menus that are built from a table of them."""

import inspect
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby
from operator import attrgetter
from typing import TypeAlias

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from ui.style.theme import icon
from ui.tasks import Tasks

_ON_MACOS = {"Ctrl+H": "Ctrl+Shift+H"}
"""Keys that the system keeps for itself, and what takes their place."""


@dataclass(frozen=True)
class Command:
    name: str
    title: str
    run: Callable[[], object]
    """It may be a coroutine function."""
    keys: str = ""
    """Shortcuts, separated by `; `."""
    icon: str = ""
    checked_icon: str = ""
    about: str = ""
    checked: Callable[[], bool] | None = None
    enabled: Callable[[], bool] | None = None
    visible: Callable[[], bool] | None = None
    retitled: Callable[[], str] | None = None
    submenu: str = ""
    """The title of a menu that it shares with its neighbours."""
    stays: bool = False
    """It works even while its menu is suspended."""
    barred: Callable[[], str] | None = None
    """Why it cannot be used now, if it cannot. That disables it, and is its tip."""


Groups: TypeAlias = Sequence[Sequence[Command]]
Menus: TypeAlias = Mapping[str, Groups]
"""Each menu's title, and its commands in groups."""


def _tip(command: Command, action: QAction) -> str:
    keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    return (command.about or action.iconText()) + (f"  ({keys})" if keys else "")


class Actions(dict[str, QAction]):
    """A `QAction` for each command, by its name."""

    def __init__(self, window: QMainWindow, table: Menus, tasks: Tasks) -> None:
        super().__init__()
        self.menus: dict[str, QMenu] = {}
        self.commands = [command for groups in table.values() for group in groups for command in group]
        self._tasks, self._table = tasks, table
        self._suspended: set[str] = set()
        for title, groups in table.items():
            menu = self.menus[title.replace("&", "")] = window.menuBar().addMenu(title)
            for group in groups:
                menu.addSeparator()
                for submenu, commands in groupby(group, attrgetter("submenu")):
                    holder = menu.addMenu(submenu) if submenu else menu
                    holder.addActions([self._action(command, window) for command in commands])
        self.refresh()

    def of_menu(self, menu: str) -> list[Command]:
        groups = next(groups for title, groups in self._table.items() if title.replace("&", "") == menu)
        return [command for group in groups for command in group]

    def suspend(self, menus: Sequence[str]) -> None:
        """Disable the commands of these menus, and of no others."""
        names = {command.name for menu in menus for command in self.of_menu(menu) if not command.stays}
        resumed, self._suspended = self._suspended, names
        for name in resumed | self._suspended:
            self[name].setEnabled(name not in self._suspended)
        self.refresh()

    def refresh(self) -> None:
        for command in self.commands:
            if command.checked:
                self[command.name].setChecked(command.checked())
            if command.enabled and command.name not in self._suspended:
                self[command.name].setEnabled(command.enabled())
            if command.barred and command.name not in self._suspended:
                action, reason = self[command.name], command.barred()
                action.setEnabled(not reason)
                action.setToolTip(f"<p>{escape(reason)}</p>" if reason else _tip(command, action))
            if command.visible:
                self[command.name].setVisible(command.visible())
            if command.retitled:
                self[command.name].setText(command.retitled())

    def _action(self, command: Command, window: QMainWindow) -> QAction:
        action = self[command.name] = QAction(command.title, window, checkable=command.checked is not None)
        wanted = _ON_MACOS.get(command.keys, command.keys) if sys.platform == "darwin" else command.keys
        action.setShortcuts(QKeySequence.listFromString(wanted) if wanted else [])
        # Qt would move any title that starts like Settings or About into macOS's application menu.
        action.setMenuRole(QAction.MenuRole.QuitRole if command.name == "quit" else QAction.MenuRole.NoRole)
        if command.icon:
            action.setIcon(icon(command.icon, command.checked_icon))
        action.setToolTip(_tip(command, action))
        action.triggered.connect(lambda: self._run(command))
        return action

    def _run(self, command: Command) -> None:
        if inspect.iscoroutine(work := command.run()):
            self._tasks.start(work)
        self.refresh()
