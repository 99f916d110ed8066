"""Choosing the events whose routines become a module."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QWidget,
)

from ui.widgets.forms import dialog_buttons, hint


class EventsDialog(QDialog):
    def __init__(self, parent: QWidget, events: Sequence[str]) -> None:
        super().__init__(parent, windowTitle="Make a module")
        self.title = QLineEdit(accessibleName="Module's title", maxLength=80, placeholderText="Pick bonus")
        self._list = QListWidget(accessibleName="Events")
        self._items = [QListWidgetItem(name, self._list) for name in events]
        for item in self._items:
            item.setCheckState(Qt.CheckState.Checked if len(events) == 1 else Qt.CheckState.Unchecked)
        buttons, self._ok = dialog_buttons(self)
        form = QFormLayout(self)
        form.addRow("Title", self.title)
        form.addRow("Events", self._list)
        form.addRow(
            hint(
                "Their routines move into the module, with whatever only they use. The game plays as before."
            )
        )
        form.addRow(buttons)
        self.title.textChanged.connect(self._allow)
        self._list.itemChanged.connect(self._allow)
        self._allow()

    def chosen(self) -> list[str]:
        return [item.text() for item in self._items if item.checkState() == Qt.CheckState.Checked]

    def _allow(self) -> None:
        self._ok.setEnabled(bool(self.title.text().strip() and self.chosen()))
