"""A card of the board: what it says, and how it is drawn."""

from collections import Counter
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from studio.references.decision_words import disputes_in_words
from studio.references.record import Reference
from ui.review.thumbnails import Thumbnails
from ui.review.words import COLOURS, badge_of
from ui.review_state.desk import Desk
from ui.style.theme import ACCENT, CONTROL, DIM_TEXT, GROUND, HOVER, PANEL, TEXT

if TYPE_CHECKING:
    from ui.review_state.survey import StateRow

CARD_ROLE = Qt.ItemDataRole.UserRole
_GAP, _PAD, _LINE = 5, 8, 17


class Card(NamedTuple):
    state: str
    reference: Reference | None
    subtitle: str
    badges: tuple[str, ...]
    instead: str
    """Said where there is no picture."""
    assets: str
    tip: str


def cards_of(desk: Desk) -> list[Card]:
    """The states that need no reference come last."""
    cards = []
    for row in desk.watch.survey.rows if desk.watch.survey else ():
        own = [each for each in desk.watch.references.values() if each.state == row.state.name]
        cards += [_card(desk, row, each) for each in own] or [_card(desk, row, None)]
    return sorted(cards, key=lambda card: "N/A" in card.badges)


def _card(desk: Desk, row: "StateRow", reference: Reference | None) -> Card:
    name, version = row.state.name, reference.current if reference else None
    if reference and version:
        badges = [badge_of(reference, version), *["stale"] * desk.watch.is_stale(reference, version)]
        if reference.disputes and "disputed" not in badges:
            badges.append("disputed")
        badges += ["evidence"] * bool(reference.evidence)
        instead = "On the web" if version.url else ""
    elif row.exempt:
        badges, instead = ["N/A"], row.exempt
    else:
        badges = ["placeholder" if reference else "missing"]
        instead = "No reference yet" if row.state.scenario else "No scenario shows it"
    if (reference.id if reference and version else name) in desk.capturing:
        badges.append("queued")
    counts = sorted(Counter(row.assets.values()).items())
    assets = ", ".join(f"{count} {status}" for status, count in counts) or "none"
    subtitle = reference.id + (f"  v{version.number}" if version else "") if reference else row.about
    lines = [reference.proves if reference else row.about]
    lines += disputes_in_words(reference) if reference else []
    lines += [f"Runtime asset {key}: {status}" for key, status in row.assets.items()]
    tip = f"<p>{'<br>'.join(map(escape, lines))}</p>"
    return Card(name, reference, subtitle, tuple(badges), instead, f"Assets: {assets}", tip)


class CardPainter(QStyledItemDelegate):
    def __init__(self, grid: QListView, thumbnails: Thumbnails) -> None:
        super().__init__(grid)
        self._grid, self._thumbnails = grid, thumbnails

    @staticmethod
    def height_for(width: int) -> int:
        return (width - 2 * _GAP) * 9 // 16 + 3 * _LINE + 2 * _GAP + _PAD + 4

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return self._grid.gridSize()

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        card: Card = index.data(CARD_ROLE)()
        box = option.rect.adjusted(_GAP, _GAP, -_GAP, -_GAP)
        picture = QRect(box.left(), box.top(), box.width(), box.width() * 9 // 16)
        painter.save()
        painter.fillRect(box, QColor(CONTROL if card.reference else PANEL))
        self._picture(painter, picture, card)
        self._badges(painter, picture.adjusted(5, 5, -5, -5), card.badges)
        lines = (
            (card.state, DIM_TEXT if "N/A" in card.badges else TEXT),
            (card.subtitle, DIM_TEXT),
            (card.assets, DIM_TEXT),
        )
        for number, (words, colour) in enumerate(lines):
            line = QRect(
                box.left() + _PAD, picture.bottom() + 6 + number * _LINE, box.width() - 2 * _PAD, _LINE
            )
            self._set_font(painter, 11 if number else 12, bold=not number)
            painter.setPen(QColor(colour))
            cut = Qt.TextElideMode.ElideMiddle if card.reference else Qt.TextElideMode.ElideRight
            fitted = painter.fontMetrics().elidedText(words, cut, line.width())
            painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, fitted)
        if option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus):
            painter.setPen(QColor(ACCENT))
            painter.drawRect(box.adjusted(0, 0, -1, -1))
        painter.restore()

    def _picture(self, painter: QPainter, place: QRect, card: Card) -> None:
        painter.fillRect(place, QColor(GROUND))
        version = card.reference and card.reference.current
        image = self._thumbnails.of(version) if version and version.file else None
        if image is not None and not image.isNull():
            fitted = QRect(
                place.topLeft(), image.size().scaled(place.size(), Qt.AspectRatioMode.KeepAspectRatio)
            )
            fitted.moveCenter(place.center())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(fitted, image)
            return
        painter.setPen(QPen(QColor(HOVER), 1, Qt.PenStyle.DashLine))
        painter.drawRect(place.adjusted(0, 0, -1, -1))
        painter.setPen(QColor(DIM_TEXT))
        words = card.instead if image is None else "Its file is missing or damaged"
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
        painter.drawText(place.adjusted(_PAD, _LINE, -_PAD, -_PAD), flags, words)

    def _badges(self, painter: QPainter, room: QRect, badges: tuple[str, ...]) -> None:
        self._set_font(painter, 9, bold=True)
        painter.setPen(QColor(GROUND))
        place = QRect(room.left(), room.top(), 0, 16)
        for status in badges:
            place.setWidth(painter.fontMetrics().horizontalAdvance(status.upper()) + 10)
            if place.right() > room.right():
                place.moveTo(room.left(), place.bottom() + 4)
            painter.fillRect(place, QColor(COLOURS.get(status, DIM_TEXT)))
            painter.drawText(place, Qt.AlignmentFlag.AlignCenter, status.upper())
            place.moveLeft(place.right() + 4)

    def _set_font(self, painter: QPainter, pixels: int, bold: bool) -> None:
        font = QFont(self._grid.font())
        font.setPixelSize(pixels)
        font.setBold(bold)
        painter.setFont(font)
