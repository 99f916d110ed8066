"""The project's pictures, fonts and sounds."""

import asyncio
from pathlib import Path

from PySide6.QtCore import QItemSelectionModel, QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QPushButton

from studio.blocks.asset_uses import Use, asset_uses
from studio.project.edits import ValuePath
from studio.project.intake.asset_keys import lacking_textures
from studio.project.project import Project
from ui.panels.assets.details import AssetDetails
from ui.panels.assets.importing import choose_and_import, import_files
from ui.style.theme import ACCENT, ERROR, TEXT, brush, icon
from ui.widgets.dropping import dropped_paths
from ui.widgets.forms import side_by_side
from ui.widgets.panel import Panel
from ui.widgets.thumbnails import as_icon, thumbnail
from ui.workbench import Workbench

_KEY = Qt.ItemDataRole.UserRole
_THUMBNAIL = QSize(48, 34)
_SETTLE_S = 0.15


class _Rows(QListWidget):
    dropped = Signal(list, str)
    """The files, and the key of the row that they fell on, if any."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Assets")
        self.setIconSize(_THUMBNAIL)
        self.setSpacing(1)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAcceptDrops(True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The details below grow and shrink, and must not cover their own row."""
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        dropped_paths(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        if dropped_paths(event):
            # Making it current would resize the details, and so move the rows under the pointer.
            self._highlight(self.indexAt(event.position().toPoint()))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._highlight(self.currentIndex())

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := dropped_paths(event):
            row = self.indexAt(event.position().toPoint())
            self.setCurrentIndex(row if row.isValid() else self.currentIndex())
            self.dropped.emit(paths, row.data(_KEY) or "")

    def _highlight(self, row: QModelIndex) -> None:
        self.selectionModel().select(row, QItemSelectionModel.SelectionFlag.ClearAndSelect)


class AssetsPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.rows, self._details = _Rows(), AssetDetails(bench)
        self._items: dict[str, QListWidgetItem] = {}
        self._pictured: dict[str, object] = {}
        """What each row's thumbnail shows."""
        self._uses: dict[str, list[Use]] = {}
        self._uses_of: Project | None = None
        self._catching_up: asyncio.Task[None] | None = None
        add = QPushButton(icon("mdi6.import"), "Import…", accessibleName="Import an asset")
        add.setToolTip("Or drop files on the window. A file dropped on a row replaces that asset.")
        add.clicked.connect(lambda: bench.tasks.start(choose_and_import(self.window(), bench)))
        self._search = QLineEdit(accessibleName="Find an asset", placeholderText="Find", acceptDrops=False)
        self._search.setToolTip("By name, kind or status")
        self._search.textChanged.connect(self._filter)
        top = side_by_side(self._search, add)
        top.setContentsMargins(8, 6, 8, 6)
        self.column.addWidget(top)
        self.column.addWidget(self.rows, 1)
        self.column.addWidget(self._details)
        self.rows.currentRowChanged.connect(self._show_details)
        self.rows.dropped.connect(self._receive)
        bench.art.changed.connect(self.refresh_if_seen)

    def refresh(self) -> None:
        project, problems = self.document.project, self.document.media.problems
        assets = project.assets.assets
        keys = [*lacking_textures(project), *assets]
        if keys != [*self._items]:
            self._list(keys)
        for key, item in self._items.items():
            if key not in assets or key in problems:
                note, colour = "cannot be read" if key in assets else "missing", ERROR
            elif key in self.bench.art.outdated:
                note, colour = "the original has changed", ACCENT
            else:
                note, colour = assets[key].status, TEXT
            item.setText(f"{key}\n{note}")
            item.setForeground(brush(colour))
        self._filter()
        self._show_details()
        if self._catching_up:
            self._catching_up.cancel()
        self._catching_up = self.bench.tasks.start(self._fill_in())

    def show_value(self, path: ValuePath) -> None:
        if path[0] == "assets":
            self.refresh()
            if item := self._items.get(str(path[-1])):
                self._search.clear()
                self.rows.setCurrentItem(item)

    def _filter(self) -> None:
        assets, words = self.document.project.assets.assets, self._search.text().casefold().split()
        for key, item in self._items.items():
            known = f"{item.text()} {assets[key].kind if key in assets else ''}".casefold()
            item.setHidden(not all(word in known for word in words))

    def _list(self, keys: list[str]) -> None:
        added = [key for key in keys if key not in self._items] if self._items else []
        current = added[0] if len(added) == 1 else self.rows.currentIndex().data(_KEY)
        if added:
            self._search.clear()
        self.rows.clear()
        self._items, self._pictured = {key: QListWidgetItem(self.rows) for key in keys}, {}
        blank = as_icon(thumbnail(None, _THUMBNAIL))
        for key, item in self._items.items():
            item.setData(_KEY, key)
            item.setIcon(blank)
        self.rows.setCurrentRow(keys.index(current) if current in keys else 0)

    async def _fill_in(self) -> None:
        """The slow parts, which wait for a pause in the edits."""
        project, media = self.document.project, self.document.media
        contents = {key: media.peek(key) for key in self._items}
        if stale := {key: each for key, each in contents.items() if each is not self._pictured.get(key)}:
            images = await asyncio.to_thread(lambda: [thumbnail(each, _THUMBNAIL) for each in stale.values()])
            for key, image in zip(stale, images, strict=True):
                self._items[key].setIcon(as_icon(image))
            self._pictured |= stale
        if project is not self._uses_of:
            await asyncio.sleep(_SETTLE_S)
            self._uses, self._uses_of = await asyncio.to_thread(asset_uses, project), project
            self._show_details()

    def _show_details(self) -> None:
        if key := self.rows.currentIndex().data(_KEY):
            known = self._uses_of is self.document.project
            self._details.show_asset(key, self._uses.get(key, []), known)

    def _receive(self, paths: list[Path], key: str) -> None:
        self.bench.tasks.start(import_files(self.window(), self.bench, paths, key or None))
