"""The symbols, the paylines, and what a board pays."""

from collections.abc import Sequence
from itertools import takewhile

from studio.rounds.slot import Board, Cell, Symbol, Win

REELS, ROWS = 5, 3
CELLS: tuple[Cell, ...] = tuple((reel, row) for reel in range(REELS) for row in range(ROWS))
WILD, SCATTER, PRIZE, JACKPOT, COLLECTOR, BLANK, MULTIPLIER = "WSPJCXM"
PAYS = {
    "H1": (30, 100, 400),
    "H2": (20, 60, 250),
    "H3": (15, 40, 150),
    "H4": (12, 30, 100),
    "H5": (10, 25, 80),
    "L1": (6, 15, 40),
    "L2": (5, 12, 30),
    "L3": (4, 10, 25),
    "L4": (3, 8, 20),
    "L5": (2, 6, 15),
}
"""For three, four and five in a row, in tenths of the stake."""
HIGH_SYMBOLS = tuple(name for name in PAYS if name.startswith("H"))
SHORTEST_RUN = 3
PAYLINES = (
    (1, 1, 1, 1, 1),
    (0, 0, 0, 0, 0),
    (2, 2, 2, 2, 2),
    (0, 1, 2, 1, 0),
    (2, 1, 0, 1, 2),
    (0, 0, 1, 2, 2),
    (2, 2, 1, 0, 0),
    (1, 0, 0, 0, 1),
    (1, 2, 2, 2, 1),
    (1, 0, 1, 2, 1),
)
STRIPS = tuple(
    tuple([*PAYS, WILD][(step * place + step) % (len(PAYS) + 1)] for place in range(len(PAYS) + 1))
    for step in range(3, 3 + REELS)
)
"""Each reel has every symbol once, in an order of its own. A passing scatter would seem to count."""


def as_board(reels: Sequence[Sequence[Symbol]]) -> Board:
    return tuple(map(tuple, reels))


def cells_of(board: Board, *names: str) -> tuple[Cell, ...]:
    return tuple((reel, row) for reel, row in CELLS if board[reel][row].name in names)


def line_wins(board: Board, stake: int, multiplier: int = 1) -> tuple[Win, ...]:
    """Runs from the first reel, which never has a wild. The multipliers of a run's wilds add up."""
    wins = []
    for line, path in enumerate(PAYLINES, 1):
        name = board[0][path[0]].name
        run = _run(name, [board[reel][row] for reel, row in enumerate(path)])
        if name in PAYS and len(run) >= SHORTEST_RUN:
            times = multiplier * (int(sum(each.multiplier or 0 for each in run)) or 1)
            amount = max(stake * PAYS[name][len(run) - SHORTEST_RUN] // 10, 1) * times
            cells = tuple(enumerate(path[: len(run)]))
            wins.append(
                Win(
                    kind="line",
                    symbol=name,
                    amount=amount,
                    cells=cells,
                    line=line,
                    path=path,
                    multiplier=times,
                )
            )
    return tuple(wins)


def _run(name: str, symbols: Sequence[Symbol]) -> list[Symbol]:
    return list(takewhile(lambda each: each.name in (name, WILD), symbols))
