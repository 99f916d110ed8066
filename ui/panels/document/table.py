"""A table of text cells, each of which knows how to store what is typed or chosen in it."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QPersistentModelIndex, Qt, QTimer
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from studio.project.prose import MAX_TEXT, is_open
from ui.style import theme
from ui.widgets.chooser import Chooser

Index = QModelIndex | QPersistentModelIndex
_ROW_HEIGHT = 22


class Cell(NamedTuple):
    text: str
    store: Callable[[str], object] | None = None
    """None if the text is filled in from the project."""
    choices: Sequence[str] = ()
    prompt: str = ""
    """Shown in place of no text."""


class CellTable(QTableWidget):
    def __init__(self, name: str, columns: dict[str, int]) -> None:
        """A column of width 0 takes a share of the spare room."""
        super().__init__(0, len(columns), accessibleName=name, showGrid=False, wordWrap=False)
        self.rows: Sequence[Sequence[Cell]] = ()
        self.setHorizontalHeaderLabels([*columns])
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(_ROW_HEIGHT)
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setEditTriggers(self.editTriggers() | QAbstractItemView.EditTrigger.SelectedClicked)
        self.setItemDelegate(_Editors(self))
        for column, width in enumerate(columns.values()):
            self.setColumnWidth(column, width)
            if not width:
                self.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)

    def show_rows(self, rows: Sequence[Sequence[Cell]]) -> None:
        self.rows = rows
        self.setRowCount(len(rows))
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                if (item := self.item(row, column)) is None:
                    self.setItem(row, column, item := QTableWidgetItem())
                _dress(item, cell)


def _dress(item: QTableWidgetItem, cell: Cell) -> None:
    """Setting what an item has already is silent, so a cell that is being typed in is left alone."""
    flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
    item.setFlags(flags | Qt.ItemFlag.ItemIsEditable if cell.store else flags)
    item.setText(cell.text or cell.prompt)
    item.setToolTip(cell.text and f"<p>{escape(cell.text)}</p>")
    colour = theme.TEXT if cell.store and cell.text else theme.DIM_TEXT
    item.setForeground(theme.brush(theme.ACCENT if cell.text and is_open(cell.text) else colour))


class _Editors(QStyledItemDelegate):
    def __init__(self, table: CellTable) -> None:
        super().__init__(table)
        self._table = table

    def createEditor(self, parent: QWidget | None, option: QStyleOptionViewItem, index: Index) -> QWidget:
        if not (choices := self._cell(index).choices):
            return QLineEdit(parent, maxLength=MAX_TEXT + 1)
        box = Chooser(self._table.accessibleName())
        box.setParent(parent)
        box.addItems(choices)
        box.activated.connect(lambda: self._finish(box))
        QTimer.singleShot(0, box, box.showPopup)
        return box

    def setEditorData(self, editor: Any, index: Index) -> None:
        if isinstance(editor, QComboBox):
            editor.setCurrentIndex(editor.findText(self._cell(index).text))
        else:
            editor.setText(self._cell(index).text)

    def setModelData(self, editor: Any, model: QAbstractItemModel, index: Index) -> None:
        cell = self._cell(index)
        text = editor.currentText() if cell.choices else editor.text()
        if cell.store and text != cell.text and (text or not cell.choices):
            cell.store(text)

    def _finish(self, box: QComboBox) -> None:
        self.commitData.emit(box)
        self.closeEditor.emit(box, QStyledItemDelegate.EndEditHint.NoHint)

    def _cell(self, index: Index) -> Cell:
        return self._table.rows[index.row()][index.column()]
