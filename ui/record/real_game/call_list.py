"""The game's calls as a list, with two lines to each so that a narrow dock shows them."""

from collections import deque
from html import escape
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from studio.game_server.amounts import shown
from studio.game_server.calls import Call
from ui.style import theme

Index = QModelIndex | QPersistentModelIndex
MOST_CALLS = 10_000
_TOP = QModelIndex()
_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag


class CallModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.calls: deque[Call] = deque()

    def add(self, call: Call) -> None:
        if len(self.calls) == MOST_CALLS:
            self.beginRemoveRows(_TOP, 0, 0)
            self.calls.popleft()
            self.endRemoveRows()
        self.beginInsertRows(_TOP, len(self.calls), len(self.calls))
        self.calls.append(call)
        self.endInsertRows()

    def clear(self) -> None:
        self.beginResetModel()
        self.calls.clear()
        self.endResetModel()

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.calls)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        call = self.calls[index.row()]
        if role == _Role.AccessibleTextRole:
            return call.line()
        if role == _Role.ToolTipRole:
            lines = (call.words, f"Balance {shown(call.balance)}", call.request)
            return "".join(f"<p>{escape(line)}</p>" for line in lines if line)
        return None


class _TwoLines(QStyledItemDelegate):
    def __init__(self, view: "CallList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, 2 * self._view.fontMetrics().height() + 4)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        call, box = self._view.log.calls[index.row()], self._view.visualRect(index).adjusted(10, 2, -6, -2)
        outcome = "" if not call.failed else f"  {call.status or 'dropped'}"
        words = self._view.fontMetrics().elidedText(call.words, Qt.TextElideMode.ElideRight, box.width())
        for text, colour, corner in (
            (call.name + outcome, theme.ERROR if call.failed else theme.TEXT, _Align.AlignTop),
            (call.clock, theme.DIM_TEXT, _Align.AlignTop | _Align.AlignRight),
            (words, theme.DIM_TEXT, _Align.AlignBottom),
        ):
            painter.setPen(theme.brush(colour).color())
            painter.drawText(box, corner, text)


class CallList(QListView):
    def __init__(self) -> None:
        super().__init__(accessibleName="The game's calls", objectName="board", uniformItemSizes=True)
        self.log = CallModel()
        self.setModel(self.log)
        self.setItemDelegate(_TwoLines(self))
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._follows = True
        bar = self.verticalScrollBar()
        # It keeps to the latest call, unless the user has scrolled away from it.
        bar.valueChanged.connect(lambda value: setattr(self, "_follows", value == bar.maximum()))
        bar.rangeChanged.connect(lambda _, end: bar.setValue(end) if self._follows else None)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()
