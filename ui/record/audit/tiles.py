"""A scrolling column of cards, of which one is chosen."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from ui.widgets.pieces import Tile, fill, stack


class Tiles(QScrollArea):
    clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__(widgetResizable=True, frameShape=QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.tiles: list[Tile] = []

    def show_cards(
        self, cards: Iterable[tuple[str, Sequence[QWidget]]], below: Sequence[QWidget] = ()
    ) -> None:
        """Each card is a name, and what it holds."""
        self.tiles = []
        for number, (name, widgets) in enumerate(cards):
            self.tiles.append(tile := Tile(name, False, partial(self._choose, number)))
            stack(tile, *widgets, margin=6, spacing=2)
        fill(self, [*self.tiles, *below], margin=6)
        self.verticalScrollBar().setValue(0)

    def _choose(self, number: int) -> None:
        for place, tile in enumerate(self.tiles):
            if tile.property("chosen") != (place == number):
                tile.setProperty("chosen", place == number)
                tile.style().polish(tile)
        self.clicked.emit(number)
