"""Help > Keyboard Shortcuts."""

from collections.abc import Iterator
from pkgutil import resolve_name

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QHeaderView,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from ui.commands import Actions
from ui.dialogs import answer
from ui.style.theme import ACCENT, brush
from ui.widgets import number_field
from ui.window import keyboard
from ui.window.docks import DOCKS

_STAGE_KEYS = {
    "Nudge the layer by 1 px; with Shift, by 10": "Alt+Left; Alt+Right; Alt+Up; Alt+Down",
    "Select nothing": "Esc",
}


def _sections(commands: Actions) -> Iterator[tuple[str, dict[str, list[QKeySequence]]]]:
    for menu in commands.menus:
        actions = [commands[command.name] for command in commands.of_menu(menu)]
        yield menu, {each.iconText(): each.shortcuts() for each in actions if each.isVisible()}
    places = {"Anywhere": keyboard.KEYS, "In a number": number_field.KEYS, "On the stage": _STAGE_KEYS}
    places |= {f"In {dock.title}": resolve_name(dock.make.name).keys for dock in DOCKS}
    for place, rows in places.items():
        yield place, {title: QKeySequence.listFromString(keys) for title, keys in rows.items()}


class ShortcutSheet(QDialog):
    def __init__(self, window: QWidget, commands: Actions) -> None:
        super().__init__(window)
        self.setWindowTitle("Keyboard shortcuts")
        self.resize(620, 600)
        search = QLineEdit(accessibleName="Find a shortcut", placeholderText="Find a command or a key")
        search.textChanged.connect(self._filter)
        self.tree = QTreeWidget(accessibleName="Shortcuts", columnCount=2, headerHidden=True)
        self.tree.setRootIsDecorated(False)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        bold = self.font()
        bold.setBold(True)
        for place, rows in _sections(commands):
            section = QTreeWidgetItem(self.tree, [place])
            section.setFont(0, bold)
            for title, keys in rows.items():
                if said := ",  ".join(each.toString(QKeySequence.SequenceFormat.NativeText) for each in keys):
                    QTreeWidgetItem(section, [f"{title}    ", said]).setForeground(1, brush(ACCENT))
        self.tree.expandAll()
        self._filter("")
        column = QVBoxLayout(self)
        column.addWidget(search)
        column.addWidget(self.tree)

    def _filter(self, text: str) -> None:
        for section in _children(self.tree.invisibleRootItem()):
            rows = _children(section)
            for row in rows:
                row.setHidden(
                    text.casefold() not in f"{section.text(0)} {row.text(0)} {row.text(1)}".casefold()
                )
            section.setHidden(all(row.isHidden() for row in rows))


def _children(item: QTreeWidgetItem) -> list[QTreeWidgetItem]:
    return [child for index in range(item.childCount()) if (child := item.child(index))]


async def show_shortcuts(window: QWidget, commands: Actions) -> None:
    await answer(ShortcutSheet(window, commands))
