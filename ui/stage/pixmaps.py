"""A node's still content as a pixmap, resampled once to the size at which it is shown."""

from typing import NamedTuple

from cachetools import LRUCache
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap

from studio.art.picture import Picture, Pixels
from studio.art.text import render_text
from studio.project.assets import LABEL_FONT
from studio.project.media import Media
from studio.timeline.nodes import Art, Fill, Label, Still

CACHE_BYTES = 192 * 2**20
MAX_SIDE = 4096
"""Content that is shown larger than this is enlarged as it is drawn."""


class Sprite(NamedTuple):
    pixmap: QPixmap
    corner: QPointF
    """The pixmap's top left, from the content's centre."""
    enlargement: float


def wrap(pixels: Pixels) -> QImage:
    """A QImage over the same memory. The caller keeps `pixels` alive."""
    height, width, _ = pixels.shape
    return QImage(pixels.data, width, height, 4 * width, QImage.Format.Format_ARGB32_Premultiplied)


class Pixmaps:
    def __init__(self, media: Media) -> None:
        self._media = media
        self._cache: LRUCache[tuple[type, Still, float], Sprite] = LRUCache(
            CACHE_BYTES, lambda sprite: 4 * sprite.pixmap.width() * sprite.pixmap.height() + 1000
        )

    def clear(self) -> None:
        self._cache.clear()

    def sprite(self, content: Still, zoom: float) -> Sprite:
        key = (type(content), content, zoom)
        if (found := self._cache.get(key)) is None:
            found = self._cache[key] = self._make(content, zoom)
        return found

    def _make(self, content: Still, zoom: float) -> Sprite:
        match content:
            case Art():
                size = max(round(content.width), 1), max(round(content.height), 1)
                picture = self._media.picture(content.key, content.frame, size)
                across, down = content.width / picture.width, content.height / picture.height
                if content.fit != "stretch":
                    across = down = max(across, down) if content.fit == "cover" else min(across, down)
                return _resampled(picture, across * zoom, down * zoom)
            case Label():
                return self._label(content, zoom)
            case Fill():
                return _fill(content, zoom)

    def _label(self, label: Label, zoom: float) -> Sprite:
        font = self._media.font(label.font or LABEL_FONT)
        sharp = min(zoom, 512 / label.size)

        def lettered(size: float) -> Picture:
            return render_text(label.text, size * sharp, font=font, color=label.color, bold=label.bold)

        picture = lettered(label.size)
        if 0 < label.max_width * sharp < picture.width:
            picture = lettered(label.size * label.max_width * sharp / picture.width)
        return _resampled(picture, zoom / sharp, zoom / sharp)


def _resampled(picture: Picture, across: float, down: float) -> Sprite:
    image = wrap(picture.pixels)
    enlargement = max(image.width() * across / MAX_SIDE, image.height() * down / MAX_SIDE, 1)
    across, down = across / enlargement, down / enlargement
    size = max(round(image.width() * across), 1), max(round(image.height() * down), 1)
    if size == (image.width(), image.height()):
        image = image.copy()
    else:
        image = image.scaled(*size, mode=Qt.TransformationMode.SmoothTransformation)
    corner = QPointF((picture.left - picture.width / 2) * across, (picture.top - picture.height / 2) * down)
    return Sprite(QPixmap.fromImage(image), corner, enlargement)


def _fill(fill: Fill, zoom: float) -> Sprite:
    enlargement = max(max(fill.width, fill.height) * zoom / MAX_SIDE, 1)
    zoom /= enlargement
    pixmap = QPixmap(max(round(fill.width * zoom), 1), max(round(fill.height * zoom), 1))
    if fill.radius:
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(fill.color))
            painter.drawRoundedRect(QRectF(pixmap.rect()), fill.radius * zoom, fill.radius * zoom)
    else:
        pixmap.fill(QColor(fill.color))
    return Sprite(pixmap, -QRectF(pixmap.rect()).center(), enlargement)
