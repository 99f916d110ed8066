"""The timing table with its bar, following the selection."""

import asyncio
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QItemSelectionModel, QPoint, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QDockWidget, QFrame, QMainWindow, QScrollArea

from studio.base.errors import InputError
from studio.base.plurals import counted
from studio.play.timing_rows import Moments, TimingRow, measure, sheet_text, timing_rows
from studio.project.changes.cue_edits import change_row, duplicate_rows, find_row, move_row, rename_row
from studio.project.changes.effects import remove_rows
from studio.project.changes.timing_sheet import pasted_table
from studio.project.cue_terms import MAX_MS
from studio.project.layout import MAX_DEPTH
from studio.project.timing import CueRow
from ui.panels.timing.add_menu import AddMenu
from ui.panels.timing.cue_fields import CueFields, shape_of
from ui.panels.timing.menus import RowChoices
from ui.panels.timing.table import HEADINGS, ROW_HEIGHT, Column, Item, TimingTable, choices_of
from ui.stage.show_effect import play_row
from ui.widgets.bars import add_action, new_bar, panel_action
from ui.widgets.forms import hint
from ui.widgets.menus import Fill, LiveMenu, menu_button, pop_up
from ui.widgets.number_field import NumberField
from ui.widgets.panel import Panel
from ui.widgets.pieces import replace_content
from ui.workbench import Workbench

KEYS = {
    "Move row up": "Alt+Up",
    "Move row down": "Alt+Down",
    "Rename row": "F2",
    "Duplicate rows": "Ctrl+D",
    "Remove rows": "Del; Backspace",
    "Copy selected rows": "Ctrl+C",
    "Paste rows from a spreadsheet": "Ctrl+V",
}
_SETTLE_S = 0.15
_USEFUL_ROWS = 7
_ADVICE = "  Select a phase and press Add. In a selected row, click a cell to change it."


