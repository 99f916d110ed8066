"""The rounds that a tester can ask for."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from studio.base.errors import InputError
from studio.play.game_sides import game_of
from studio.project.cue_words import spaced
from studio.project.project import Project
from studio.project.scenario import Round
from studio.rounds.cards import HAND_COUNTS
from studio.rounds.server.card_dealer import deal_won_by
from studio.rounds.server.slot.outcomes import OUTCOMES, exact_win

MOST_STAKES_WON = 1_000_000


class Choice(NamedTuple):
    title: str
    make: Callable[..., Round]
    """It is given the amount, if the choice has one. It may be slow, or raise `InputError`."""
    amount: int | None = None
    """The win, which the tester may change."""


def choices(project: Project, stake: int, seed: str) -> list[list[Choice]]:
    """In groups, and only what the project has on."""
    scenarios = [
        Choice(f"Scenario {name}", partial(getattr, scenario, "round"))
        for name, scenario in project.scenarios.items()
    ]
    if project.settings.bets_in_stages:
        hands = [
            Choice(f"Hand {hand + 1} wins", partial(deal_won_by, seed, hand))
            for hand in range(max(HAND_COUNTS))
        ]
        return [[*hands, Choice("A tie", partial(deal_won_by, seed, None))], scenarios]
    game = game_of(project)

    def win(amount: int) -> Round:
        if amount > (most := min(stake * MOST_STAKES_WON, 10**15)):
            raise InputError(
                f"at this stake, the most that can be forced is {project.settings.currency.show(most)}"
            )
        return exact_win(seed, game, stake, amount)

    big_win = project.settings.big_win
    tiers = big_win.thresholds(stake) if big_win.enabled else {}
    amounts = [
        Choice(f"A win on the {spaced(tier).title()} threshold", win, least) for tier, least in tiers.items()
    ]
    outcomes = [
        Choice(title, partial(outcome.find, seed, game, stake))
        for title, outcome in OUTCOMES.items()
        if outcome.possible_in(game)
    ]
    return [[Choice("A win of an exact amount", win, 5 * stake), *amounts], outcomes, scenarios]
