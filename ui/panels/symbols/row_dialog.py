"""Asks what a new row of the symbol table is for."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFormLayout, QLineEdit, QWidget

from ui.widgets.chooser import Chooser
from ui.widgets.forms import dialog_buttons, hint
from ui.widgets.number_field import NumberField

_ANY = "Any symbol"
_KINDS = {"multiplier": "A multiplier", "prize": "A prize", "jackpot": "A jackpot", "": "Any value"}


class RowDialog(QDialog):
    def __init__(self, parent: QWidget, names: Sequence[str], name: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Add a row")
        self._symbol = QComboBox(editable=True, accessibleName="Symbol")
        self._symbol.addItems([_ANY, *names])
        self._symbol.setCurrentText(name or _ANY)
        self._kind = Chooser("With")
        for kind, title in _KINDS.items():
            self._kind.addItem(title, kind)
        self._times = NumberField("Times", 0, 10**9, decimals=2, unit="×")
        self._times.set_value(2)
        self._or_more = QCheckBox("Or more", accessibleName="Or more")
        self._jackpot = QLineEdit("GRAND", maxLength=20, accessibleName="Jackpot")
        self._form = form = QFormLayout(self)
        form.addRow(hint("A row has its own art and clips. A prize is in multiples of the bet."))
        form.addRow("Symbol", self._symbol)
        form.addRow("With", self._kind)
        form.addRow("Times", self._times)
        form.addRow("", self._or_more)
        form.addRow("Jackpot", self._jackpot)
        form.addRow(dialog_buttons(self)[0])
        self._kind.currentIndexChanged.connect(self._show_fields)
        self._show_fields()

    def row(self) -> dict[str, Any]:
        self._times.clearFocus()  # Keeps what was typed.
        name, kind = self._symbol.currentText().strip(), self._kind.currentData()
        row: dict[str, Any] = {"symbol": "" if name == _ANY else name}
        if kind == "jackpot":
            row[kind] = self._jackpot.text().strip()
        elif kind:
            row |= {kind: self._times.value, "or_more": self._or_more.isChecked()}
        return row

    def _show_fields(self) -> None:
        kind = self._kind.currentData()
        for field in (self._times, self._or_more):
            self._form.setRowVisible(field, kind in ("multiplier", "prize"))
        self._form.setRowVisible(self._jackpot, kind == "jackpot")
