"""Which reels anticipate the BONUS symbol. It reads the result, and changes nothing in it."""

from typing import NamedTuple

from studio.project.slot_rules import SlotRules
from studio.rounds.slot import Cell, Spin


class Suspense(NamedTuple):
    reels: tuple[int, ...]
    symbols: tuple[Cell, ...]
    """Every visible BONUS symbol."""
    lands: bool


def suspense_of(spin: Spin, rules: SlotRules, in_free_spins: bool) -> Suspense:
    setting = rules.anticipation
    symbols = tuple(
        (reel, row)
        for reel, column in enumerate(spin.board)
        for row, symbol in enumerate(column)
        if (symbol.name == setting.symbol if setting.symbol else symbol.scatter)
    )
    required = setting.required_in_free_spins if in_free_spins else setting.required
    held = {each.cell[0] for each in spin.expansions if each.held and rules.expanding_wild}

    def anticipates(reel: int) -> bool:
        if setting.source == "server_hint":
            return reel < len(spin.hint) and spin.hint[reel] != 0
        eligible = not setting.eligible_reels or reel + 1 in setting.eligible_reels
        revealed = sum(each < reel for each, _ in symbols)
        return eligible and reel >= setting.starts_after_reel and revealed == required - 1

    wanted = setting.enabled and rules.bonus
    reels = tuple(
        reel for reel in range(len(spin.board)) if wanted and reel not in held and anticipates(reel)
    )
    return Suspense(reels, symbols, lands=len(symbols) >= required)
