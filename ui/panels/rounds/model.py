"""The table's rows as Qt asks for them: only those on screen are ever put into words."""

import math
from collections.abc import Callable
from functools import cache
from html import escape
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QPainter, QPixmap

from studio.base.money import Currency
from studio.play.browsing.table import Column, Numbers, RoundTable
from studio.rounds.summary import TRAIT_NAMES, Trait
from ui.style.theme import DIM_TEXT, brush, icon

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
COLUMNS: dict[Column, str] = {
    "id": "Id",
    "payout": "Payout",
    "multiple": "× bet",
    "features": "Features",
    "length": "Length",
}
TRAIT_ICONS = {
    Trait.FREE_SPINS: "mdi6.star",
    Trait.RETRIGGER: "mdi6.autorenew",
    Trait.HOLD_AND_WIN: "mdi6.lock",
    Trait.EXPANDING_WILD: "mdi6.arrow-expand-vertical",
    Trait.CASCADE: "mdi6.chevron-double-down",
    Trait.MAX_WIN: "mdi6.crown",
    Trait.THREE_HANDS: "mdi6.numeric-3-box-outline",
    Trait.FOUR_HANDS: "mdi6.numeric-4-box-outline",
    Trait.TIE: "mdi6.equal",
    Trait.UNKNOWN_EVENT: "mdi6.alert-outline",
}
_ICON_PX, _ICON_SHARPNESS = 16, 2
_TOP = QModelIndex()


class RoundsModel(QAbstractTableModel):
    def __init__(self, currency: Callable[[], Currency]) -> None:
        super().__init__()
        self.table = RoundTable()
        self.shown: Numbers = np.empty(0, np.intp)
        self._currency = currency

    def show(self, table: RoundTable, shown: Numbers) -> None:
        count = len(self.shown)
        if table is not self.table or not np.array_equal(shown[:count], self.shown):
            self.beginResetModel()
            self.table, self.shown = table, shown
            self.endResetModel()
        elif len(shown) > count:
            self.beginInsertRows(_TOP, count, len(shown) - 1)
            self.shown = shown
            self.endInsertRows()

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        column = list(COLUMNS)[section]
        return {Role.DisplayRole.value: COLUMNS[column], Role.TextAlignmentRole: _alignment(column)}.get(role)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        number, column = int(self.shown[index.row()]), list(COLUMNS)[index.column()]
        match role:
            case Role.DisplayRole if column != "features":
                return self._text(number, column)
            case Role.AccessibleTextRole:
                return self._text(number, column)
            case Role.DecorationRole if column == "features":
                return _badges(int(self.table.rows[number]["traits"]))
            case Role.ToolTipRole:
                place = f"Round {self.table.ids[number]}, line {self.table.rows[number]['line']}"
                return f"<qt>{escape(place)}<br>{self._text(number, 'features') or 'No feature'}</qt>"
            case Role.TextAlignmentRole:
                return _alignment(column)
            case Role.ForegroundRole if column == "length" and not self.table.measured[number]:
                return brush(DIM_TEXT)
        return None

    def _text(self, number: int, column: Column) -> str:
        table, one = self.table, slice(number, number + 1)
        match column:
            case "id":
                return table.ids[number]
            case "payout":
                return self._currency().show(int(table.payouts(one)[0]))
            case "multiple":
                return f"{table.multiples(one)[0]:,.2f}".rstrip("0").rstrip(".")
            case "features":
                return ", ".join(TRAIT_NAMES[each] for each in Trait(int(table.rows[number]["traits"])))
        if math.isnan(length_ms := table.lengths_ms[number]):
            return "broken" if table.measured[number] else "…"
        minutes, tenths = divmod(round(length_ms / 100), 600)
        return f"{minutes}:{tenths / 10:04.1f}"


def _alignment(column: Column) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignLeft if column in ("id", "features") else Qt.AlignmentFlag.AlignRight
    return side | Qt.AlignmentFlag.AlignVCenter


@cache
def _badges(traits: int) -> QPixmap | None:
    """The features' icons in a row, since their names would not fit."""
    if not traits:
        return None
    side = _ICON_PX * _ICON_SHARPNESS
    strip = QPixmap(side * len(Trait(traits)), side)
    strip.fill(Qt.GlobalColor.transparent)
    with QPainter(strip) as painter:
        for place, trait in enumerate(Trait(traits)):
            icon(TRAIT_ICONS[trait]).paint(painter, QRect(place * side, 0, side, side))
    strip.setDevicePixelRatio(_ICON_SHARPNESS)
    return strip
