"""The rounds that a tester can ask for."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from studio.base.errors import InputError
from studio.play.dealers import Dealer, game_of
from studio.project.cue_words import spaced
from studio.project.scenario import Round
from studio.rounds.cards import HAND_COUNTS
from studio.rounds.server.card_dealer import deal_won_by
from studio.rounds.server.slot.outcomes import OUTCOMES, exact_win
from studio.rounds.summary import TRAIT_NAMES, Summary, Trait

MOST_STAKES_WON = 1_000_000


class Choice(NamedTuple):
    title: str
    make: Callable[..., Round]
    """It is given the amount, if the choice has one. It may be slow, or raise `InputError`."""
    amount: int | None = None
    """The win, which the tester may change."""


def choices(dealer: Dealer, stake: int, seed: str) -> list[list[Choice]]:
    """In groups, and only what the project has on."""
    project = dealer.project()
    scenarios = [
        Choice(f"Scenario {name}", partial(getattr, scenario, "round"))
        for name, scenario in project.scenarios.items()
    ]
    if not dealer.invents:
        return [_of_the_pool(dealer, stake, seed), scenarios]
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


def _of_the_pool(dealer: Dealer, stake: int, seed: str) -> list[Choice]:
    """Each kind that the chosen mode has."""
    if (pool := dealer.pool) is None:
        return []
    summaries, big_win = (
        [each.summary for each in pool.rounds(dealer.mode)],
        dealer.project().settings.big_win,
    )

    def pays(tier: str, summary: Summary) -> bool:
        return bool(summary.bet) and big_win.tier_of(summary.payout, summary.bet) == tier

    def has(trait: Trait, summary: Summary) -> bool:
        return bool(summary.traits & trait)

    kinds = {
        "No win": partial(pays, "none"),
        "A small win": partial(pays, "small"),
        **{f"A payout in the {spaced(tier).title()} tier": partial(pays, tier) for tier in big_win.tiers},
        **{title: partial(has, trait) for trait, title in TRAIT_NAMES.items()},
    }
    return [
        Choice(title, partial(pool.deal, seed, stake, dealer.mode, wanted))
        for title, wanted in kinds.items()
        if any(map(wanted, summaries))
    ]
