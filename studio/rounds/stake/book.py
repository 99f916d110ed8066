"""A book as a round, or as the little that a list of rounds needs."""

from collections.abc import Sequence
from typing import Any

import msgspec

from studio.base.errors import InputError
from studio.base.model import validate
from studio.rounds.slot import MAX_EVENTS, OwnRound, SlotRound
from studio.rounds.stake.board import at_bet
from studio.rounds.stake.drafts import settle
from studio.rounds.stake.events import CAP_EVENTS, PRIZE_EVENTS, RESPIN_GAME, Outline
from studio.rounds.stake.published import Game
from studio.rounds.stake.reading import HANDLERS, Reading
from studio.rounds.stake.rows import Rows
from studio.rounds.summary import Summary, Trait

_KNOWN = {*HANDLERS, *CAP_EVENTS, "finalWin"}
_TOTALS = {*CAP_EVENTS, "finalWin", "setTotalWin", "setWin"}
"""They only say what the payout comes to."""
_TRAITS = {
    "updateFreeSpin": Trait.FREE_SPINS.value,
    "freeSpinRetrigger": Trait.RETRIGGER.value,
    "newExpandingWilds": Trait.EXPANDING_WILD.value,
    "tumbleBoard": Trait.CASCADE.value,
}


def summarise_book(outlines: Sequence[Outline], game: Game, bet: int) -> Summary:
    if len(outlines) > MAX_EVENTS:
        raise InputError(f"has {len(outlines):,} events; the limit is {MAX_EVENTS:,}")
    # Not `payoutMultiplier`, whose unit differs from file to file.
    stated = next((each.amount for each in reversed(outlines) if each.type == "finalWin"), None)
    try:
        final = msgspec.convert(stated, int, strict=False)
    except msgspec.ValidationError:
        final = -1
    if not 0 <= final <= 10**12:
        raise InputError("needs a finalWin event whose amount is a whole number, from 0 to 10^12")
    names = {each.type for each in outlines}
    traits = sum(map(_TRAITS.__getitem__, _TRAITS.keys() & names))
    if not names.isdisjoint(PRIZE_EVENTS) or RESPIN_GAME in [each.gameType for each in outlines]:
        traits = (traits if "freeSpinEnd" in names else traits & ~Trait.FREE_SPINS.value) | Trait.HOLD_AND_WIN
    if not names.isdisjoint(CAP_EVENTS) or _reaches_cap(outlines, game, final):
        traits |= Trait.MAX_WIN
    if not names <= _KNOWN:
        traits |= Trait.UNKNOWN_EVENT
    return Summary(int(traits), at_bet(final, bet), bet)


def _reaches_cap(outlines: Sequence[Outline], game: Game, final: int) -> bool:
    """`wincap` can be missing. Each win may have been rounded up by a unit, which is no sign of it."""
    wins = [each.amount - 1 for each in outlines if each.type == "setWin" and isinstance(each.amount, int)]
    return sum(wins) > final or (bool(game.max_win) and final / 100 == game.max_win)


def read_book(
    round_id: str, events: list[dict[str, Any]], summary: Summary, game: Game, rows: Rows
) -> SlotRound:
    shared = {
        "id": round_id,
        "bet": summary.bet,
        "cost": round(game.cost * summary.bet),
        "payout": summary.payout,
        "capped": bool(summary.traits & Trait.MAX_WIN),
    }
    reveal = next((event for event in events if event["type"] == "reveal"), None)
    if reveal is None:
        return validate(
            OwnRound, shared | {"events": [each for each in events if each["type"] not in _TOTALS]}
        )
    reading = Reading(game, rows, summary.bet, summary.payout)
    for number, event in enumerate(events):
        if handler := HANDLERS.get(event["type"]):
            try:
                handler[1](reading, msgspec.convert(event, handler[0], strict=False))
            except (InputError, msgspec.ValidationError) as error:
                raise InputError(f"event {number}, {event['type']}: {error}") from error
        elif event["type"] not in _KNOWN:
            reading.pass_on(event)
    settle(reading.paid, reading.features, summary.payout)
    strips = game.strips.get(reveal.get("gameType", ""), ())
    fields = {
        "spin": reading.paid and reading.paid.as_spin(),
        "features": [feature.as_feature() for feature in reading.features],
        "strips": strips if len(strips) == len(reveal["board"]) and all(strips) else (),
        "events": reading.events,
    }
    return validate(SlotRound, shared | fields)
