"""Where the cells of a board of any shape lie."""

from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate

from studio.flow.parts.reels.stamps import Place
from studio.project.flow.parts.reels import GridSize, ReelSettings
from studio.project.flow.parts.registry import REELS
from studio.rounds.slot import Board, Cell
from studio.timeline.director import Director
from studio.timeline.spots import Spot

WIDEST_CELL = 1.15
SMALLEST_CELL = 8
"""Of those that are fitted to the room, however much of it the gaps take."""


class Grid:
    """Reels of uneven height are centred."""

    def __init__(self, show: Director, shape: tuple[int, ...]) -> None:
        settings: ReelSettings = show.project.flow.parts[REELS]
        own = settings.portrait if show.take.orientation == "portrait" else settings.landscape
        gaps, self.motion = settings.grid, settings.motion
        reels, rows, self.shape = len(shape), max(shape), shape
        widest = own.cell_width or max((own.room_width - gaps.reel_gap * (reels - 1)) / reels, SMALLEST_CELL)
        tallest = max((own.room_height - gaps.row_gap * (rows - 1)) / rows, SMALLEST_CELL)
        self.cell_height = own.cell_height or int(min(widest, tallest))
        self.cell_width = own.cell_width or int(min(widest, self.cell_height * WIDEST_CELL))
        self._across = self.cell_width + gaps.reel_gap
        self._down = self.cell_height + gaps.row_gap
        self.width = self._across * reels - gaps.reel_gap
        self.height = self.height_of(rows)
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

    def height_of(self, rows: int) -> int:
        return self._down * (rows - 1) + self.cell_height

    def offset(self, reel: float, row: float, rows: int) -> tuple[float, float]:
        return (reel - (len(self.shape) - 1) / 2) * self._across, (row - (rows - 1) / 2) * self._down

    def spot(self, layer: str, reel: int, row: float) -> Spot:
        return self._spots[layer].moved(*self.offset(reel, row, self.shape[reel]))

    def reel_spot(self, layer: str, reel: int) -> Spot:
        return self.spot(layer, reel, (self.shape[reel] - 1) / 2)

    def window(self, reel: int, rows: range | None = None) -> tuple[float, float]:
        """The top and bottom, on the stage, of a reel or of some of its rows."""
        rows, half = rows or range(self.shape[reel]), self.cell_height / self._down / 2
        return self.spot("symbols", reel, rows[0] - half).y, self.spot("symbols", reel, rows[-1] + half).y


def in_size(board: Board, size: GridSize) -> Board:
    """Cut down, or filled out with its own symbols."""
    if size.reels in (0, len(board)) and all(size.rows in (0, len(reel)) for reel in board):
        return board
    symbols = [each for reel in board for each in reel]
    heights = [len(board[reel % len(board)]) for reel in range(size.reels or len(board))]
    starts = [0, *accumulate(heights)]
    return tuple(
        tuple(symbols[(starts[reel] + row) % len(symbols)] for row in range(size.rows or rows))
        for reel, rows in enumerate(heights)
    )