class TimingPanel(Panel):
    keys = KEYS

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.table = TimingTable(self._fields)
        self._adding = AddMenu(bench).fill
        self._bar = new_bar("Timing actions")
        self._bar.setStyleSheet(
            "QToolBar { padding: 0 4px; } QScrollArea, QScrollArea > * > QWidget { background: transparent; }"
        )
        self._bar.addWidget(menu_button("Add a row", self._adding, "mdi6.plus", "Add", plain=True))
        self._row_actions = [
            self._action("Play from this row", self._play, "mdi6.play-outline"),
            self._action("Move row up", lambda: self._move(-1), "mdi6.arrow-up"),
            self._action("Move row down", lambda: self._move(1), "mdi6.arrow-down"),
            self._action("Rename row", lambda: self.table.editItem(self.table.currentItem())),
            self._action("Duplicate rows", lambda: self._duplicate(self._chosen_cues())),
            self._action("Remove rows", self._remove, "mdi6.trash-can-outline"),
        ]
        self._action("Copy selected rows", lambda: self._copy(self.table.chosen_rows()))
        self._action("Copy the table for a spreadsheet", lambda: self._copy([]), "mdi6.content-copy")
        self._action("Paste rows from a spreadsheet", self._paste, "mdi6.content-paste")
        self._bar.addSeparator()
        self._strip = QScrollArea(widgetResizable=True, frameShape=QFrame.Shape.NoFrame)
        self._strip.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._strip.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._strip.horizontalScrollBar().rangeChanged.connect(self._fit_strip)
        self._fit_strip(0, 0)
        self._bar.addWidget(self._strip)
        self.column.addWidget(self._bar)
        self.column.addWidget(self.table)

        self._details_shape: object = ()
        self._copied: tuple[str, list[str]] = "", []
        """The text last copied from chosen rows, and the cue rows among them."""
        self._moments: Moments = {}
        self._measured_for: object = None
        self._measuring: asyncio.Task[None] | None = None
        self.table.itemSelectionChanged.connect(self._choose)
        self.table.choice_wanted.connect(self._open_choices)
        self.table.clip_wanted.connect(lambda name: bench.clip_editing.open(name, alone=False))
        self.table.renamed.connect(self._rename, Qt.ConnectionType.QueuedConnection)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._open_context_menu)
        bench.selection.changed.connect(self.refresh_if_seen)

    def refresh(self) -> None:
        self.table.setColumnHidden(Column.FAST, self.document.project.settings.bars_fast_play)
        is_first = not self.table.topLevelItemCount()
        self.table.show_rows(timing_rows(self.document.project, self._moments))
        if is_first:
            self._show_playing_phase()
            QTimer.singleShot(0, self, self._make_room)
        self._follow_selection()
        self._show_details()
        if self._measured_for != self._pace() and not (self._measuring and not self._measuring.done()):
            self._measuring = self.bench.tasks.start(self._measure())

    def _make_room(self) -> None:
        """Once, on first coming into view: the dock is sized for the timeline's few tracks."""
        window, dock = self.window(), self.parentWidget()
        lacking = _USEFUL_ROWS * ROW_HEIGHT - self.table.viewport().height()
        if lacking > 0 and isinstance(window, QMainWindow) and isinstance(dock, QDockWidget):
            window.resizeDocks([dock], [dock.height() + lacking], Qt.Orientation.Vertical)

    def _show_playing_phase(self) -> None:
        transport = self.bench.transport
        if item := self.table.item_for(transport.timeline.phase_at(transport.time).name):
            self.table.scrollToItem(item, self.table.ScrollHint.PositionAtTop)

    def _pace(self) -> object:
        """All that decides when phases and their marks come."""
        project = self.document.project
        return project.timing.phases, project.settings, project.scenarios

    async def _measure(self) -> None:
        await asyncio.sleep(_SETTLE_S)
        while self.document.dragging:
            await asyncio.sleep(_SETTLE_S)
        self._measured_for = self._pace()
        self._moments = await asyncio.to_thread(measure, self.document.project)
        self._measuring = None
        self.refresh_if_seen()

    def _action(self, title: str, work: Callable[[], object], glyph: str = "") -> QAction:
        action = panel_action(self.table, title, work, glyph, KEYS.get(title, ""))
        return add_action(self._bar, action) if glyph else action

    def _fit_strip(self, _least: int, most: int) -> None:
        self._strip.setFixedHeight(self.fontMetrics().height() + (20 if most else 10))

    def _fields(self, row: TimingRow) -> dict[Column, NumberField]:
        name = row.key if row.cue else f"{row.phase} {row.title}"
        if row.kind == "phase":
            return {}
        time = NumberField(name, -MAX_MS if row.cue else 0, MAX_MS, step=5, decimals=1, unit="ms")
        if not row.cue:
            return {Column.TIME: self.wire(time, ("timing", "phases", row.phase, "durations", row.key))}
        document = self.document
        self.wire(time, lambda ms: document.edit(name, change_row(document.project, name, offset_ms=ms)))
        if row.depth is None:
            return {Column.TIME: time}
        depth = NumberField(f"{name} row depth", -MAX_DEPTH, MAX_DEPTH, step=0.1)
        return {Column.TIME: time, Column.DEPTH: self.wire(depth, lambda value: self._restack(name, value))}

    def _restack(self, row_id: str, depth: int) -> None:
        if row := find_row(self.document.project, row_id):
            self.document.edit(f"{row.target} depth", {("layout", "layers", row.target, "depth"): depth})

    def _choose(self) -> None:
        if item := self.table.current:
            self.bench.selection.select(cue=item.row.key if item.row.cue else None, phase=item.row.phase)
        elif not self.table.selectedItems():
            self.bench.selection.select()

    def _follow_selection(self) -> None:
        selection, shown = self.bench.selection, self.table.current
        if shown and (shown.row.phase, shown.row.cue and shown.row.key) == (selection.phase, selection.cue):
            return
        with QSignalBlocker(self.table):
            self.table.clearSelection()
            if item := self.table.item_for(selection.phase, selection.cue):
                self.table.setCurrentItem(
                    item,
                    Column.NAME,
                    QItemSelectionModel.SelectionFlag.ClearAndSelect | QItemSelectionModel.SelectionFlag.Rows,
                )
                hints = self.table.ScrollHint
                self.table.scrollToItem(item, hints.EnsureVisible if item.row.cue else hints.PositionAtTop)

    def _show_details(self) -> None:
        project = self.document.project
        row = find_row(project, self.bench.selection.cue)
        for action in self._row_actions:
            action.setEnabled(row is not None)
        if (shape := row and shape_of(project, row)) != self._details_shape:
            self._details_shape = shape
            replace_content(
                self._strip, CueFields(self.bench, row) if row else hint(_ADVICE), keep_place=False
            )
        if isinstance(details := self._strip.widget(), CueFields):
            details.refresh()

    def _choices(self, row: CueRow, column: int) -> Fill:
        return partial(RowChoices(self.document, row).fill, Column(column))

    def _open_choices(self, item: Item, column: int) -> None:
        assert item.row.cue
        cell = self.table.visualRect(self.table.indexFromItem(item, column))
        pop_up(
            self, self._choices(item.row.cue, column), self.table.viewport().mapToGlobal(cell.bottomLeft())
        )

    def _open_context_menu(self, place: QPoint) -> None:
        def fill(menu: LiveMenu) -> None:
            menu.submenu("Add", self._adding)
            if (item := self.table.current) and item.row.cue:
                for column in choices_of(item.row):
                    menu.submenu(HEADINGS[column][0], self._choices(item.row.cue, column))
            menu.addSeparator()
            menu.addActions(self.table.actions())

        pop_up(self, fill, self.table.viewport().mapToGlobal(place))

    def _play(self) -> None:
        if not play_row(self.bench, row := self.bench.selection.cue or ""):
            self.bench.notice.emit(f"{row} starts nothing in this round.")

    def _move(self, step: int) -> None:
        if row := self.bench.selection.cue:
            self.document.edit(f"Move {row}", move_row(self.document.project, row, step))

    def _rename(self, row: str, name: str) -> None:
        if self.document.edit(f"Rename {row}", rename_row(self.document.project, row, name)):
            self.bench.selection.select(cue=name)

    def _chosen_cues(self) -> list[str]:
        return [
            item.row.key for item in self.table.selectedItems() if isinstance(item, Item) and item.row.cue
        ]

    def _duplicate(self, ids: list[str]) -> None:
        changes, names = duplicate_rows(self.document.project, ids)
        if names and self.document.edit(f"Duplicate {ids[0] if len(ids) == 1 else 'rows'}", changes):
            self.bench.selection.select(cue=names[0])
            self.bench.notice.emit(f"Added {names[0] if len(names) == 1 else counted(len(names), 'row')}.")

    def _remove(self) -> None:
        ids = self._chosen_cues()
        title = ids[0] if len(ids) == 1 else f"{len(ids)} rows"
        if self.document.edit(f"Remove {title}", remove_rows(self.document.project, ids)):
            self.bench.notice.emit(f"Removed {title}. Undo brings it back.")

    def _copy(self, chosen: list[TimingRow]) -> None:
        """With none chosen, the whole table."""
        wanted = {row[:3] for row in chosen}
        fresh = self._measured_for == self._pace() and self._measuring is None
        rows = timing_rows(self.document.project, self._moments if fresh else None)
        rows = [row for row in rows if row.kind != "phase" and (row[:3] in wanted or not wanted)]
        QApplication.clipboard().setText(sheet_text(rows))
        self._copied = QApplication.clipboard().text(), [row.key for row in chosen if row.cue]
        self.bench.notice.emit(f"Rows copied, with a header: {len(rows)}.")

    def _paste(self) -> None:
        text, (copied, cues) = QApplication.clipboard().text(), self._copied
        try:
            changes, added, changed = pasted_table(self.document.project, text)
        except InputError as error:
            self.document.refused.emit(f"Nothing was pasted: {error}")
            return
        if added or changed:
            if self.document.edit("Paste timing rows", changes):
                self.bench.notice.emit(f"Pasted: {counted(added, 'row')} added, {changed} changed.")
        elif text == copied and cues:
            self._duplicate(cues)
        else:
            self.bench.notice.emit("Nothing changed: the table has those rows already, with the same values.")
