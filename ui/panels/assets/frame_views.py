"""A sheet's frames as thumbnails, and the pairing of them with the names that the game asks for."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import QListView, QPushButton, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from studio.art.picture import Sheet
from studio.art.sheets import counting_order
from studio.project.intake.frame_matching import match_frames
from ui.style.theme import ACCENT, ERROR, TEXT, brush
from ui.widgets.forms import hint
from ui.widgets.thumbnails import as_icon, thumbnail

_THUMBNAIL = QSize(64, 64)


class _Frames(QAbstractListModel):
    """Thumbnails are made as they come into view, since an atlas may have thousands."""

    def __init__(self, sheet: Sheet, parent: QWidget) -> None:
        super().__init__(parent)
        self.names = sorted(sheet.frames, key=counting_order)
        self._sheet = sheet
        self._icons: dict[str, QIcon] = {}

    def icon(self, name: str) -> QIcon:
        if name not in self._icons:
            self._icons[name] = as_icon(thumbnail(self._sheet.frames.get(name), _THUMBNAIL))
        return self._icons[name]

    def rowCount(self, parent: QModelIndex | QPersistentModelIndex | None = None) -> int:
        return len(self.names)

    def data(self, index: QModelIndex | QPersistentModelIndex, role: int = 0) -> Any:
        name = self.names[index.row()]
        if role == Qt.ItemDataRole.DecorationRole:
            return self.icon(name)
        return name if role == Qt.ItemDataRole.DisplayRole else None


class FrameGrid(QListView):
    picked = Signal(str)
    chosen_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Frames")
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setIconSize(_THUMBNAIL)
        self.setGridSize(_THUMBNAIL + QSize(18, 26))
        self.setUniformItemSizes(True)
        self.frames = _Frames(Sheet({}), self)
        self.clicked.connect(lambda index: self.picked.emit(index.data()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self.picked.emit(self.currentIndex().data())

    def show_sheet(self, sheet: Sheet) -> None:
        self.frames.deleteLater()
        self.frames = _Frames(sheet, self)
        self.setModel(self.frames)
        self.selectionModel().selectionChanged.connect(self.chosen_changed)

    def chosen(self) -> list[str]:
        return [self.frames.names[row] for row in sorted(index.row() for index in self.selectedIndexes())]


class FrameMap(QWidget):
    """A click on a thumbnail of the grid pairs it with the selected name."""

    def __init__(self, grid: FrameGrid) -> None:
        super().__init__()
        self.pairs: dict[str, str] = {}
        self._guesses: dict[str, str] = {}
        """Shown, and not paired until they are accepted."""
        self._picked: dict[str, str] = {}
        """Those paired by hand, which outlast a look at another asset or emitter."""
        self._grid = grid
        self._note = hint("")
        self._rows = QTreeWidget(rootIsDecorated=False, uniformRowHeights=True, iconSize=QSize(20, 20))
        self._rows.setAccessibleName("Frame map")
        self._rows.setHeaderLabels(["The game asks for", "Your frame"])
        self._rows.setColumnWidth(0, 125)
        self._items: dict[str, QTreeWidgetItem] = {}
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._note)
        column.addWidget(self._rows, 1)
        self._accept = QPushButton(
            "Accept the guesses", accessibleName="Accept the guesses", autoDefault=False
        )
        column.addWidget(self._accept)
        self._accept.clicked.connect(self._accept_guesses)
        grid.picked.connect(self._pair)

    def propose(self, wanted: Sequence[str], earlier: dict[str, str]) -> None:
        offered = self._grid.frames.names
        self.pairs, self._guesses = match_frames(wanted, offered)
        settled = (earlier | self._picked).items()
        self.pairs |= {name: frame for name, frame in settled if name in wanted and frame in offered}
        self._rows.clear()
        unmatched_first = sorted(wanted, key=lambda name: (name in self.pairs, name not in self._guesses))
        self._items = {name: QTreeWidgetItem(self._rows, [name]) for name in unmatched_first}
        self._show()

    def _pair(self, frame: str) -> None:
        if self.isVisible() and (row := self._rows.currentItem()):
            self.pairs[row.text(0)] = self._picked[row.text(0)] = frame
            self._show()

    def _accept_guesses(self) -> None:
        accepted = {name: frame for name, frame in self._guesses.items() if name not in self.pairs}
        self.pairs |= accepted
        self._picked |= accepted
        self._show()

    def _show(self) -> None:
        for name, row in self._items.items():
            frame = self.pairs.get(name) or self._guesses.get(name, "")
            doubt = (f"Guess: {frame}", ACCENT) if frame else ("No match", ERROR)
            text, colour = (frame, TEXT) if name in self.pairs else doubt
            row.setText(1, text)
            row.setIcon(1, self._grid.frames.icon(frame))
            row.setForeground(1, brush(colour))
        self._accept.setVisible(bool(self._guesses.keys() - self.pairs.keys()))
        unmatched = [row for name, row in self._items.items() if name not in self.pairs]
        if unmatched:
            self._rows.setCurrentItem(unmatched[0])
        self._note.setText(
            f"{len(unmatched)} of {len(self._items)} unmatched. Click the thumbnail for the selected name."
            if unmatched
            else f"All {len(self._items)} matched. To change one, select it and click a thumbnail."
        )
