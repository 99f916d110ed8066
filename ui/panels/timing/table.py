"""Shows the timing table's rows, and reports what the user does to them."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from html import escape
from itertools import groupby

from PySide6.QtCore import (
    QAbstractItemModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSignalBlocker,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QColor, QMouseEvent, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTreeWidget, QTreeWidgetItem, QWidget

from studio.play.timing_rows import TimingRow
from studio.project.cue_words import ALWAYS, condition_text, spaced
from ui.style.theme import ACCENT, DIM_TEXT, GROUND, TEXT, brush, icon
from ui.widgets.number_field import NumberField


class Column(IntEnum):
    NAME, ACTION, TARGET, ANCHOR, TIME, NORMAL, FAST, WHEN, SKIP, DEPTH, ABOUT = range(11)


HEADINGS = {
    Column.NAME: ("Row", 164, "F2 renames a cue row. Double-click a clip's row to edit the clip"),
    Column.ACTION: ("Action", 100, "What the row does"),
    Column.TARGET: ("Target", 112, "The layer or sound that it acts on"),
    Column.ANCHOR: (
        "Anchor",
        116,
        "The moment of the phase, the other row, or its clip's mark, that it hangs on",
    ),
    Column.TIME: (
        "Time",
        80,
        "A duration's length, or how long after its anchor a row acts. Drag it or type.",
    ),
    Column.NORMAL: ("Normal", 62, "In ms: a length, or when a row first acts, from the start of its phase"),
    Column.FAST: ("Fast Play", 68, "The same, with Fast Play on"),
    Column.WHEN: ("When", 84, "The win tiers, the returns and the orientation for which it acts"),
    Column.SKIP: ("On skip", 70, "Whether a skip ends what it started"),
    Column.DEPTH: ("Depth", 48, "The layer's depth: higher is in front"),
    Column.ABOUT: ("Details", 80, ""),
}
CHOICES = (Column.ACTION, Column.TARGET, Column.ANCHOR, Column.WHEN, Column.SKIP)
ICONS = {
    "emitter": "mdi6.creation",
    "sound": "mdi6.volume-high",
    "clip": "mdi6.movie-open-outline",
}
ROW_HEIGHT = 20
_NUMBERS = (Column.TIME, Column.NORMAL, Column.FAST, Column.DEPTH)
_CUE_COLUMNS = (Column.ACTION, Column.TARGET, Column.ANCHOR)
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_Index = QModelIndex | QPersistentModelIndex


def choices_of(row: TimingRow) -> list[Column]:
    cue = row.cue
    return [column for column in CHOICES if cue and (cue.begins or column != Column.SKIP)]


class Item(QTreeWidgetItem):
    def __init__(self, row: TimingRow) -> None:
        super().__init__()
        self.row = row
        self.fields: dict[Column, NumberField] | None = None
        """Made when the row first comes into view."""
        for column in _NUMBERS:
            self.setTextAlignment(column, _RIGHT)
        if row.cue:
            self.setFlags(self.flags() | Qt.ItemFlag.ItemIsEditable)
            self.setIcon(Column.NAME, icon(ICONS[row.cue.subject]))
        elif row.kind == "phase":
            font = self.font(Column.NAME)
            font.setBold(True)
            self.setFont(Column.NAME, font)
            for column in Column:
                self.setBackground(column, brush(GROUND))
        for column in (Column.NORMAL, Column.ABOUT):
            self.setForeground(column, brush(DIM_TEXT))
        self.show_row(row)

    def show_row(self, row: TimingRow) -> None:
        self.row = row
        texts = {Column.NAME: row.title, Column.ABOUT: row.about if row.cue else ""}
        for column, ms in ((Column.NORMAL, row.normal_ms), (Column.FAST, row.fast_ms)):
            texts[column] = "varies" if row.varies else "–" if ms is None else f"{ms:.0f}"
            lines = row.varies or [f"In the scenario {row.scenario}"] * bool(row.scenario)
            self.setToolTip(column, "".join(f"<div>{escape(line)}</div>" for line in lines))
        if cue := row.cue:
            texts[Column.ACTION], texts[Column.TARGET] = spaced(cue.action), cue.target
            texts[Column.ANCHOR] = "↳ " * bool(cue.follows) + cue.anchor.partition(".")[2]
            texts[Column.WHEN] = condition_text(cue.when)
            texts[Column.SKIP] = spaced(cue.on_skip) if cue.begins else ""
            self.setForeground(Column.ACTION, brush(TEXT if cue.begins else DIM_TEXT))
        for column, text in texts.items():
            self.setText(column, text)
        tips = texts if cue else dict.fromkeys((Column.NAME, *_CUE_COLUMNS), row.about)
        for column, tip in tips.items():
            if column not in _NUMBERS:
                self.setToolTip(column, f"<p>{escape(tip)}</p>" if tip else "")
        self.setForeground(Column.FAST, brush(DIM_TEXT if row.fast_ms == row.normal_ms else TEXT))
        self.setForeground(Column.WHEN, brush(DIM_TEXT if texts.get(Column.WHEN) == ALWAYS else ACCENT))
        self.show_numbers()

    def show_numbers(self) -> None:
        for column, field in (self.fields or {}).items():
            field.set_value((self.row.time_ms if column == Column.TIME else self.row.depth) or 0)


class _Cells(QStyledItemDelegate):
    def __init__(self, table: "TimingTable") -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        super().paint(painter, option, index)
        item = self._table.itemFromIndex(index)
        if isinstance(item, Item) and item.isSelected() and index.column() in choices_of(item.row):
            painter.setPen(QColor(TEXT))
            width = min(option.fontMetrics.horizontalAdvance(index.data()) + 16, option.rect.width())
            painter.drawText(option.rect.adjusted(0, 0, width - option.rect.width(), 0), _RIGHT, "▾")

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: _Index) -> None:
        if isinstance(item := self._table.itemFromIndex(index), Item):
            self._table.renamed.emit(item.row.key, "_".join(editor.property("text").split()))


class TimingTable(QTreeWidget):
    renamed = Signal(str, str)
    clip_wanted = Signal(str)
    choice_wanted = Signal(Item, int)
    """The item and the column."""

    def __init__(self, make_fields: Callable[[TimingRow], dict[Column, NumberField]]) -> None:
        super().__init__()
        self._filling = QTimer(self, singleShot=True)
        self._filling.timeout.connect(self._add_fields_in_view)
        self.setAccessibleName("Timing table")
        self.setIndentation(12)
        self.setUniformRowHeights(True)
        self.setStyleSheet(
            f"QTreeView::item {{ height: {ROW_HEIGHT}px; }} QHeaderView::section {{ padding: 2px 4px; }}"
        )
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setItemDelegate(_Cells(self))
        self.setHeaderLabels([title for title, _, _ in HEADINGS.values()])
        for column, (_, width, about) in HEADINGS.items():
            self.setColumnWidth(column, width)
            self.headerItem().setToolTip(column, about)
            if column in _NUMBERS:
                self.headerItem().setTextAlignment(column, _RIGHT)
        self.setMinimumHeight(60)
        self.header().sectionResized.connect(lambda: self.viewport().update())
        self._make_fields = make_fields
        self._groups: dict[str, list[Item]] = {}
        self._pressed_again = False
        self.verticalScrollBar().valueChanged.connect(self._name_top_phase)
        self.verticalScrollBar().valueChanged.connect(self._add_fields_in_view)
        self.itemClicked.connect(self._clicked)
        self.itemDoubleClicked.connect(self._double_clicked)

    @property
    def current(self) -> Item | None:
        return item if isinstance(item := self.currentItem(), Item) and item.isSelected() else None

    def chosen_rows(self) -> list[TimingRow]:
        """A selected phase stands for all its rows."""
        groups = self._groups.values()
        return [item.row for items in groups for item in items if item.isSelected() or items[0].isSelected()]

    def item_for(self, phase: str | None, key: str | None = None) -> Item | None:
        """The row with this id or duration key, or else the phase's own."""
        items = self._groups.get(phase or "", [])
        return next((item for item in items[1:] if item.row.key == key), items[0] if items else None)

    def show_rows(self, rows: Sequence[TimingRow]) -> None:
        """Only what has changed is touched, so a field that is being dragged lives on."""
        groups = {phase: list(group) for phase, group in groupby(rows, lambda row: row.phase)}
        with QSignalBlocker(self):
            if list(groups) != list(self._groups):
                self.clear()
                self._groups = {phase: [Item(group[0])] for phase, group in groups.items()}
                self.addTopLevelItems([items[0] for items in self._groups.values()])
            for phase, group in groups.items():
                items = self._groups[phase]
                if [_shape(item.row) for item in items] != [_shape(row) for row in group]:
                    items[0].takeChildren()
                    items[1:] = map(Item, group[1:])
                    items[0].addChildren(items[1:])
                    items[0].setExpanded(True)
                for item, row in zip(items, group, strict=True):
                    if item.row != row:
                        item.show_row(row)
        self._add_fields_in_view()

    def drawRow(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        """A phase or a duration is explained across the columns that only a cue row needs."""
        super().drawRow(painter, option, index)
        if isinstance(item := self.itemFromIndex(index), Item) and not item.row.cue:
            left, right = map(self.columnViewportPosition, (Column.ACTION, Column.TIME))
            room = QRect(left + 3, option.rect.top(), right - left - 6, option.rect.height())
            words = self.fontMetrics().elidedText(item.row.about, Qt.TextElideMode.ElideRight, room.width())
            painter.setPen(QColor(DIM_TEXT))
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, words)

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self._filling.start()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_again = (
            self.itemAt(event.position().toPoint()) is self.current and not event.modifiers()
        )
        super().mousePressEvent(event)

    def _name_top_phase(self) -> None:
        """Its own row may have scrolled out of sight."""
        top = self.itemAt(0, 0)
        inside = isinstance(top, Item) and top.row.kind != "phase" and f"Rows of {top.row.phase}"
        self.headerItem().setText(Column.NAME, inside or HEADINGS[Column.NAME][0])

    def _clicked(self, item: QTreeWidgetItem, column: int) -> None:
        if self._pressed_again and isinstance(item, Item) and column in choices_of(item.row):
            self.choice_wanted.emit(item, column)

    def _double_clicked(self, item: QTreeWidgetItem, column: int) -> None:
        row = item.row.cue if isinstance(item, Item) else None
        if row and row.clip:
            self._pressed_again = False
            self.clip_wanted.emit(row.clip)
        elif row and column == Column.NAME:
            self.editItem(item)

    def _add_fields_in_view(self) -> None:
        """Every row's at once would hold up the stage for ten frames."""
        item = self.itemAt(0, 0)
        while isinstance(item, Item) and self.visualItemRect(item).top() < self.viewport().height():
            if item.fields is None:
                self._add_fields(item)
            item = self.itemBelow(item)

    def _add_fields(self, item: Item) -> None:
        item.fields = self._make_fields(item.row)
        item.show_numbers()
        for column, field in item.fields.items():
            self.setItemWidget(item, column, field)
            for touched in (field.drag_began, field.edited):
                touched.connect(lambda *_: self.setCurrentItem(item, Column.NAME))


def _shape(row: TimingRow) -> tuple[object, ...]:
    return row.kind, row.key, row.depth is None, row.cue and row.cue.subject
