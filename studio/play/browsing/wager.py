"""One bet for every card round of a file, since the records hold none."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from studio.project.scenario import Scenario
from studio.rounds.cards import STAGES, Bet, CardRound


class Wager(NamedTuple):
    hand: int | None
    """None for the winning hand; in a tie, the one with the longest odds."""
    stage: Literal["hole", "flop", "turn"]
    stake: int

    def placed_on(self, scenario: Scenario) -> Scenario:
        deal = scenario.round
        if not isinstance(deal, CardRound):
            return scenario
        best = max(deal.winners, key=lambda hand: deal.stages[self.stage][hand].odds)
        bet = Bet(hand=best if self.hand is None else self.hand, stage=self.stage, stake=self.stake)
        return scenario.model_copy(update={"bets": (bet,)})

    def payouts(self, winning_odds: NDArray[np.int64]) -> NDArray[np.int64]:
        """`winning_odds` is `[round][stage][hand]`."""
        at_stage = winning_odds[:, STAGES.index(self.stage)]
        odds: NDArray[np.int64] = at_stage.max(axis=1) if self.hand is None else at_stage[:, self.hand]
        return (odds * self.stake + 50) // 100
