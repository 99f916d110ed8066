"""Ways to make a pixmap at the size at which it is shown."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPixmap, QPolygonF

from studio.art.picture import Picture, Pixels
from studio.timeline.nodes import Art, Fill, Stroke

_SMOOTH = Qt.TransformationMode.SmoothTransformation
MAX_SIDE = 4096
"""Content that is shown larger than this is enlarged as it is drawn."""


class Sprite(NamedTuple):
    pixmap: QPixmap
    corner: QPointF
    """The pixmap's top left, from the node's place."""
    enlargement: float


def wrap(pixels: Pixels) -> QImage:
    """A QImage over the same memory. The caller keeps `pixels` alive."""
    height, width, _ = pixels.shape
    return QImage(pixels.data, width, height, 4 * width, QImage.Format.Format_ARGB32_Premultiplied)


def resampled(picture: Picture, across: float, down: float) -> Sprite:
    image = wrap(picture.pixels)
    enlargement = max(image.width() * across / MAX_SIDE, image.height() * down / MAX_SIDE, 1)
    across, down = across / enlargement, down / enlargement
    size = max(round(image.width() * across), 1), max(round(image.height() * down), 1)
    # At its own size, `scaled` would share the picture's memory.
    image = image.copy() if size == (image.width(), image.height()) else image.scaled(*size, mode=_SMOOTH)
    x, y = picture.pivot
    corner = QPointF((picture.left - picture.width * x) * across, (picture.top - picture.height * y) * down)
    return Sprite(QPixmap.fromImage(image), corner, enlargement)


def fitting(picture: Picture, art: Art) -> tuple[float, float]:
    """The scale across and down that fits it to the box."""
    across, down = art.width / picture.width, art.height / picture.height
    if art.fit != "stretch":
        across = down = max(across, down) if art.fit == "cover" else min(across, down)
    return across, down


def fitted(picture: Picture, art: Art, zoom: float) -> Sprite:
    across, down = fitting(picture, art)
    sprite = resampled(picture, across * zoom, down * zoom)
    return _smeared(sprite, round(art.blur * art.height * zoom / sprite.enlargement)) if art.blur else sprite


def _smeared(sprite: Sprite, reach: int) -> Sprite:
    """Averaging rows and stretching them again is a motion blur that any art can be given."""
    width, height = sprite.pixmap.width(), sprite.pixmap.height() + 2 * reach
    padded = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    padded.fill(0)
    with QPainter(padded) as painter:
        painter.drawPixmap(0, reach, sprite.pixmap)
    rows = max(2 * height // max(reach, 2), 2)
    image = padded.scaled(width, rows, mode=_SMOOTH).scaled(width, height, mode=_SMOOTH)
    return Sprite(QPixmap.fromImage(image), sprite.corner - QPointF(0, reach), sprite.enlargement)


def bordered(sprite: Sprite) -> Sprite:
    """Qt filters within a turned pixmap but cuts its outline hard, so the outline must be clear."""
    pixmap = QPixmap(sprite.pixmap.size() + QSize(2, 2))
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.drawPixmap(1, 1, sprite.pixmap)
    return Sprite(pixmap, sprite.corner - QPointF(1, 1), sprite.enlargement)


def _drawn(box: QRectF, zoom: float, draw: Callable[[QPainter, QRect, float], None]) -> Sprite:
    """`draw` is given the pixmap's rectangle and its pixels to one of the box's."""
    enlargement = max(max(box.width(), box.height()) * zoom / MAX_SIDE, 1)
    zoom /= enlargement
    pixmap = QPixmap(max(round(box.width() * zoom), 1), max(round(box.height() * zoom), 1))
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw(painter, pixmap.rect(), zoom)
    return Sprite(pixmap, box.center() * zoom - QRectF(pixmap.rect()).center(), enlargement)


def _centred(width: float, height: float) -> QRectF:
    return QRectF(-width / 2, -height / 2, width, height)


def nine_slice(picture: Picture, art: Art, zoom: float) -> Sprite:
    whole = wrap(picture.pixels).copy(-picture.left, -picture.top, picture.width, picture.height)

    def draw(painter: QPainter, area: QRect, scale: float) -> None:
        def spans(source: int, target: int) -> list[tuple[tuple[int, int], tuple[int, int]]]:
            corner = min(round(art.border * scale), target // 2)
            cuts, places = (
                (0, source // 3, source - source // 3, source),
                (0, corner, target - corner, target),
            )
            return list(zip(pairwise(cuts), pairwise(places), strict=True))

        for (left, right), (x, x_end) in spans(whole.width(), area.width()):
            for (top, bottom), (y, y_end) in spans(whole.height(), area.height()):
                if right > left and bottom > top and x_end > x and y_end > y:
                    piece = whole.copy(left, top, right - left, bottom - top)
                    painter.drawImage(x, y, piece.scaled(x_end - x, y_end - y, mode=_SMOOTH))

    x, y = picture.pivot
    return _drawn(QRectF(-art.width * x, -art.height * y, art.width, art.height), zoom, draw)


def filled(fill: Fill, zoom: float) -> Sprite:
    def draw(painter: QPainter, area: QRect, scale: float) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(fill.color))
        painter.drawRoundedRect(area, fill.radius * scale, fill.radius * scale)

    return _drawn(_centred(fill.width, fill.height), zoom, draw)


def stroked(stroke: Stroke, zoom: float) -> Sprite:
    line, margin = QPolygonF([QPointF(*point) for point in stroke.points]), 2 * stroke.width
    box = line.boundingRect().adjusted(-margin, -margin, margin, margin)

    def draw(painter: QPainter, _area: QRect, scale: float) -> None:
        painter.scale(scale, scale)
        painter.translate(-box.topLeft())
        coats = ((stroke.color, 0.25, 3), (0x1A0A00, 0.8, 1.5), (stroke.color, 1, 1), (0xFFFFFF, 0.8, 0.3))
        for color, opacity, width in coats:
            pen = QPen(QColor(color), stroke.width * width)
            pen.setCapStyle(Qt.PenCapStyle.RoundCap)
            pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            painter.setPen(pen)
            painter.setOpacity(opacity)
            painter.drawPolyline(line)

    return _drawn(box, zoom, draw)
