"""Free spins, and Hold and Win."""

from studio.rounds.server.slot import paytable
from studio.rounds.server.slot.paytable import CELLS, REELS, ROWS, as_board, cells_of
from studio.rounds.server.slot.plans import Plan, SpinPlan
from studio.rounds.server.slot.spins import Spinner
from studio.rounds.slot import (
    Board,
    Cell,
    Collection,
    Expansion,
    FreeSpins,
    HoldAndWin,
    Prize,
    Respin,
    Spin,
    Symbol,
)

MOST_HELD_WILDS = 2
RESPINS = 3
LANDING_CHANCE = 0.075
"""For each free cell, on each respin."""
JACKPOTS = {"Mini": 20, "Minor": 50, "Major": 200}
FULL_BOARD_JACKPOT = "Grand", 1000
"""Jackpots are multiples of the stake."""
_BLANK = Symbol(name=paytable.BLANK)


def free_spins(spinner: Spinner, plan: Plan, awarded: int, total: int) -> FreeSpins:
    dice, count = spinner.dice, awarded
    retriggering = dice.sample(range(1, awarded), plan.retriggers)
    spins: list[Spin] = []
    held: list[Expansion] = []
    while len(spins) < count:
        may_expand = plan.free_spins == "held_wilds" and len(held) < MOST_HELD_WILDS
        each = SpinPlan(
            lines=dice.choices((0, 1, 2), (35, 50, 15))[0],
            rich=dice.random() < 0.1,
            scatters="enough" if len(spins) in retriggering else "one" if dice.random() < 0.2 else "none",
            wilds=int(may_expand and dice.random() < 0.4),
            cascades=plan.free_spins == "cascades",
            boosted=dice.random() < 0.25,
        )
        spins.append(spin := spinner.spin(each, spins[-1].total if spins else total, count, held))
        held = [wild.model_copy(update={"held": True}) for wild in spin.expansions]
        count = spin.trigger.spins if spin.trigger else count
    return FreeSpins(awarded=awarded, spins=tuple(spins), win=spins[-1].total - total)


def hold_and_win(spinner: Spinner, plan: Plan, board: Board) -> HoldAndWin:
    """Whatever lands locks, and resets the counter. A collector is worth all the plain prizes in sight."""
    first = {(reel, row): board[reel][row] for reel, row in cells_of(board, paytable.PRIZE)}
    held, left = dict(first), RESPINS
    respins: list[Respin] = []
    while left and len(held) < len(CELLS):
        landed = [cell for cell in CELLS if cell not in held and spinner.dice.random() < LANDING_CHANCE]
        for cell in landed:
            held[cell] = _landing(spinner, plan.jackpot and len(held) == len(first))
        sources = cells_of(_board(held), paytable.PRIZE)
        worth = sum(held[cell].prize or 0 for cell in sources)
        collectors = [cell for cell in landed if held[cell].name == paytable.COLLECTOR]
        held |= dict.fromkeys(collectors, Symbol(name=paytable.COLLECTOR, prize=worth))
        left = 0 if len(held) == len(CELLS) else RESPINS if landed else left - 1
        collections = tuple(Collection(cell=cell, sources=sources, amount=worth) for cell in collectors)
        respins.append(Respin(board=_board(held), locked=tuple(landed), collections=collections, left=left))
    prizes = [
        Prize(cell=cell, amount=held[cell].prize or 0, jackpot=held[cell].jackpot) for cell in sorted(held)
    ]
    if len(held) == len(CELLS):
        name, times = FULL_BOARD_JACKPOT
        prizes.append(Prize(amount=spinner.stake * times, jackpot=name))
    return HoldAndWin(
        board=_board(first),
        locked=tuple(first),
        awarded=RESPINS,
        respins=tuple(respins),
        prizes=tuple(prizes),
        win=sum(prize.amount for prize in prizes),
    )


def _landing(spinner: Spinner, jackpot: bool) -> Symbol:
    luck = spinner.dice.random()
    if jackpot or luck < 0.1:
        name = spinner.dice.choices(list(JACKPOTS), (6, 3, 1))[0]
        return Symbol(name=paytable.JACKPOT, jackpot=name, prize=spinner.stake * JACKPOTS[name])
    return Symbol(name=paytable.COLLECTOR) if luck < 0.25 else spinner.prize()


def _board(held: dict[Cell, Symbol]) -> Board:
    return as_board([[held.get((reel, row), _BLANK) for row in range(ROWS)] for reel in range(REELS)])
