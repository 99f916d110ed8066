"""The log's rows for a table. Only those on screen are ever turned into text."""

from bisect import bisect_left, bisect_right
from html import escape
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from studio.base.time import Ticks, timecode
from studio.recordings.rows import TIME, LogRow
from ui.style import theme

Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()
_Role = Qt.ItemDataRole
COLUMNS = ("Time", "Kind", "Token", "What")
COLOURS = {
    "press": theme.TEXT,
    "answer": "#9fd68a",
    "phase": "#8fb0f0",
    "sound": "#6cc5b7",
    "skip": theme.ERROR,
    "drop": theme.ERROR,
    "switch": "#c9a2f0",
    "marker": theme.ACCENT,
}


class LogModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[LogRow] = []
        """With those that the playhead has yet to reach."""
        self.passed = 0
        """How many lie at or before the playhead."""
        self._count = 0

    def replace_from(self, time: Ticks, rows: list[LogRow]) -> None:
        """Follow it with `show_until`."""
        first = bisect_left(self.rows, time, key=TIME)
        self._resize(min(self._count, first + len(rows)))
        self.rows[first:] = rows
        self._changed(first, self._count)

    def show_until(self, reached: Ticks, playhead: Ticks) -> bool:
        """True if the playhead has come to another row."""
        self._resize(bisect_right(self.rows, reached, key=TIME))
        before, self.passed = self.passed, bisect_right(self.rows, playhead, key=TIME)
        if before != self.passed:
            self._changed(min(before, self.passed) - 1, max(before, self.passed))
        return before != self.passed

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else self._count

    def columnCount(self, parent: Index = _TOP) -> int:
        return len(COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        return COLUMNS[section] if role == _Role.DisplayRole and section < len(COLUMNS) else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        row, column = self.rows[index.row()], index.column()
        if role == _Role.DisplayRole:
            return (timecode(row.time), row.kind, "" if row.token is None else row.token, row.words)[column]
        if role == _Role.ForegroundRole:
            if index.row() >= self.passed or column == 0:
                return theme.brush(theme.DIM_TEXT)
            return theme.brush(COLOURS[row.kind] if column == 1 or row.kind == "marker" else theme.TEXT)
        if role == _Role.BackgroundRole and (row.kind == "marker" or index.row() == self.passed - 1):
            return theme.brush(theme.SELECTED if row.kind == "marker" else theme.CONTROL)
        if role == _Role.ToolTipRole and row.words:
            return f"<p>{escape(row.words)}</p>"
        return None

    def _resize(self, count: int) -> None:
        if count > self._count:
            self.beginInsertRows(_TOP, self._count, count - 1)
            self._count = count
            self.endInsertRows()
        elif count < self._count:
            self.beginRemoveRows(_TOP, count, self._count - 1)
            self._count = count
            self.endRemoveRows()

    def _changed(self, first: int, end: int) -> None:
        if (first := max(first, 0)) < (end := min(end, self._count)):
            self.dataChanged.emit(self.index(first, 0), self.index(end - 1, len(COLUMNS) - 1), [])
