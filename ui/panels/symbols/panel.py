"""The table, under a bar that acts on its current cell."""

from collections.abc import Mapping
from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QHeaderView, QLabel, QTableView

from studio.project.changes import symbol_edits
from studio.project.changes.symbol_edits import Line
from studio.project.symbols import STATES, State
from ui.dialogs import answer
from ui.panels.assets.importing import choose_and_import
from ui.panels.symbols.row_dialog import RowDialog
from ui.panels.symbols.table import COLUMNS, NO_CLIP, THUMBNAIL, SymbolsModel, title_of
from ui.panels.symbols.win_marks import WinMarksDialog
from ui.widgets.chooser import Chooser
from ui.widgets.forms import hint
from ui.widgets.panel import Panel
from ui.widgets.pieces import button, row
from ui.workbench import Workbench

USUAL = "As usual"
_COLUMN_WIDTH, _ART_WIDTH = 116, 70


class SymbolsPanel(Panel):
    keys: ClassVar[Mapping[str, str]] = {"Open the cell's clip": "Return"}

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.model = SymbolsModel(self.document, self)
        self.table = self._make_table()
        self._place = "", COLUMNS.index("win")
        """The current cell's row, by its title, and its column."""
        self._cell = QLabel(textFormat=Qt.TextFormat.PlainText, minimumWidth=110)
        self._chooser = Chooser("Clip or art of the cell")
        self._chooser.setMinimumWidth(170)
        self._chooser.setMaxVisibleItems(20)
        self._chooser.activated.connect(self._choose)
        tasks = bench.tasks
        self._open = button(tasks, "Edit clip", self._edit, tip="Open it in the editor, with this symbol")
        self._own = button(tasks, "Make its own", self._make_own, tip="Copy the clip for this cell alone")
        self._picture = button(
            tasks, "Use my picture…", self._use_picture, tip="A file of your own, as this symbol's art"
        )
        add = button(
            tasks, "Add a row…", self._add_row, tip="For a multiplier, a prize, a jackpot or a new symbol"
        )
        self._remove = button(tasks, "Remove row", self._remove_row, tip="Go back to the usual art and clips")
        lines = button(tasks, "Win lines…", lambda: answer(WinMarksDialog(self)))
        self._bar = row(
            self._cell, self._chooser, self._open, self._own, self._picture, None, add, self._remove, lines
        )
        self._bar.setContentsMargins(8, 4, 8, 4)
        self._absent = hint("Only a slot has symbols.")
        self._absent.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.column.addWidget(self._bar)
        self.column.addWidget(self.table, 1)
        self.column.addWidget(self._absent, 1)

    def _make_table(self) -> QTableView:
        table = QTableView(accessibleName="Symbols and states", tabKeyNavigation=False, wordWrap=False)
        table.setModel(self.model)
        for corner in table.findChildren(QAbstractButton):
            corner.setAccessibleName("Corner of the table")
        table.setCornerButtonEnabled(False)
        table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        table.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        table.horizontalHeader().setDefaultSectionSize(_COLUMN_WIDTH)
        table.horizontalHeader().setDefaultAlignment(
            Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        )
        rows = table.verticalHeader()
        rows.setIconSize(THUMBNAIL)
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setDefaultSectionSize(THUMBNAIL.height() + 4)
        table.selectionModel().currentChanged.connect(self._follow_cell)
        table.activated.connect(self._edit)
        return table

    def refresh(self) -> None:
        self.model.refresh()
        titles = [*map(title_of, self.model.lines)]
        for widget in (self._bar, self.table, self._absent):
            widget.setVisible(bool(titles) != (widget is self._absent))
        if titles:
            title, column = self._place
            line = titles.index(title) if title in titles else min(1, len(titles) - 1)
            self.table.setCurrentIndex(self.model.index(line, column))
            if title not in titles:
                self.table.scrollToTop()
            self.table.setColumnWidth(COLUMNS.index(None), _ART_WIDTH)
            self._show_cell()

    @property
    def _current(self) -> tuple[Line, State | None]:
        index = self.table.currentIndex()
        return self.model.lines[index.row()], COLUMNS[index.column()]

    def _follow_cell(self) -> None:
        if (index := self.table.currentIndex()).isValid():
            self._place = title_of(self._current[0]), index.column()
            self._show_cell()

    def _show_cell(self) -> None:
        (line, state), project = self._current, self.document.project
        self._cell.setText(f"{title_of(line)}: {STATES[state].title if state else 'Art'}")
        choices, clip = [USUAL] if line else [], None
        if state:
            clip, is_own = symbol_edits.choice_of(symbol_edits.look_of(project, line), line, state)
            # Those that are made for symbols come first.
            clips = sorted(
                project.clips, key=lambda name: ("symbol" not in project.clips[name].parameters, name)
            )
            choices += [*([] if state == "idle" else [NO_CLIP]), *clips]
            chosen = (clip or NO_CLIP) if is_own else USUAL
        else:
            chosen = line.frame or USUAL if line else ""
            choices += dict.fromkeys([*self.document.media.sheet("symbols").frames, chosen] if line else ())
            choices = [*dict.fromkeys(choices)]
        self._chooser.offer(choices, chosen)
        self._chooser.setEnabled(bool(choices))
        self._open.setEnabled(bool(clip))
        self._own.setEnabled(bool(state))
        self._picture.setEnabled(bool(line))
        self._remove.setEnabled(line in project.symbols.rows)

    def _choose(self) -> None:
        (line, state), project, chosen = self._current, self.document.project, self._chooser.currentText()
        if line and not state:
            changes = symbol_edits.choose_frame(project, line, "" if chosen == USUAL else chosen)
        elif line and state and chosen == USUAL:
            changes = symbol_edits.follow_default(project, line, state)
        elif state:
            changes = symbol_edits.choose_clip(project, line, state, None if chosen == NO_CLIP else chosen)
        else:
            return
        self.document.edit(self._cell.text(), changes)

    def _edit(self) -> None:
        self._open_clip(*self._current)

    def _open_clip(self, line: Line, state: State | None) -> None:
        project = self.document.project
        if state and (clip := symbol_edits.look_of(project, line).clips[state]):
            self.bench.clip_editing.open(clip, symbol_edits.sample_arguments(project, line, clip))

    def _make_own(self) -> None:
        line, state = self._current
        if state:
            name, changes = symbol_edits.make_own(self.document.project, line, state)
            if self.document.edit(f"Make {name}", changes):
                self.bench.clip_editing.open(name)

    async def _use_picture(self) -> None:
        line, before = self._current[0], self.document.project
        await choose_and_import(self.window(), self.bench, symbol=title_of(line))
        if self.document.project is not before:
            self._open_clip(line, "idle")

    async def _add_row(self) -> None:
        line, names = (
            self._current[0],
            dict.fromkeys(each.symbol for each in self.model.lines if each and each.symbol),
        )
        dialog = RowDialog(self, [*names], line.symbol if line else "")
        if await answer(dialog) and self.document.edit(
            "Add a row", symbol_edits.add_row(self.document.project, dialog.row())
        ):
            added = self.document.project.symbols.rows[-1]
            self._place = added.title, COLUMNS.index(None) if added.has_value else self._place[1]
            self.refresh()

    def _remove_row(self) -> None:
        if line := self._current[0]:
            self.document.edit(f"Remove {line.title}", symbol_edits.remove_row(self.document.project, line))
