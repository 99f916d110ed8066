"""An expression's value, as the cells, boards and wins that the reels work with."""

from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from studio.base.errors import InputError
from studio.base.model import Model, validate
from studio.project.flow.values import StepFault, described, field, fields_of, text, whole
from studio.rounds.slot import MAX_REELS, MAX_ROWS, Board, Cell, CellMultiplier, Expansion, Symbol

M = TypeVar("M", bound=Model)
AtACell = TypeVar("AtACell", CellMultiplier, Expansion)


def as_model(kind: type[M], value: Any) -> M:
    """An event's object may have more fields than are asked for."""
    if type(value) is kind:
        return value
    known = fields_of(value)
    try:
        return validate(kind, {name: field(value, name) for name in kind.model_fields if name in known})
    except InputError as error:
        raise StepFault(f"{described(value)} does not fit: {error.cause}") from None


def as_symbol(value: Any) -> Symbol:
    return as_model(Symbol, {"name": text(value)} if isinstance(value, str | int) else value)


def as_board(value: Any) -> Board:
    def listed(items: Any, most: int) -> Any:
        if not (isinstance(items, list | tuple) and 0 < len(items) <= most):
            raise StepFault(
                f"a board is a list of up to {MAX_REELS} reels, each a list of up to {MAX_ROWS} symbols"
            )
        return items

    # An expression makes only lists, so this is one that the round's model has checked.
    if (
        type(value) is tuple
        and value
        and type(value[0]) is tuple
        and value[0]
        and type(value[0][0]) is Symbol
    ):
        return value
    return tuple(tuple(map(as_symbol, listed(reel, MAX_ROWS))) for reel in listed(value, MAX_REELS))


def as_cells(values: Iterable[Any], board: Board) -> Sequence[Cell]:
    """Those in hidden rows are left out."""
    try:
        # As for a board: the round's model has checked that these are pairs of whole numbers.
        if type(values) is tuple and _cells_of(*map(len, board)).issuperset(values):
            return values
    except TypeError:
        pass  # They are not pairs, but objects that cannot be hashed.
    cells, reels = [], len(board)
    for given in values:
        cell = given if type(given) is tuple and len(given) == 2 else _cell_of(given)
        if cell is not None:
            reel, row = cell
            if not (type(reel) is type(row) is int and 0 <= reel < reels and 0 <= row < len(board[reel])):
                raise StepFault(f"the cell [{described(reel)}, {described(row)}] is not on the board")
            cells.append(cell)
    return cells


@lru_cache(64)
def _cells_of(*shape: int) -> frozenset[Cell]:
    return frozenset((reel, row) for reel, rows in enumerate(shape) for row in range(rows))


def _cell_of(value: Any) -> Cell | None:
    if "cell" in (known := fields_of(value)):
        value = field(value, "cell")
    elif "reel" in known and "row" in known:
        value = field(value, "reel"), field(value, "row")
    if value is not None and not (isinstance(value, list | tuple) and len(value) == 2):
        raise StepFault(f"{described(value)} is not a cell, such as [0, 2]")
    return None if value is None else (whole(value[0]), whole(value[1]))


def with_cells(kind: type[AtACell], values: Iterable[Any], board: Board) -> tuple[AtACell, ...]:
    found = tuple([each if type(each) is kind else as_model(kind, each) for each in values])
    as_cells(tuple([each.cell for each in found]), board)
    return found


def as_reel(value: Any, turning: Container[int]) -> int:
    if whole(value) not in turning:
        raise StepFault(f"reel {value}, counted from 0, is not turning")
    return int(value)
