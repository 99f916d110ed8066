"""A clip's layers as a tree, front first. It reports what the user does, and edits nothing."""

from collections.abc import Callable, Collection
from functools import cache
from typing import Any, NamedTuple

from PySide6.QtCore import QPoint, QRect, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QHeaderView, QTreeWidget, QTreeWidgetItem

from studio.project.changes.clip_layers import lineage
from studio.project.clips.clip import Clip
from studio.project.clips.layers import ClipLayer
from ui.style.glyphs import glyph_icon
from ui.style.theme import ACCENT, DIM_TEXT, TEXT, brush
from ui.widgets.thumbnails import as_icon

NAME, HIDE, LOCK = range(3)
THUMBNAIL = QSize(26, 18)
_LAYER = Qt.ItemDataRole.UserRole
_SWITCHES = {
    HIDE: ("hidden", "Hide", "mdi6.eye-outline", "mdi6.eye-off"),
    LOCK: ("locked", "Lock", "mdi6.lock-open-variant-outline", "mdi6.lock"),
}
_EDGE = 0.28
"""The share of a row, at its top and at its foot, where a drop goes beside it and not into it."""


class Landing(NamedTuple):
    parent: str | None
    behind: str | None
    mark: QRect


class LayerTree(QTreeWidget):
    renamed = Signal(str, str)
    switched = Signal(str, str)
    """A layer, and its field that is to be turned over."""
    dropped: "Signal[Any]" = Signal(object)
    """The `Landing` of the selected layers."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Clip layers")
        self.setColumnCount(3)
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setIndentation(12)
        self.setIconSize(THUMBNAIL)
        self.setExpandsOnDoubleClick(False)
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.setEditTriggers(QTreeWidget.EditTrigger.NoEditTriggers)
        header = self.header()
        header.setStretchLastSection(False)
        header.setMinimumSectionSize(20)
        header.setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        for column in _SWITCHES:
            self.setColumnWidth(column, 24)
        self.rows: dict[str, QTreeWidgetItem] = {}
        self._shape: object = None
        self._pressed: QPoint | None = None
        self._landing: Landing | None = None
        self.itemChanged.connect(self._report_name)

    @property
    def chosen(self) -> list[str]:
        return [item.data(NAME, _LAYER) for item in self.selectedItems()]

    def show_clip(self, clip: Clip, thumbnail: Callable[[ClipLayer], QIcon]) -> None:
        with QSignalBlocker(self):
            if (shape := [(name, layer.parent) for name, layer in clip.layers.items()]) != self._shape:
                self._shape = shape
                self._build(clip)
            for name, layer in clip.layers.items():
                row, unseen = self.rows[name], any(clip.layers[each].hidden for each in lineage(clip, name))
                row.setText(NAME, name)
                row.setIcon(NAME, thumbnail(layer))
                row.setForeground(NAME, brush(DIM_TEXT if unseen else TEXT))
                for column, (field, _, off, on) in _SWITCHES.items():
                    row.setIcon(column, _switch_icon(off, on, getattr(layer, field)))

    def show_selection(self, names: Collection[str]) -> None:
        if set(names) == set(self.chosen):
            return
        with QSignalBlocker(self):
            self.clearSelection()
            for row in (self.rows[name] for name in names if name in self.rows):
                self.setCurrentItem(row, NAME, self.selectionModel().SelectionFlag.NoUpdate)
                row.setSelected(True)
                self.scrollToItem(row)

    def start_renaming(self) -> None:
        if rows := self.selectedItems():
            self.setFocus()
            self.editItem(rows[-1], NAME)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        row, is_left = self.itemAt(at), event.button() == Qt.MouseButton.LeftButton
        if row and is_left and (switch := _SWITCHES.get(self.columnAt(at.x()))):
            self.switched.emit(row.data(NAME, _LAYER), switch[0])
            return
        self._pressed = at if row and is_left else None
        # A press on one of several may be the start of dragging them all.
        if not (row and row.isSelected() and self._is_on_name(row, at) and not event.modifiers()):
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if (row := self.itemAt(at)) and self._is_on_name(row, at):
            self.editItem(row, NAME)
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if self._pressed is not None and (
            self._landing or (at - self._pressed).manhattanLength() > QApplication.startDragDistance()
        ):
            if not 0 <= at.y() < self.viewport().height():
                bar = self.verticalScrollBar()
                bar.setValue(bar.value() + (1 if at.y() > 0 else -1))
            self._landing = self._landing_at(min(max(at.y(), 0), self.viewport().height() - 1))
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        landing, pressed = self._landing, self._pressed
        self._end_drag()
        if landing:
            self.dropped.emit(landing)
        elif pressed is not None and event.modifiers():
            super().mouseReleaseEvent(event)
        elif pressed is not None and (row := self.itemAt(pressed)) and self._is_on_name(row, pressed):
            self.setCurrentItem(row, NAME)
            self.itemSelectionChanged.emit()  # Even if it is the same: keys may have been selected since.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self._landing:
            self._end_drag()
        else:
            self.clearSelection()

    def keyboardSearch(self, search: str) -> None:
        """Letters are the window's shortcuts."""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._landing:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QPen(QColor(ACCENT), 1.5))
                painter.drawRect(self._landing.mark)

    def _is_on_name(self, row: QTreeWidgetItem, at: QPoint) -> bool:
        return self.visualRect(self.indexFromItem(row, NAME)).contains(at)

    def _end_drag(self) -> None:
        self._pressed = self._landing = None
        self.viewport().update()

    def _landing_at(self, y: int) -> Landing:
        def name_of(row: QTreeWidgetItem | None) -> str | None:
            return row.data(NAME, _LAYER) if row else None

        def line(left: int, top: int) -> QRect:
            return QRect(left, top, self.viewport().width() - left, 1)

        if (row := self.itemAt(1, y)) is None:
            last = self.topLevelItem(self.topLevelItemCount() - 1)
            foot = max(self.visualItemRect(each).bottom() for each in self.rows.values())
            return Landing(None, name_of(last), line(0, foot))
        box, parent = self.visualRect(self.indexFromItem(row, NAME)), row.parent()
        share, siblings = (y - box.top()) / box.height(), parent or self.invisibleRootItem()
        if share < _EDGE:
            place = siblings.indexOfChild(row)
            above = siblings.child(place - 1) if place else None
            return Landing(name_of(parent), name_of(above), line(box.left(), box.top()))
        if share > 1 - _EDGE and not (row.childCount() and row.isExpanded()):
            return Landing(name_of(parent), name_of(row), line(box.left(), box.bottom()))
        return Landing(name_of(row), None, box.adjusted(0, 0, -1, -1))

    def _build(self, clip: Clip) -> None:
        folded = {name for name, row in self.rows.items() if row.childCount() and not row.isExpanded()}
        scrolled = self.verticalScrollBar().value()
        self.clear()
        self.rows = {}
        for name in clip.back_to_front():
            row = self.rows[name] = QTreeWidgetItem([name])
            row.setData(NAME, _LAYER, name)
            row.setFlags(row.flags() | Qt.ItemFlag.ItemIsEditable)
            for column, (_, verb, *_) in _SWITCHES.items():
                row.setToolTip(column, f"{verb} {name}")
            parent = clip.layers[name].parent
            (self.rows[parent] if parent else self.invisibleRootItem()).insertChild(0, row)
            row.setExpanded(name not in folded)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def _report_name(self, row: QTreeWidgetItem) -> None:
        name, typed = row.data(NAME, _LAYER), row.text(NAME)
        with QSignalBlocker(self):
            row.setText(NAME, name)
        self.renamed.emit(name, typed)


@cache
def _switch_icon(off: str, on: str, is_on: bool) -> QIcon:
    colour = ACCENT if is_on else "#737b89"
    drawn = glyph_icon({(QIcon.Mode.Normal, QIcon.State.Off): (on if is_on else off, colour)})
    return as_icon(drawn.pixmap(QSize(15, 15), 2).toImage())
