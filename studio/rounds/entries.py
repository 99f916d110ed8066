"""A round's place in a file of many, where one broken round must not spoil the others."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from studio.base.errors import InputError
from studio.base.files import naming, parse_json
from studio.rounds.reader import readers
from studio.rounds.records import RawRound
from studio.rounds.stake.events import Outline

_ABSENT = msgspec.Raw()


class _Head(msgspec.Struct):
    """Enough of a record to tell its kind and its id, many times faster than reading it."""

    id: str | int | float | None = None
    events: list[Outline] | None = None
    hands: msgspec.Raw = _ABSENT
    payout: msgspec.Raw = _ABSENT
    cost: msgspec.Raw = _ABSENT
    round: "_Head | str | int | None" = None


_decode_head = msgspec.json.Decoder(_Head).decode
decode_fields = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


class RoundEntry(NamedTuple):
    record: RawRound
    id: str = ""
    kind: str | None = None
    """`book` for Stake Engine's, `slot` or `cards` for Winstage's own, or else a key of `readers`."""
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
        return _of_a_reader(record) or RoundEntry(record, fault=InputError(error.cause, path, place))
    # Books come by the million, so one that ends as books do is not skimmed a second time.
    if not (head.events and head.events[-1].type == "finalWin") and (entry := _of_a_reader(record)):
        return entry
    is_scenario = isinstance(head.round, _Head)
    if isinstance(head.round, _Head):
        head = head.round
    if kind := _kind_of(head, is_scenario):
        return RoundEntry(record, _as_id(head.id), kind, None, head.events or (), is_scenario)
    others = "".join(f", {reader.one}" for reader in readers().values())
    cause = f"is not a Stake Engine book{others} or a Winstage round"
    return RoundEntry(record, _as_id(head.id), fault=InputError(cause, path, record.place))


def _of_a_reader(record: RawRound) -> RoundEntry | None:
    with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        fields = decode_fields(record.text)
        for kind, reader in readers().items():
            if reader.recognises(fields.keys()):
                given = msgspec.json.decode(fields.get(reader.id_key, b"null"))
                return RoundEntry(record, _as_id(given), kind)
    return None


def _as_id(given: object) -> str:
    if isinstance(given, float) and given.is_integer():
        given = int(given)
    return "" if given is None else str(given)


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


def _kind_of(head: _Head, is_scenario: bool) -> str | None:
    if head.events is not None and not (head.payout and head.cost):
        return "slot" if is_scenario else "book"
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
