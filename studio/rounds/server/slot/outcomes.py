"""Rounds to order: the maths is run on seed after seed until one shows what was asked for."""

from collections.abc import Callable
from dataclasses import dataclass

from studio.base.errors import InputError
from studio.rounds.server.slot.maths import spin_round
from studio.rounds.server.slot.plans import PRIZES_TO_TRIGGER, Game, Plan, SpinPlan
from studio.rounds.slot import HoldAndWin, SlotRound, Spin, spins_of

MOST_TRIES = 500
EXACT_WIN_TRIES = 60


@dataclass(frozen=True)
class Outcome:
    plan: Plan
    shows: Callable[[Spin, SlotRound], object]
    """Given the paid spin and its round."""
    needs: tuple[str, ...] = ()
    """What a `Game` must have on."""

    def possible_in(self, game: Game) -> bool:
        return all(getattr(game, name) for name in self.needs)

    def find(self, seed: str, game: Game, stake: int) -> SlotRound:
        for attempt in range(1, MOST_TRIES + 1):
            result = spin_round(f"{seed}-{attempt}", game, stake, self.plan)
            if result.spin and self.shows(result.spin, result):
                return result
        raise InputError("the stand-in server's five reels cannot show that with this project's settings")


def _lines(spin: Spin) -> int:
    return len(spin.steps[0].wins) if spin.steps else 0


def _has_jackpot(result: SlotRound) -> bool:
    return any(
        prize.jackpot for each in result.features if isinstance(each, HoldAndWin) for prize in each.prizes
    )


_TRIGGER, _PRIZES = SpinPlan(scatters="enough", early=True), SpinPlan(prizes=PRIZES_TO_TRIGGER)
OUTCOMES = {
    "No win": Outcome(Plan(), lambda spin, _: not spin.win),
    "One line": Outcome(Plan(SpinPlan(lines=1)), lambda spin, _: _lines(spin) == 1),
    "Three lines": Outcome(Plan(SpinPlan(lines=3)), lambda spin, _: _lines(spin) == 3),
    "High-paying lines": Outcome(Plan(SpinPlan(lines=2, rich=True)), lambda spin, _: _lines(spin) >= 2),
    "Anticipation that misses": Outcome(
        Plan(SpinPlan(scatters="one_short", early=True)), lambda spin, _: not spin.win, ("bonus",)
    ),
    "Free spins": Outcome(Plan(_TRIGGER), lambda spin, _: spin.trigger and not spin.win, ("bonus",)),
    "A win and free spins": Outcome(
        Plan(SpinPlan(lines=1, scatters="enough")), lambda spin, _: spin.trigger and spin.win, ("bonus",)
    ),
    "A retrigger": Outcome(
        Plan(_TRIGGER, retriggers=1),
        lambda _, result: any(spin.trigger for spin in spins_of(result)[1:]),
        ("retriggers",),
    ),
    "Hold and Win": Outcome(Plan(_PRIZES), lambda spin, _: not spin.win, ("hold_and_win",)),
    "A jackpot": Outcome(
        Plan(_PRIZES, jackpot=True),
        lambda spin, result: _has_jackpot(result) and not spin.win,
        ("hold_and_win",),
    ),
    "Expanding wilds": Outcome(Plan(SpinPlan(wilds=2)), lambda spin, _: spin.win, ("expanding_wild",)),
    "A cascade": Outcome(
        Plan(SpinPlan(lines=1, cascades=True)), lambda spin, _: len(spin.steps) >= 3, ("cascade",)
    ),
    "Every module": Outcome(
        Plan(SpinPlan(1, scatters="enough", prizes=PRIZES_TO_TRIGGER, wilds=1, cascades=True), "held_wilds"),
        lambda spin, result: spin.expansions and spin.win and len(result.features) == 2,
        ("bonus", "hold_and_win", "expanding_wild", "cascade"),
    ),
}


def exact_win(seed: str, game: Game, stake: int, amount: int) -> SlotRound:
    """The line wins that come nearest to `amount`, with their pays scaled to reach it exactly."""
    if not amount:
        return OUTCOMES["No win"].find(seed, game, stake)
    plans = [
        Plan(SpinPlan(lines=1 + attempt % 3, rich=attempt % 2 == 1)) for attempt in range(EXACT_WIN_TRIES)
    ]
    rounds = [spin_round(f"{seed}-{attempt}", game, stake, plan) for attempt, plan in enumerate(plans, 1)]
    rounds.append(OUTCOMES["One line"].find(seed, game, stake))
    result, spin = min(
        ((each, each.spin) for each in rounds if each.spin and 0 < _lines(each.spin) <= amount),
        key=lambda pair: abs(pair[0].payout - amount),
    )
    step = spin.steps[0]
    # Every line keeps at least one minor unit, and the first takes what rounding leaves over.
    shares = [1 + (amount - len(step.wins)) * win.amount // spin.win for win in step.wins]
    shares[0] += amount - sum(shares)
    if spin.win != amount:
        wins = (
            win.model_copy(update={"amount": share}) for win, share in zip(step.wins, shares, strict=True)
        )
        step = step.model_copy(update={"wins": tuple(wins), "spin_win": amount})
    spin = spin.model_copy(update={"steps": (step,), "win": amount, "total": amount})
    return result.model_copy(update={"spin": spin, "payout": amount})
