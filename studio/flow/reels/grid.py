"""Where the cells of a board of any shape lie."""

from collections.abc import Iterator
from functools import cached_property

from studio.flow.reels.stamps import Place
from studio.rounds.slot import Cell
from studio.timeline.director import Director
from studio.timeline.spots import Spot

ROOM = {"landscape": (820, 470), "portrait": (640, 640)}
"""What the reels may fill, in their layer's pixels."""
WIDEST_CELL = 1.15


class Grid:
    """Reels of uneven height are centred."""

    def __init__(self, show: Director, shape: tuple[int, ...]) -> None:
        room_width, room_height = ROOM[show.take.orientation]
        self.shape = shape
        self.cell_height = int(min(room_width / len(shape), room_height / max(shape)))
        self.cell_width = int(min(room_width / len(shape), self.cell_height * WIDEST_CELL))
        self.width, self.height = self.cell_width * len(shape), self.cell_height * max(shape)
        self.cell = self.cell_width, self.cell_height
        self._spots = show.spots

    def cells(self) -> Iterator[Cell]:
        return ((reel, row) for reel, rows in enumerate(self.shape) for row in range(rows))

    @cached_property
    def places(self) -> dict[Cell, Place]:
        return {
            (reel, row): Place(f"cell[{reel}][{row}]", *self.offset(reel, row, self.shape[reel]))
            for reel, row in self.cells()
        }

    def offset(self, reel: float, row: float, rows: int) -> tuple[float, float]:
        return (reel - (len(self.shape) - 1) / 2) * self.cell_width, (row - (rows - 1) / 2) * self.cell_height

    def spot(self, layer: str, reel: int, row: float) -> Spot:
        return self._spots[layer].moved(*self.offset(reel, row, self.shape[reel]))

    def reel_spot(self, layer: str, reel: int) -> Spot:
        return self.spot(layer, reel, (self.shape[reel] - 1) / 2)

    def window(self, reel: int, rows: range | None = None) -> tuple[float, float]:
        """The top and bottom, on the stage, of a reel or of some of its rows."""
        rows = rows or range(self.shape[reel])
        return self.spot("symbols", reel, rows.start - 0.5).y, self.spot("symbols", reel, rows.stop - 0.5).y
