"""One spin, paid or free: its board, and then whatever that board pays."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from studio.rounds.server.slot import paytable
from studio.rounds.server.slot.paytable import (
    CELLS,
    PAYLINES,
    PAYS,
    REELS,
    ROWS,
    as_board,
    cells_of,
    line_wins,
)
from studio.rounds.server.slot.plans import Game, SpinPlan
from studio.rounds.slot import Board, Boost, Cell, Expansion, Modifiers, Spin, Step, Symbol, Trigger, Tumble

WILD_REELS = (1, 2, 3)
MOST_CASCADES = 6
CHAIN_CHANCE = 0.55
"""That a refill is drawn again and again until it wins."""
FREE_SPINS, MORE_FREE_SPINS = 5, 3
_REFILL_TRIES = 40
_ORDINARY = [Symbol(name=name) for name in PAYS]


@dataclass(frozen=True)
class Spinner:
    dice: Random
    game: Game
    stake: int

    def spin(self, plan: SpinPlan, total: int = 0, awarded: int = 0, held: Sequence[Expansion] = ()) -> Spin:
        """`total` is the round's win so far, and `awarded` its free spins: none before the paid spin."""
        needed = self.game.scatters_to_retrigger if awarded else self.game.scatters_to_trigger
        needed *= self.game.bonus
        board, expansions = self._land(plan, needed, held)
        landed = Spin(board=board, expansions=expansions)
        wins = line_wins(landed.expanded_board, self.stake)
        if wins and plan.cascades and self.game.cascade:
            steps = self._cascade(landed.expanded_board)
        else:
            steps = (Step(wins=wins, spin_win=sum(win.amount for win in wins)),) if wins else ()
        last = landed.model_copy(update={"steps": steps}).last_board
        boosters, scatters = cells_of(last, paytable.MULTIPLIER), cells_of(last, paytable.SCATTER)
        times = int(sum(last[reel][row].multiplier or 0 for reel, row in boosters))
        win = steps[-1].spin_win * (times or 1) if steps else 0
        spins = awarded + MORE_FREE_SPINS if awarded else FREE_SPINS
        return Spin(
            board=board,
            expansions=expansions,
            steps=steps,
            boost=Boost(cells=boosters, multiplier=times) if win and times else None,
            win=win,
            total=total + win,
            trigger=Trigger(cells=scatters, spins=spins) if 0 < needed <= len(scatters) else None,
        )

    def prize(self) -> Symbol:
        halves = self.dice.choices((1, 2, 4, 6, 10), (25, 35, 20, 12, 8))[0]
        return Symbol(name=paytable.PRIZE, prize=max(self.stake * halves // 2, 1))

    def _land(
        self, plan: SpinPlan, needed: int, held: Sequence[Expansion]
    ) -> tuple[Board, tuple[Expansion, ...]]:
        dice, game = self.dice, self.game
        reels = [dice.sample(_ORDINARY, ROWS) for _ in range(REELS)]
        for path in dice.sample(PAYLINES, plan.lines):
            symbol = Symbol(name=dice.choice(paytable.HIGH_SYMBOLS)) if plan.rich else dice.choice(_ORDINARY)
            for reel in range(REELS if plan.rich else dice.choices((3, 4, 5), (5, 3, 2))[0]):
                reels[reel][path[reel]] = symbol
        full = {each.cell[0] for each in held}
        special = {(reel, row): each.symbol for each in held for reel, row in CELLS if reel == each.cell[0]}
        scatter = Symbol(name=paytable.SCATTER, scatter=True)
        special |= dict.fromkeys(self._scatter_cells(plan, needed, full), scatter)

        vacant = [reel for reel in WILD_REELS if all(reel != each for each, _ in special)]
        expansions = list(held)
        for reel in sorted(dice.sample(vacant, min(plan.wilds, len(vacant)))):
            cell, times = (reel, dice.randrange(ROWS)), dice.choice((None, 2, 2, 3))
            special[cell] = Symbol(name=paytable.WILD, multiplier=times if game.expanding_wild else None)
            if game.expanding_wild:
                expansions.append(Expansion(cell=cell, symbol=special[cell]))
                full.add(reel)

        extras = [self.prize() for _ in range(plan.prizes * game.hold_and_win)]
        if plan.boosted and plan.cascades and game.cascade:
            extras.append(Symbol(name=paytable.MULTIPLIER, multiplier=dice.choice((2, 3, 5))))
        spare = [cell for cell in CELLS if cell not in special and cell[0] not in full]
        special |= dict(zip(dice.sample(spare, len(spare)), extras, strict=False))
        for (reel, row), symbol in special.items():
            reels[reel][row] = symbol
        return as_board(reels), tuple(expansions)

    def _scatter_cells(self, plan: SpinPlan, needed: int, full: set[int]) -> list[Cell]:
        """One to a reel, for as long as there are reels enough."""
        count = min({"none": 0, "one": 1, "one_short": needed - 1, "enough": needed}[plan.scatters], needed)
        reels = [reel for reel in self.game.scatter_reels if reel not in full]
        in_order = max(needed - 1, 0) if plan.early else 0
        reels[in_order:] = self.dice.sample(reels[in_order:], len(reels[in_order:]))
        rows = {reel: self.dice.sample(range(ROWS), ROWS) for reel in reels}
        return [(reel, rows[reel][turn]) for turn in range(ROWS) for reel in reels][: max(count, 0)]

    def _cascade(self, board: Board) -> tuple[Step, ...]:
        """Each win after the first is multiplied by one more."""
        steps: list[Step] = []
        wins, won = line_wins(board, self.stake), 0
        while wins:
            removed = tuple(sorted({cell for win in wins for cell in win.cells}))
            won += sum(win.amount for win in wins)
            goes_on = len(steps) + 1 < MOST_CASCADES and self.dice.random() < CHAIN_CHANCE
            board, multiplier = self._refill(board, removed, goes_on), len(steps) + 2
            next_wins = line_wins(board, self.stake, multiplier)
            modifiers = Modifiers(multiplier=multiplier) if next_wins else None
            tumble = Tumble(removed=removed, board=board)
            steps.append(Step(wins=wins, spin_win=won, tumble=tumble, modifiers=modifiers))
            wins = next_wins
        return tuple(steps)

    def _refill(self, board: Board, removed: Sequence[Cell], to_win: bool) -> Board:
        kept = [
            [board[reel][row] for row in range(ROWS) if (reel, row) not in removed] for reel in range(REELS)
        ]
        for _ in range(_REFILL_TRIES):
            board = as_board([self.dice.sample(_ORDINARY, ROWS - len(reel)) + reel for reel in kept])
            if bool(line_wins(board, self.stake)) == to_win:
                break
        return board
