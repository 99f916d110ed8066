"""What a list of rounds says of each."""

from collections.abc import Iterator
from enum import IntFlag, auto
from typing import Any, NamedTuple

from studio.rounds.cards import STAGES, CardRound
from studio.rounds.slot import FreeSpins, SlotRound, Spin, spins_of


class Trait(IntFlag):
    FREE_SPINS = auto()
    RETRIGGER = auto()
    HOLD_AND_WIN = auto()
    EXPANDING_WILD = auto()
    CASCADE = auto()
    MAX_WIN = auto()
    THREE_HANDS = auto()
    FOUR_HANDS = auto()
    TIE = auto()
    UNKNOWN_EVENT = auto()


CARD_TRAITS = Trait.THREE_HANDS | Trait.FOUR_HANDS | Trait.TIE
TRAIT_NAMES = {trait: str(trait.name).replace("_", " ").capitalize() for trait in Trait} | {
    Trait.HOLD_AND_WIN: "Hold and Win"
}


class Summary(NamedTuple):
    traits: int = 0
    payout: int = 0
    bet: int = 0
    """Both are 0 in the card game, where they depend on how the player bets."""
    winning_odds: tuple[tuple[int, ...], ...] = ()
    """In the card game, for each stage that takes bets and each hand: its odds if it wins, or 0."""


def own_events(result: SlotRound) -> Iterator[dict[str, Any]]:
    """Wherever they are in it, in their order."""

    def of_spin(spin: Spin) -> Iterator[dict[str, Any]]:
        yield from spin.events
        yield from (event for step in spin.steps for event in (*step.events, *step.closing_events))
        yield from spin.closing_events

    yield from result.events
    yield from of_spin(result.spin) if result.spin else ()
    for feature in result.features:
        if isinstance(feature, FreeSpins):
            yield from (event for spin in feature.spins for event in of_spin(spin))
        else:
            yield from (event for respin in feature.respins for event in respin.events)
        yield from feature.closing_events


def summarise(result: CardRound | SlotRound) -> Summary:
    if isinstance(result, CardRound):
        odds = tuple(
            tuple(each.odds * (hand in result.winners) for hand, each in enumerate(result.stages[stage]))
            for stage in STAGES[:-1]
        )
        hands = Trait.THREE_HANDS if len(result.hands) == 3 else Trait.FOUR_HANDS
        return Summary(int(hands | Trait.TIE * (len(result.winners) > 1)), winning_odds=odds)
    bonuses = [each for each in result.features if isinstance(each, FreeSpins)]
    spins = spins_of(result)
    found = {
        Trait.FREE_SPINS: bool(bonuses),
        Trait.RETRIGGER: any(spin.trigger for bonus in bonuses for spin in bonus.spins),
        Trait.HOLD_AND_WIN: len(bonuses) < len(result.features),
        Trait.EXPANDING_WILD: any(spin.expansions for spin in spins),
        Trait.CASCADE: any(step.tumble for spin in spins for step in spin.steps),
        Trait.MAX_WIN: result.capped,
        Trait.UNKNOWN_EVENT: bool(result.notices) or any(own_events(result)),
    }
    return Summary(sum(trait for trait, present in found.items() if present), result.payout, result.bet)
