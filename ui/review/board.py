"""Every player-visible state as a card, so that gaps are plain."""

from collections import Counter
from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QLabel, QListView, QListWidget, QListWidgetItem, QWidget

from studio.base.plurals import counted
from ui.review.cards import CARD_ROLE, Card, CardPainter, cards_of
from ui.review.new_versions import capture_gaps
from ui.review.thumbnails import Thumbnails
from ui.review.words import COLOURS
from ui.widgets.bars import add_commands, add_stretch, new_bar
from ui.widgets.pieces import button, row, stack, text
from ui.workbench import Workbench

_NARROWEST = 182


def _tallied(count: int, badge: str) -> str:
    if badge in ("candidate", "placeholder"):
        return counted(count, badge)
    return f"{count} {'with ' * (badge in ('changes requested', 'evidence'))}{badge}"


class Grid(QListWidget):
    """Its cards share the whole width."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 2 * self.frameWidth() - 8
        width = room // max(room // _NARROWEST, 1)
        self.setGridSize(QSize(width, CardPainter.height_for(width)))
        super().resizeEvent(event)


class Board(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.cards: list[Card] = []
        self._desk, self._thumbnails = bench.review, Thumbnails(bench)
        self._tally = text(style="hint")
        self._tally.setAccessibleName("Tally")
        self._tally.setWordWrap(False)
        title = "Capture All Missing and Stale"
        self._capture = button(bench.tasks, title, partial(capture_gaps, self, bench), "primary")
        heading = row(QLabel("Board", objectName="title", margin=4), self._tally, self._capture)
        heading.setSizePolicy(self._tally.sizePolicy())
        bar = new_bar("Board")
        bar.addWidget(heading)
        self.grid = grid = Grid(objectName="board", accessibleName="States", mouseTracking=True)
        grid.setViewMode(QListView.ViewMode.IconMode)
        grid.setMovement(QListView.Movement.Static)
        grid.setResizeMode(QListView.ResizeMode.Adjust)
        grid.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        grid.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        grid.setItemDelegate(CardPainter(grid, self._thumbnails))
        for signal in (grid.itemClicked, grid.itemActivated):
            signal.connect(self._open)
        self._ways_out = new_bar("Hand-off")
        stack(self, bar, grid, self._ways_out, margin=0, spacing=0)
        self._thumbnails.arrived.connect(grid.viewport().update)
        self._desk.changed.connect(self._refresh)

    def take_commands(self, actions: Mapping[str, QAction]) -> None:
        add_commands(self._ways_out, actions, "send_for_review", "import_review", titled=True)
        add_stretch(self._ways_out)
        add_commands(self._ways_out, actions, "flow_document", "export_pack", titled=True)

    def _open(self, item: QListWidgetItem) -> None:
        card = self.cards[self.grid.row(item)]
        self._desk.choose(card.state, card.reference)

    def _refresh(self) -> None:
        desk, watch = self._desk, self._desk.watch
        if not (watch.seen and desk.on_board):
            return
        if (cards := cards_of(desk)) != self.cards:
            self.cards, place = cards, self.grid.verticalScrollBar().value()
            self.grid.clear()
            for card in cards:
                item = QListWidgetItem(card.state, self.grid)
                item.setData(CARD_ROLE, lambda card=card: card)
                item.setToolTip(card.tip)
            self.grid.doItemsLayout()
            self.grid.verticalScrollBar().setValue(place)
        counts = Counter(badge for card in cards for badge in card.badges)
        tally = [_tallied(counts[badge], badge) for badge in (*COLOURS, "N/A") if counts[badge]]
        tally += [watch.survey.problem] if watch.survey and watch.survey.problem else []
        self._tally.setText("  ·  ".join(tally if watch.up_to_date else [*tally, "checking…"]))
        self._capture.setEnabled(bool(watch.survey and watch.survey.gaps) and not desk.capturing)
