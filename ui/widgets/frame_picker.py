"""A texture's frames as thumbnails, to pick from."""

from collections.abc import Sequence
from html import escape
from typing import Any

from PySide6.QtCore import (
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSize,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from studio.art.picture import Sheet
from studio.art.sheets import counting_order
from ui.drawing.sprites import wrap
from ui.style.theme import ACCENT, CONTROL, GROUND, SELECTED, TEXT

_CELL = 30
_MOST_ROWS = 4
_Index = QModelIndex | QPersistentModelIndex


class _Frames(QStringListModel):
    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.ToolTipRole:
            return f"<p>Frame {escape(super().data(index))}</p>"
        return super().data(index, role)


class _Thumbnails(QStyledItemDelegate):
    def __init__(self, sheet: Sheet, parent: QListView) -> None:
        super().__init__(parent)
        self._sheet = sheet

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(_CELL, _CELL)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        picture, cell = self._sheet.frames[index.data()], option.rect.adjusted(1, 1, -2, -2)
        picked, focused = (
            option.state & flag for flag in (QStyle.StateFlag.State_Selected, QStyle.StateFlag.State_HasFocus)
        )
        painter.save()
        painter.setPen(QColor(TEXT if focused else ACCENT if picked else CONTROL))
        painter.setBrush(QColor(SELECTED if picked else GROUND))
        painter.drawRoundedRect(cell, 2, 2)
        painter.setOpacity(1 if picked else 0.45)
        image = wrap(picture.pixels)
        image = image.scaled(
            QSize(_CELL - 6, _CELL - 6) * painter.device().devicePixelRatioF(),
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
        place = QRect(cell.topLeft(), image.size() / painter.device().devicePixelRatioF())
        place.moveCenter(cell.adjusted(0, 0, 1, 1).center())
        painter.drawImage(place, image)
        painter.restore()


class FramePicker(QListView):
    """A click, or a sweep across several, picks and unpicks."""

    edited = Signal(object)
    drag_began = Signal()
    drag_ended = Signal(bool)

    def __init__(self, name: str, sheet: Sheet) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setUniformItemSizes(True)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setSelectionMode(QListView.SelectionMode.MultiSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedHeight(_CELL + 2)
        self._names, self._first = sorted(sheet.frames, key=counting_order), next(iter(sheet.frames))
        self._rows = {name: row for row, name in enumerate(self._names)}
        self._picked: list[Any] = []
        self._showing = False
        self.setModel(_Frames(self._names, self))
        self.setItemDelegate(_Thumbnails(sheet, self))
        self.selectionModel().selectionChanged.connect(self._report)

    def show_frames(self, frames: Sequence[Any]) -> None:
        self._picked = list(frames)
        rows = {self._row_of(frame) for frame in frames} - {-1}
        if rows != self._selected_rows():
            selection = QItemSelection()
            for index in (self.model().index(row, 0) for row in rows):
                selection.select(index, index)
            self._showing = True
            self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            self._showing = False

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        across = max((self.width() - 12) // _CELL, 1)
        self.setFixedHeight(min(-(-len(self._names) // across), _MOST_ROWS) * _CELL + 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.drag_began.emit()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.drag_ended.emit(True)

    def _row_of(self, frame: Any) -> int:
        return self._rows.get(str(frame or self._first), -1)  # To Phaser, 0 is the first frame.

    def _selected_rows(self) -> set[int]:
        return {index.row() for index in self.selectedIndexes()}

    def _report(self) -> None:
        """Frames keep an order that they were given, or else go by their names and numbers."""
        if self._showing:
            return
        rows, before = self._selected_rows(), [self._row_of(frame) for frame in self._picked]
        frames = [frame for frame, row in zip(self._picked, before, strict=True) if row in rows]
        frames += [self._names[row] for row in sorted(rows.difference(before))]
        self.edited.emit(sorted(frames, key=self._row_of) if before == sorted(before) else frames)
