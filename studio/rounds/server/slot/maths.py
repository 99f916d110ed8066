"""Whole rounds. The same id, game and stake always give the same round."""

from random import Random

from studio.rounds.server.slot.features import free_spins, hold_and_win
from studio.rounds.server.slot.paytable import PRIZE, STRIPS, cells_of
from studio.rounds.server.slot.plans import PRIZES_TO_TRIGGER, Game, Plan, lively_plan
from studio.rounds.server.slot.spins import Spinner
from studio.rounds.slot import Feature, SlotRound


def spin_round(round_id: str, game: Game, stake: int, plan: Plan | None = None) -> SlotRound:
    dice = Random(round_id)
    plan, spinner = plan or lively_plan(dice), Spinner(dice, game, stake)
    spin = spinner.spin(plan.spin)
    features: list[Feature] = []
    # Hold and Win comes first, while the prizes that opened it are still on the reels.
    if len(cells_of(spin.last_board, PRIZE)) >= PRIZES_TO_TRIGGER:
        features.append(hold_and_win(spinner, plan, spin.last_board))
    if spin.trigger:
        total = spin.total + sum(feature.win for feature in features)
        features.append(free_spins(spinner, plan, spin.trigger.spins, total))
    payout = spin.total + sum(feature.win for feature in features)
    return SlotRound(
        id=round_id, bet=stake, cost=stake, spin=spin, features=tuple(features), payout=payout, strips=STRIPS
    )
