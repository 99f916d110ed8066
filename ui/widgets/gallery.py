"""A grid of presets or clips under headings, each a thumbnail and a title."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QRect,
    QSignalBlocker,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QHideEvent,
    QIcon,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyledItemDelegate, QStyleOptionViewItem

from ui.style.theme import ACCENT, DIM_TEXT, GROUND, HOVER, SELECTED, TEXT, icon
from ui.widgets.bars import new_bar
from ui.widgets.forms import hint
from ui.widgets.panel import Panel

_KEY = Qt.ItemDataRole.UserRole
_LEAST_TILE_WIDTH, _MARGIN, _TITLE_HEIGHT, _HEADING_HEIGHT = 96, 4, 18, 24
SIZE = (200, 124)
"""Twice a tile's picture, for dense screens."""
_ABOUT_LINES = 3


class Pictures(QObject):
    """What a gallery shows on its tiles."""

    changed = Signal()

    def hover(self, key: str) -> None:
        """The pointer is over this tile, or with an empty key over none."""

    def image(self, key: str) -> QImage | None:
        raise NotImplementedError


class GalleryTile(NamedTuple):
    key: str
    title: str
    playing: bool = False


class _Painter(QStyledItemDelegate):
    def __init__(self, gallery: "Gallery") -> None:
        super().__init__(gallery)
        self._gallery = gallery

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        box = self._gallery.visualRect(index)
        if key := index.data(_KEY):
            self._paint_tile(painter, box, self._gallery.tiles[key])
        else:
            font = painter.font()
            font.setBold(True)
            font.setPixelSize(11)
            painter.setFont(font)
            painter.setPen(QColor(DIM_TEXT))
            painter.drawText(box.adjusted(_MARGIN + 2, 0, 0, -2), Qt.AlignmentFlag.AlignBottom, index.data())
        painter.restore()

    def _paint_tile(self, painter: QPainter, box: QRect, tile: GalleryTile) -> None:
        chosen = tile.key == self._gallery.chosen
        picture = box.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_TITLE_HEIGHT)
        if chosen:
            painter.fillPath(_rounded(box), QColor(SELECTED))
        painter.fillPath(_rounded(picture), QColor(GROUND))
        if image := self._gallery.thumbnails.image(tile.key):
            painter.drawImage(picture.adjusted(1, 1, -1, -1), image)
        else:
            icon("mdi6.creation-outline").paint(
                painter, picture.adjusted(0, 14, 0, -14), mode=QIcon.Mode.Disabled
            )
        painter.strokePath(_rounded(picture), QPen(QColor(ACCENT if tile.playing else HOVER), 1.5))
        title = QRect(picture.left(), picture.bottom() + 1, picture.width(), _TITLE_HEIGHT)
        text = painter.fontMetrics().elidedText(tile.title, Qt.TextElideMode.ElideMiddle, title.width())
        painter.setPen(QColor(ACCENT if tile.playing else TEXT))
        painter.drawText(title, Qt.AlignmentFlag.AlignCenter, text)


def _rounded(box: QRect) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(box, 3, 3)
    return path


class Gallery(QListWidget):
    apply_pressed = Signal()

    def __init__(self, thumbnails: Pictures, name: str) -> None:
        super().__init__()
        self.thumbnails = thumbnails
        self.tiles: dict[str, GalleryTile] = {}
        self.setAccessibleName(name)
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)
        self.setItemDelegate(_Painter(self))
        thumbnails.changed.connect(self.viewport().update)

    @property
    def chosen(self) -> str:
        item = self.currentItem()
        return (item.data(_KEY) or "") if item else ""

    def item_of(self, key: str) -> QListWidgetItem:
        return next(item for row in range(self.count()) if (item := self.item(row)).data(_KEY) == key)

    def choose(self, key: str) -> None:
        self.setCurrentItem(self.item_of(key))

    def show_sections(self, sections: Mapping[str, Sequence[GalleryTile]]) -> None:
        tiles = {tile.key: tile for section in sections.values() for tile in section}
        same_tiles, self.tiles = list(tiles) == list(self.tiles), tiles
        if not same_tiles:
            chosen, scrolled = self.chosen, self.verticalScrollBar().value()
            with QSignalBlocker(self):
                self.clear()
                for heading, section in sections.items():
                    QListWidgetItem(heading, self).setFlags(Qt.ItemFlag.NoItemFlags)
                    for tile in section:
                        QListWidgetItem(tile.title, self).setData(_KEY, tile.key)
                self._size_items()
                if chosen in tiles:
                    self.choose(chosen)
            self.verticalScrollBar().setValue(scrolled)
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_items()
        super().resizeEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.thumbnails.hover(self.indexAt(event.position().toPoint()).data(_KEY) or "")
        super().mouseMoveEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Not `activated`, which some desktops send on a single click.
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.apply_pressed.emit()
        else:
            super().keyPressEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self.thumbnails.hover("")

    def _size_items(self) -> None:
        room = self.viewport().width() - 2
        width = room // max(room // _LEAST_TILE_WIDTH, 1)
        tile = QSize(width, (width - 2 * _MARGIN) * SIZE[1] // SIZE[0] + _MARGIN + _TITLE_HEIGHT)
        for row in range(self.count()):
            item = self.item(row)
            item.setSizeHint(tile if item.data(_KEY) else QSize(room, _HEADING_HEIGHT))
        self.doItemsLayout()
        self.verticalScrollBar().setSingleStep(20)


class GalleryPanel(Panel):
    """A gallery, over a bar of what can be done with the chosen tile, and a few lines about it."""

    def show_gallery(self, pictures: Pictures, name: str) -> None:
        self.gallery, self.bar, self.about = Gallery(pictures, name), new_bar(f"{name} actions"), hint("")
        self.gallery.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.about.setContentsMargins(8, 2, 6, 2)
        self.about.setFixedHeight(_ABOUT_LINES * self.fontMetrics().lineSpacing() + 8)
        for widget in (self.gallery, self.bar, self.about):
            self.column.addWidget(widget)

    def rest(self) -> None:
        """Stop drawing, since nothing can be seen."""
        raise NotImplementedError

    def set_in_view(self, in_view: bool) -> None:
        super().set_in_view(in_view)
        if not in_view:
            self.rest()

    def hideEvent(self, event: QHideEvent) -> None:
        self.rest()
