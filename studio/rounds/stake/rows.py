"""Whether a file's books have hidden rows, and how their events count rows. No book says either."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

import msgspec

from studio.rounds.stake.events import Award, BookSymbol, Position, Reveal, WinInfo

_ENOUGH_CELLS = 300
_TELLING_CELLS = 30
"""So many winning cells, with none in a first or last row, show that those rows are hidden."""
_KEEPS_THE_BOARD = ("setWin", "setTotalWin", "updateTumbleWin", "updateGrid", "updateGlobalMult")


class Rows(NamedTuple):
    hidden: int = 1
    """Above the board, and as many below. Tumbles, wilds, locks and multipliers count from the first."""
    first_in_wins: int = 1
    """What a win calls the first visible row. The maths kit says 1 even where none is hidden."""
    first_in_triggers: int = 1


class _Clue(NamedTuple):
    """A row that an event names, and where on its reel lies a symbol that it could mean."""

    row: int
    height: int
    could_be: frozenset[int]
    wins: bool


def find_rows(books: Iterable[list[dict[str, Any]]], configured: tuple[int, ...]) -> Rows:
    """From where the symbols that win lie in some books' events, and the config's `numRows`, if any."""
    shapes: list[tuple[int, ...]] = []
    clues = list(islice((clue for events in books for clue in _clues(events, shapes)), _ENOUGH_CELLS))
    wins, triggers = ([clue for clue in clues if clue.wins == kind] for kind in (True, False))
    if not shapes or tuple(height - 2 for height in shapes[0]) == configured:
        return Rows()
    first_in_wins = min((1, 0), key=lambda first: _misses(wins, 0, first))
    first_in_triggers = min((1, 0), key=lambda first: _misses(triggers, 0, first))
    with_hidden, without = _misses(wins, 1, 1), _misses(wins, 0, first_in_wins)
    if with_hidden == without:
        # The config that lies beside a file may be another game's.
        is_bare = shapes[0] == configured and len(wins) < _TELLING_CELLS
        is_bare |= not wins and bool(triggers) and _misses(triggers, 0, 1) == 0 < _misses(triggers, 1, 1)
    else:
        is_bare = 2 * without < with_hidden
    return Rows(0, first_in_wins, first_in_triggers) if is_bare or min(map(min, shapes)) < 3 else Rows()


def _misses(clues: list[_Clue], hidden: int, first: int) -> int:
    places = ((clue, clue.row - first + hidden) for clue in clues)
    return sum(not (at in clue.could_be and hidden <= at < clue.height - hidden) for clue, at in places)


def _clues(events: list[dict[str, Any]], shapes: list[tuple[int, ...]]) -> Iterator[_Clue]:
    """Only from boards that stand as they were revealed. Each one's shape is added to `shapes`."""
    board: list[list[BookSymbol]] = []
    # What is wrong with a book is told when it is read.
    with suppress(msgspec.ValidationError):
        for event in events:
            if event["type"] == "reveal":
                board = msgspec.convert(event, Reveal, strict=False).board
                shapes.append(tuple(map(len, board)))
            elif event["type"] == "winInfo":
                for win in msgspec.convert(event, WinInfo, strict=False).wins:
                    yield from _pointing(board, win.positions, win.symbol)
            elif event["type"] in ("freeSpinTrigger", "freeSpinRetrigger"):
                yield from _pointing(board, msgspec.convert(event, Award, strict=False).positions, None)
            elif event["type"] not in _KEEPS_THE_BOARD:
                board = []


def _pointing(board: list[list[BookSymbol]], positions: list[Position], name: str | None) -> Iterator[_Clue]:
    """At symbols of this name or wilds, or with no name at scatters."""
    for position in positions:
        reel = board[position.reel] if position.reel < len(board) else []
        meant = [each.scatter if name is None else each.name == name or bool(each.wild) for each in reel]
        if any(meant):
            rows = frozenset(row for row, could_be in enumerate(meant) if could_be)
            yield _Clue(position.row, len(reel), rows, name is not None)
