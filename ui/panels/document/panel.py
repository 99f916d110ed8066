"""Document control, the phase sheet and the popup inventory."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QStackedWidget

from studio.blocks.tables import CONTROL_LABELS
from studio.project.branches import active_popups
from studio.project.edits import ValuePath
from ui.panels.animation.block_reader import BlockReader
from ui.panels.document.cells import DocumentCells
from ui.panels.document.table import CellTable
from ui.widgets.forms import side_by_side
from ui.widgets.panel import Panel
from ui.workbench import Workbench

PAGES = CONTROL, PHASES, POPUPS = ("Control", "Phase sheet", "Popups")


class DocumentPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.reader = BlockReader(bench, self)
        self._rows = DocumentCells(self.document)
        self.control = CellTable("Document control", {"Item": 120, "Value": 0, "Scope": 100})
        self.versions = CellTable("Client versions", {"Client version": 0, "Status": 100})
        self.versions.setFixedWidth(260)
        self.phases = CellTable(
            "Phase sheet", {"Phase": 116, "Duration": 0, "Assets": 0, "Comment": 0, "Treatment": 130}
        )
        self.popups = CellTable(
            "Popup inventory",
            {"Popup": 116, "Opens": 0, "Dismissed": 104, "Skip": 90, "Failure": 130, "Scope": 84},
        )
        self.pages = QListWidget(accessibleName="Document tables", objectName="pages")
        self.pages.addItems(PAGES)
        self.pages.setFixedWidth(92)
        self.pages.setGridSize(QSize(92, 26))
        stack = QStackedWidget()
        for page in (side_by_side(self.control, self.versions), self.phases, self.popups):
            stack.addWidget(page)
        self.pages.currentRowChanged.connect(stack.setCurrentIndex)
        self.pages.setCurrentRow(0)
        self.pages.currentRowChanged.connect(self.refresh_if_seen)
        self.column.addLayout(row := QHBoxLayout())
        row.addWidget(self.pages)
        row.addWidget(stack, 1)
        self.reader.read.connect(self._show_phases)
        self.phases.cellPressed.connect(self._select_phase)
        self.popups.cellPressed.connect(self._select_popup)
        bench.selection.changed.connect(self._follow_selection)

    def show_page(self, page: str) -> None:
        self.pages.setCurrentRow(PAGES.index(page))

    def show_value(self, path: ValuePath) -> None:
        popups = [*active_popups(self.document.project)]
        match path:
            case ("document", "popups", str(name), *_) if name in popups:
                page, table, cell = POPUPS, self.popups, (popups.index(name), 2)
            case ("document", "versions", int(row), *_):
                page, table, cell = CONTROL, self.versions, (row, 0)
            case ("document", str(key)) if key in CONTROL_LABELS:
                page, table, cell = CONTROL, self.control, ([*CONTROL_LABELS].index(key), 1)
            case _:
                return
        self.show_page(page)
        self.refresh()
        table.setCurrentCell(*cell)

    def refresh(self) -> None:
        page = PAGES[self.pages.currentRow()]
        if page == CONTROL:
            self.control.show_rows(self._rows.control())
            self.versions.show_rows(self._rows.versions())
        elif page == POPUPS:
            self.popups.show_rows(self._rows.popups())
        else:
            self.reader.request()
            self._show_phases()

    def _show_phases(self) -> None:
        self.phases.show_rows(self._rows.phases([*self.reader.blocks.values()]))

    def _select_phase(self, row: int) -> None:
        self.bench.selection.select(phase=self.phases.rows[row][0].text)

    def _select_popup(self, row: int) -> None:
        self.bench.selection.select(phase=[*active_popups(self.document.project).values()][row].phases[0])

    def _follow_selection(self) -> None:
        for row, cells in enumerate(self.phases.rows):
            if cells[0].text == self.bench.selection.phase and row != self.phases.currentRow():
                self.phases.setCurrentCell(row, 0)
