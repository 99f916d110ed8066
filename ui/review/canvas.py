"""The player's picture: one version, or two compared, with drawings on top."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QWidget

from studio.references.history import Drawn
from ui.drawing.sprites import wrap
from ui.review_state.note_marks import Mark, draw_strokes
from ui.review_state.player import Player
from ui.review_state.view import View
from ui.style.theme import ACCENT, GROUND, TEXT

_MARGIN, _CAPTION = 10, 22
_MOST_POINTS, _MOST_ZOOM = 5000, 12
_LEFT = Qt.MouseButton.LeftButton


def _share(point: QPointF, place: QRectF) -> tuple[float, float]:
    x, y = (point.x() - place.left()) / place.width(), (point.y() - place.top()) / place.height()
    return round(min(max(x, 0), 1), 4), round(min(max(y, 0), 1), 4)


class Canvas(QWidget):
    def __init__(self, player: Player, view: View) -> None:
        super().__init__(accessibleName="Picture", focusPolicy=Qt.FocusPolicy.ClickFocus)
        self.captions: Sequence[str] = ()
        self.marks: Sequence[Mark] = ()
        self._player, self._view = player, view
        self._wipe, self._zoom = 0.5, 1.0
        self._pivot = QPointF(0.5, 0.5)
        """The point of the picture, as shares of it, that zooming leaves in its place."""
        self._grabbed = QPointF()
        self._line: list[tuple[float, float]] = []
        self.setMinimumSize(240, 140)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        for signal in (player.pictured, player.loaded, view.changed):
            signal.connect(self.update)
        player.loaded.connect(self._fit)
        view.changed.connect(
            lambda: self.setCursor(Qt.CursorShape.CrossCursor if view.pen else Qt.CursorShape.ArrowCursor)
        )

    def places(self) -> dict[int, QRectF]:
        """Where each capture that shows is drawn. Zoomed in, only the part within its pane is seen."""
        places = {}
        for side, pane in self._panes().items():
            pivot = QPointF(self._pivot.x() * pane.width(), self._pivot.y() * pane.height())
            places[side] = QRectF(pane.topLeft() - pivot * (self._zoom - 1), pane.size() * self._zoom)
        return places

    def _panes(self) -> dict[int, QRectF]:
        """The top or left one first."""
        sides = list(range(len(self._player.pictures)))[:: -1 if self._view.flipped else 1]
        room = QRectF(self.rect()).adjusted(_MARGIN, _MARGIN + _CAPTION, -_MARGIN, -_MARGIN)
        if self._view.mode != "side" or len(sides) < 2:
            return {
                side: self._fitted(side, room) for side in sides[: 1 if self._view.mode == "single" else 2]
            }
        across = QRectF(room.topLeft(), QSizeF((room.width() - _MARGIN) / 2, room.height()))
        down = QRectF(room.topLeft(), QSizeF(room.width(), (room.height() - _MARGIN - _CAPTION) / 2))
        first = max(across, down, key=lambda half: self._fitted(0, half).width())
        second = QRectF(first)
        second.moveBottomRight(room.bottomRight())
        return {side: self._fitted(side, half) for side, half in zip(sides, (first, second), strict=True)}

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(GROUND))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            places, panes = self.places(), self._panes()
            overlaid = len(places) == 2 and self._view.mode != "side"
            for order, (side, place) in enumerate(places.items()):
                painter.save()
                painter.setClipRect(panes[side])
                if order and self._view.mode == "wipe":
                    painter.setClipRect(panes[side] & QRectF(self._divider(), 0, self.width(), self.height()))
                if order and self._view.mode == "difference":
                    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Difference)
                else:
                    painter.fillRect(place.toRect(), Qt.GlobalColor.black)
                painter.drawImage(place.toRect(), self._image(side, place))
                painter.restore()
            for order, (side, place) in enumerate(places.items()):
                self._caption(painter, side, panes[side], right=overlaid and order == 1)
                painter.setClipRect(panes[side])
                draw_strokes(painter, self._strokes(side), place)
                painter.setClipping(False)
            if overlaid and self._view.mode == "wipe":
                self._draw_divider(painter, panes[0])

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Zooms about the pointer."""
        point, before = event.position(), self.places()
        for side, pane in self._panes().items():
            if pane.contains(point):
                zoom = min(max(self._zoom * 1.25 ** (event.angleDelta().y() / 120), 1), _MOST_ZOOM)
                corner = point - (point - before[side].topLeft()) * (zoom / self._zoom)
                self._zoom = zoom
                self._put(corner, pane)
                break

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pane, self._grabbed = self._panes().get(0), event.position()
        if self._view.pen and event.button() == _LEFT and pane and pane.contains(event.position()):
            self._player.pause()
            self._line = [_share(event.position(), self.places()[0])]
        else:
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point, places, panes = event.position(), self.places(), self._panes()
        if self._line and 0 in places:
            self._line = [*self._line, _share(point, places[0])][:_MOST_POINTS]
        elif self._view.mode == "wipe" and len(panes) == 2 and event.buttons() == _LEFT:
            self._wipe = _share(point, panes[0])[0]
        elif panes:
            side = next(iter(panes))
            self._put(places[side].topLeft() + point - self._grabbed, panes[side])
        self._grabbed = point
        self.update()

    def _put(self, corner: QPointF, pane: QRectF) -> None:
        """Move the picture's top left corner, as far as keeps the pane full."""
        if self._zoom > 1:
            self._pivot = QPointF(
                *_share(pane.topLeft() + (pane.topLeft() - corner) / (self._zoom - 1), pane)
            )
        self.update()

    def _fit(self) -> None:
        self._zoom = 1.0

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        finished, self._line = self._unfinished(), []
        if finished:
            self._view.set_draft((*self._view.draft, *finished))

    def _image(self, side: int, place: QRectF) -> QImage:
        """A painter skips pixels at under half size, which breaks up lettering and loses sparks."""
        image, size = wrap(self._player.pictures[side]), place.toRect().size() * self.devicePixelRatioF()
        if 2 * size.width() >= image.width():
            return image
        return image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)

    def _unfinished(self) -> tuple[Drawn, ...]:
        return (
            (Drawn(points=tuple(self._line), color=self._view.pen),) if self._line and self._view.pen else ()
        )

    def _strokes(self, side: int) -> tuple[Drawn, ...]:
        frame = self._player.pictured_frame
        here = (mark for mark in self.marks if mark.side == side and mark.first <= frame <= mark.last)
        made = tuple(stroke for mark in here for stroke in mark.note.strokes)
        return made if side else (*made, *self._view.draft, *self._unfinished())

    def _fitted(self, side: int, room: QRectF) -> QRectF:
        height, width, _ = self._player.pictures[side].shape
        place = QRectF(
            QPointF(), QSizeF(width, height).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
        )
        place.moveCenter(room.center())
        return place

    def _divider(self) -> float:
        place = self._panes()[0]
        return round(place.left() + place.width() * self._wipe)

    def _draw_divider(self, painter: QPainter, place: QRectF) -> None:
        x = self._divider()
        painter.setPen(QPen(QColor(TEXT), 1.5))
        painter.drawLine(QPointF(x, place.top()), QPointF(x, place.bottom()))
        painter.setBrush(QColor(GROUND))
        painter.drawRoundedRect(QRectF(x - 5, place.center().y() - 14, 10, 28), 5, 5)

    def _caption(self, painter: QPainter, side: int, place: QRectF, right: bool) -> None:
        strip = QRectF(place.left(), place.top() - _CAPTION, place.width(), _CAPTION)
        across = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
        painter.setPen(QColor(TEXT if side else ACCENT))
        painter.drawText(strip, across | Qt.AlignmentFlag.AlignVCenter, "".join(self.captions[side:][:1]))
