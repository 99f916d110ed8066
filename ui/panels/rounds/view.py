"""The table on screen."""

import numpy as np
from PySide6.QtCore import QEvent, QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from studio.play.browsing.table import Numbers, Query, RoundTable
from ui.panels.rounds.model import COLUMNS, RoundsModel

_WIDTHS = {"id": 58, "payout": 70, "multiple": 48, "length": 58}
_WIDEST_ID = 104
KEYS = {"Play the round": "Return"}
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class RoundsView(QTableView):
    chosen = Signal()
    """By a click, or by Enter."""

    def __init__(self, rounds: RoundsModel) -> None:
        super().__init__(
            showGrid=False, wordWrap=False, tabKeyNavigation=False, accessibleName="Listed rounds"
        )
        self.rounds = rounds
        self.current: int | None = None
        """The selected round, by its place in the file. It outlasts sorting and filtering."""
        self.setModel(rounds)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(22)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        for place, column in enumerate(COLUMNS):
            if column in _WIDTHS:
                header.resizeSection(place, _WIDTHS[column])
            else:
                header.setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)
        self.clicked.connect(self.chosen)
        self.selectionModel().currentRowChanged.connect(self._note_current)

    def sorted_query(self, query: Query) -> Query:
        header = self.horizontalHeader()
        column = dict(enumerate(COLUMNS)).get(header.sortIndicatorSection())
        return query._replace(
            sort_by=column, descending=header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        )

    def arrange(self, table: RoundTable, query: Query) -> None:
        if table is not self.rounds.table:
            self.current = None
        if len(table) and not len(self.rounds.shown):
            needed = self.fontMetrics().horizontalAdvance(table.ids[0]) + 12
            self.setColumnWidth(0, min(max(needed, _WIDTHS["id"]), _WIDEST_ID))
        scrolled = self.verticalScrollBar().value()
        self.rounds.show(table, table.select(self.sorted_query(query)))
        if self.current is not None and not self.currentIndex().isValid():
            for row in np.flatnonzero(self.rounds.shown == self.current):
                self.selectRow(int(row))
                self.verticalScrollBar().setValue(scrolled)

    def on_screen(self) -> Numbers:
        first = max(self.rowAt(0), 0)
        count = self.viewport().height() // self.verticalHeader().defaultSectionSize() + 1
        return self.rounds.shown[first : first + count]

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _ENTER:
            self.chosen.emit()
            return True
        return super().event(event)

    def _note_current(self, index: QModelIndex) -> None:
        if index.isValid():
            self.current = int(self.rounds.shown[index.row()])
