"""What a round shows that is worth a scenario, each with the name that the scenario takes."""

from collections.abc import Iterator
from typing import NamedTuple

from studio.project.names import is_name, words_of
from studio.project.win_tiers import BigWin
from studio.rounds.cards import CardRound
from studio.rounds.slot import Board, HoldAndWin, SlotRound, spins_of
from studio.rounds.summary import Trait, own_events, summarise

_TRAITS = {
    Trait.CASCADE: ("cascade", "A cascade"),
    Trait.EXPANDING_WILD: ("expanding-wild", "An expanding wild"),
    Trait.FREE_SPINS: ("free-spins", "Free spins"),
    Trait.RETRIGGER: ("retrigger", "Free spins that win more"),
    Trait.HOLD_AND_WIN: ("hold-and-win", "Hold and Win"),
    Trait.MAX_WIN: ("max-win", "The maximum win"),
    Trait.TIE: ("tie", "A tie"),
    Trait.THREE_HANDS: ("three-hands", "Three hands"),
    Trait.FOUR_HANDS: ("four-hands", "Four hands"),
}
_LONGEST_CHOICE = 24


class Highlight(NamedTuple):
    rank: int
    """Scenarios are chosen from the lowest up."""
    name: str
    about: str
    spare: bool = False
    """It needs no scenario of its own if another shows it."""
    field: str = ""
    """The round's own field whose value this is."""


NO_WIN = Highlight(0, "no-win", "Nothing is won")
WIN = Highlight(1, "win", "A win below the big-win tiers")
MULTIPLIERS = Highlight(3, "multipliers", "Multipliers on the board")


def slug(text: str, otherwise: str) -> str:
    """`pick-bonus` for `pickBonus`."""
    name = "-".join(words_of(text))[:48]
    return name if is_name(name) else otherwise


def trait_highlight(trait: Trait) -> Highlight:
    return Highlight(3, *_TRAITS[trait])


def near_miss(count: int) -> Highlight:
    return Highlight(3, "anticipation-miss", f"{count} BONUS symbols land, and the next does not")


def bonus_on(reel: int) -> Highlight:
    return Highlight(7, f"bonus-on-reel-{reel + 1}", f"A BONUS symbol lands on reel {reel + 1}", spare=True)


def scatter_reels(board: Board) -> list[int]:
    """The reel of each."""
    return [reel for reel, symbols in enumerate(board) for symbol in symbols if symbol.scatter]


def highlights_of(result: CardRound | SlotRound, big_win: BigWin) -> Iterator[Highlight]:
    traits = Trait(summarise(result).traits)
    yield from (trait_highlight(trait) for trait in traits if trait in _TRAITS)
    if isinstance(result, CardRound):
        if Trait.TIE not in traits:
            yield from (NO_WIN, WIN._replace(about="The bet is on the winning hand"))
        return
    yield from _of_amounts(result, big_win)
    yield from _of_reels(result)
    for kind in {event["type"] for event in own_events(result)}:
        yield Highlight(2, slug(kind, "event"), f"The event {kind}", spare=not spins_of(result))
    for field, value in (result.model_extra or {}).items():
        if value is True or (isinstance(value, str) and 0 < len(value) <= _LONGEST_CHOICE):
            name = slug(field if value is True else f"{field} {value}", "round")
            yield Highlight(6, name, f"Its {field[:40]} is {'true' if value is True else value}", field=field)


def _of_amounts(result: SlotRound, big_win: BigWin) -> Iterator[Highlight]:
    spins = spins_of(result)
    wins = [spin.win for spin in spins] if spins or result.features else [result.payout]
    tier = big_win.tier_of(max(wins, default=0), result.bet)
    if tier in big_win.tiers:
        yield Highlight(4, f"{tier}-win", f"A win of the tier {big_win.tiers[tier].title}")
    elif not (result.features or result.payout):
        yield NO_WIN
    elif not result.features:
        yield WIN


def _of_reels(result: SlotRound) -> Iterator[Highlight]:
    for spin in spins_of(result):
        yield from map(bonus_on, scatter_reels(spin.board))
        changes = any(step.modifiers for step in spin.steps)
        if spin.boost or changes or spin.modifiers.cells:
            yield MULTIPLIERS
    if (paid := result.spin) and not result.features:
        if any(len(step.wins) > 1 for step in paid.steps):
            yield Highlight(1, "several-wins", "Several wins at once")
        if (reels := scatter_reels(paid.board)) and reels[-1] < len(paid.board) - 1:
            yield near_miss(len(reels))
    for feature in (each for each in result.features if isinstance(each, HoldAndWin)):
        if feature.prizes:
            yield Highlight(3, "prizes", "Prizes lock, and are counted")
        if any(prize.jackpot for prize in feature.prizes):
            yield Highlight(3, "jackpot", "A jackpot")
        if any(respin.collections for respin in feature.respins):
            yield Highlight(3, "collector", "A collector gathers prizes")
