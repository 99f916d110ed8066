"""A round's place in a file of many, where one broken round must not spoil the others."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

import msgspec

from studio.base.errors import InputError
from studio.base.files import naming, parse_json
from studio.rounds.records import RawRound
from studio.rounds.stake.events import Outline

Kind: TypeAlias = Literal["book", "hedgeem", "cards", "slot"]
"""A Stake Engine book, a Hedge'Em record, or one of Winstage's own rounds."""
_ABSENT = msgspec.Raw()


class _Head(msgspec.Struct):
    """Enough of a record to tell its kind and its id, many times faster than reading it."""

    id: str | int | float | None = None
    gameId: str | int | None = None
    events: list[Outline] | None = None
    handStageInfoList: msgspec.Raw = _ABSENT
    hands: msgspec.Raw = _ABSENT
    payout: msgspec.Raw = _ABSENT
    cost: msgspec.Raw = _ABSENT
    round: "_Head | str | int | None" = None


_decode_head = msgspec.json.Decoder(_Head).decode


class RoundEntry(NamedTuple):
    record: RawRound
    id: str = ""
    kind: Kind | None = None
    fault: InputError | None = None
    outlines: Sequence[Outline] = ()
    """A book's events."""
    is_scenario: bool = False


def identify(record: RawRound, path: Path) -> RoundEntry:
    try:
        head = _read_head(record, path)
    except InputError as error:
        column = error.place.partition(", ")[2]
        place = f"{record.place}, {column}" if column and not record.item else record.place
        return RoundEntry(record, fault=InputError(error.cause, path, place))
    is_scenario = isinstance(head.round, _Head)
    if isinstance(head.round, _Head):
        head = head.round
    given = head.id if head.gameId is None or head.events is not None else head.gameId
    if isinstance(given, float) and given.is_integer():
        given = int(given)
    round_id = "" if given is None else str(given)
    if kind := _kind_of(head):
        return RoundEntry(record, round_id, kind, None, head.events or (), is_scenario)
    cause = "is not a Stake Engine book, a Hedge'Em record or a Winstage round"
    return RoundEntry(record, round_id, fault=InputError(cause, path, record.place))


def _read_head(record: RawRound, path: Path) -> _Head:
    if record.fault:
        raise InputError(record.fault)
    try:
        return _decode_head(record.text)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        with naming(path):
            parse_json(record.text.decode().rstrip(), path)  # Its messages are the clearer, with a column.
        if isinstance(error, msgspec.ValidationError):
            raise InputError(f"is not a round: {error}") from error
        raise InputError(f"{error}; NaN and Infinity are not JSON") from error


def _kind_of(head: _Head) -> Kind | None:
    if head.events is not None and not (head.payout and head.cost):
        return "book"
    if head.handStageInfoList or (head.hands and head.gameId is not None and not head.payout):
        return "hedgeem"
    return "slot" if head.payout else "cards" if head.hands else None


def find_entry(entries: Iterable[RoundEntry], round_id: str, path: Path) -> RoundEntry:
    found: list[RoundEntry] = []
    unreadable = None
    for entry in entries:
        if entry.id == round_id and len(found) < 5:
            found.append(entry)
        elif not entry.id:
            unreadable = unreadable or entry.fault
    if len(found) > 1:
        places = " and ".join(entry.record.place for entry in found)
        raise InputError(f"the id {round_id} occurs more than once, at {places}", path)
    if not found:
        hint = f"; it may be at {unreadable.place}, which is broken: {unreadable.cause}" if unreadable else ""
        raise InputError(f"no round has the id {round_id}{hint}", path)
    return found[0]
