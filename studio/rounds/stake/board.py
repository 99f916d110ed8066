"""A book's board, with any hidden row above and below, and the part of it that the player sees."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import repeat
from typing import Any

from studio.base.errors import InputError
from studio.base.model import validate
from studio.rounds.slot import MAX_REELS, MAX_ROWS, Board, Cell, CheckedBoard, Symbol
from studio.rounds.stake.events import BookSymbol, Position, TumbleBoard, Wild


def at_bet(amount: int, bet: int) -> int:
    """A book's amount in minor units, rounded half up."""
    return (amount * bet + 50) // 100


@lru_cache(maxsize=1024)
def read_symbol(given: BookSymbol, bet: int) -> Symbol:
    prize = None if given.prize is None else at_bet(given.prize, bet)
    fields = {"name": given.name, "scatter": given.scatter, "multiplier": given.multiplier, "prize": prize}
    return validate(Symbol, fields)


class BookBoard:
    def __init__(self, reels: list[list[BookSymbol]], bet: int, hidden: int) -> None:
        if any(len(reel) <= 2 * hidden for reel in reels):
            raise InputError("a reel needs a row between its two hidden ones")
        self._bet, self._hidden = bet, hidden
        self._reels = [self._symbols(reel) for reel in reels]

    def visible(self) -> Board:
        board = [tuple(reel[self._hidden : len(reel) - self._hidden]) for reel in self._reels]
        fits = 0 < len(board) <= MAX_REELS and max(map(len, board)) <= MAX_ROWS
        return CheckedBoard(board) if fits else tuple(board)

    def cell(self, position: Position, first: int | None = None) -> Cell | None:
        """None in a hidden row. `first` is what the event calls the first visible row, if not its place."""
        reel, hidden = position.reel, self._hidden
        row = position.row - (hidden if first is None else first)
        if reel >= len(self._reels) or not 0 <= row + hidden < len(self._reels[reel]):
            raise InputError(f"reel {reel}, row {position.row} is not on the board")
        return (reel, row) if 0 <= row < len(self._reels[reel]) - 2 * hidden else None

    def cells(self, positions: Iterable[Position], first: int | None = None) -> list[Cell]:
        """The visible ones, each once."""
        return list(dict.fromkeys(filter(None, map(self.cell, positions, repeat(first)))))

    def with_cells(self, value: Any, first: int | None) -> Any:
        """The `cell` of a position in a hidden row, or off the board, is null."""
        if isinstance(value, list):
            return [self.with_cells(each, first) for each in value]
        if not isinstance(value, dict):
            return value
        found = {key: self.with_cells(each, first) for key, each in value.items()}
        if self._reels and "cell" not in found and type(found.get("reel")) is type(found.get("row")) is int:
            found["cell"] = None
            with suppress(InputError):
                cell = self.cell(Position(found["reel"], found["row"]), first) if found["reel"] >= 0 else None
                found["cell"] = cell and [*cell]
        return found

    def expand(self, wild: Wild) -> tuple[Cell, Symbol]:
        """Fill the wild's reel with it. Gives the cell that it grows from."""
        seen, reel = self.cell(wild), self._reels[wild.reel]
        height = len(reel) - 2 * self._hidden
        source = seen or (wild.reel, 0 if wild.row == 0 else height - 1)
        landed = reel[wild.row]
        multiplier = landed.multiplier if wild.mult is None else wild.mult
        symbol = read_symbol(BookSymbol(landed.name, multiplier=multiplier), self._bet)
        reel[self._hidden : self._hidden + height] = [symbol] * height
        return source, symbol

    def tumble(self, event: TumbleBoard) -> None:
        gone = {(each.reel, each.row) for each in event.explodingSymbols}
        if len(event.newSymbols) != len(self._reels):
            raise InputError(f"newSymbols needs a list for each of the {len(self._reels)} reels")
        for number, (reel, new) in enumerate(zip(self._reels, event.newSymbols, strict=True)):
            survivors = [each for row, each in enumerate(reel) if (number, row) not in gone]
            if len(survivors) + len(new) != len(reel):
                raise InputError(f"reel {number} loses {len(reel) - len(survivors)} and gains {len(new)}")
            reel[:] = self._symbols(new) + survivors

    def _symbols(self, given: list[BookSymbol]) -> list[Symbol]:
        return [*map(read_symbol, given, repeat(self._bet))]
