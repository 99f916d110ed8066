"""Symbols against states, after their art."""

from html import escape
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QIcon

from studio.project.changes.symbol_edits import Line, choice_of, lines_of, look_of
from studio.project.symbols import STATES, State, SymbolLook
from ui.document import Document
from ui.style.theme import ACCENT, DIM_TEXT, brush
from ui.widgets.thumbnails import as_icon, thumbnail

THUMBNAIL = QSize(22, 22)
NO_CLIP = "No clip"
COLUMNS: tuple[State | None, ...] = (None, *STATES)
"""None for the art."""
_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()


class SymbolsModel(QAbstractTableModel):
    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self.lines: list[Line] = []
        self.looks: list[SymbolLook] = []
        self._thumbnails: dict[str, QIcon] = {}
        self._shown: tuple[object, ...] = ()

    def refresh(self) -> None:
        project, media = self._document.project, self._document.media
        shown = project.symbols, [*project.clips], media, media.revision
        if shown == self._shown:
            return
        self.beginResetModel()
        if shown[2:] != self._shown[2:]:
            self._thumbnails.clear()
        self._shown, self.lines = shown, lines_of(project) if project.reels else []
        self.looks = [look_of(project, line) for line in self.lines]
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return len(self.lines)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Horizontal:
            title, about = (
                STATES[state] if (state := COLUMNS[section]) else ("Art", "Its frame of the symbols.")
            )
            return title if role == _Role.DisplayRole else about if role == _Role.ToolTipRole else None
        if role == _Role.DisplayRole:
            return title_of(self.lines[section])
        return self._thumbnail(self.looks[section].frame) if role == _Role.DecorationRole else None

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        line, look, state = self.lines[index.row()], self.looks[index.row()], COLUMNS[index.column()]
        name, is_own = choice_of(look, line, state) if state else (look.frame, bool(line and line.frame))
        if role == _Role.DisplayRole:
            return NO_CLIP if name is None else name
        if role == _Role.ForegroundRole and line:
            return brush(ACCENT if is_own else DIM_TEXT)
        if role == _Role.ToolTipRole and state:
            return f"<p>{escape(name or NO_CLIP)}{'' if is_own else ', as usual'}. {STATES[state].about}</p>"
        return None

    def _thumbnail(self, frame: str) -> QIcon | None:
        if frame and frame not in self._thumbnails:
            picture = self._document.media.picture("symbols", frame, (64, 64))
            self._thumbnails[frame] = as_icon(thumbnail(picture, THUMBNAIL))
        return self._thumbnails.get(frame)


def title_of(line: Line) -> str:
    return line.title if line else "Default"
