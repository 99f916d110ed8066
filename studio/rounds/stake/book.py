"""A book as a round, or as the little that a list of rounds needs."""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from studio.base.errors import InputError
from studio.base.files import parse_json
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


class _Book(msgspec.Struct):
    events: list[msgspec.Raw]


_decode_book = msgspec.json.Decoder(_Book).decode
_READERS: dict[str, tuple[Callable[[msgspec.Raw], Any], Callable[[Reading, Any], None]]] = {
    name: (msgspec.json.Decoder(kind, strict=False).decode, handle)
    for name, (kind, handle) in HANDLERS.items()
}


def event_texts(text: bytes) -> list[msgspec.Raw]:
    """Of a book whose outlines have been read."""
    return _decode_book(text).events


def read_book(
    round_id: str, text: bytes, outlines: Sequence[Outline], summary: Summary, game: Game, rows: Rows
) -> SlotRound:
    """Each event is decoded straight into what is needed of it."""
    events = [*zip((each.type for each in outlines), event_texts(text), strict=True)]
    shared = {
        "id": round_id,
        "bet": summary.bet,
        "cost": round(game.cost * summary.bet),
        "payout": summary.payout,
        "capped": bool(summary.traits & Trait.MAX_WIN),
    }
    if all(kind != "reveal" for kind, _ in events):
        own = [_plain(event) for kind, event in events if kind not in _TOTALS]
        return validate(OwnRound, shared | {"events": own})
    reading = Reading(game, rows, summary.bet, summary.payout)
    for number, (kind, event) in enumerate(events):
        if kind in _READERS:
            decode, handle = _READERS[kind]
            try:
                handle(reading, decode(event))
            except (InputError, msgspec.DecodeError) as error:
                raise InputError(f"event {number}, {kind}: {error}") from error
        elif kind not in _KNOWN:
            reading.pass_on(_plain(event))
    settle(reading.paid, reading.features, summary.payout)
    fields = {
        "spin": reading.paid and reading.paid.as_spin(),
        "features": [feature.as_feature() for feature in reading.features],
        "strips": reading.strips,
        "events": reading.events,
    }
    return validate(SlotRound, shared | fields)


def _plain(event: msgspec.Raw) -> Any:
    return parse_json(bytes(event).decode(), "")
