"""Which reels anticipate the BONUS symbol. It reads the result, and changes nothing in it."""

from collections.abc import Sequence
from typing import NamedTuple

from studio.project.flow.parts.reels import Anticipation
from studio.rounds.slot import Board, Cell


class Suspense(NamedTuple):
    reels: tuple[int, ...]
    symbols: tuple[Cell, ...]
    """Every visible BONUS symbol."""
    lands: bool


def suspense_of(board: Board, hint: Sequence[object], setting: Anticipation, in_free_spins: bool) -> Suspense:
    name = setting.symbol
    symbols = tuple(
        (reel, row)
        for reel, column in enumerate(board)
        for row, symbol in enumerate(column)
        if (symbol.name == name if name else symbol.scatter)
    )
    required = setting.required_in_free_spins if in_free_spins else setting.required

    def anticipates(reel: int) -> bool:
        if setting.source == "server_hint":
            return reel < len(hint) and bool(hint[reel])
        eligible = not setting.eligible_reels or reel + 1 in setting.eligible_reels
        revealed = sum(each < reel for each, _ in symbols)
        return eligible and reel >= setting.starts_after_reel and revealed == required - 1

    possible = setting.enabled and (setting.source == "server_hint" or len(symbols) >= required - 1)
    reels = tuple(filter(anticipates, range(len(board)))) if possible else ()
    return Suspense(reels, symbols, lands=len(symbols) >= required)
