"""A book as the game is sent it: its events, byte for byte, and what they pay."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec

from studio.base.errors import InputError
from studio.base.files import naming
from studio.rounds.entries import RoundEntry, identify
from studio.rounds.records import RawRound
from studio.rounds.slot import BookText
from studio.rounds.stake.book import summarise_book
from studio.rounds.stake.published import Game, find_books, read_modes

BET = 100
"""One bet, in a book's amounts."""
FIRST_MODE = "BASE"


@dataclass(frozen=True)
class Book:
    id: str
    mode: str
    """In capitals, as games send it."""
    payout: int
    events: bytes
    costs: Mapping[str, float]
    """Of each of its game's modes, in bets. Empty for a file that no index lists."""

    @property
    def title(self) -> str:
        return f"{self.mode.lower() if self.costs else 'round'} {self.id}"

    @property
    def multiple(self) -> float:
        return self.payout / BET


class _Events(msgspec.Struct):
    events: msgspec.Raw


class BookFile:
    """A file of books, with what the index beside it says."""

    def __init__(self, path: Path) -> None:
        with naming(path):
            _, mode = find_books(path, None)
            modes = read_modes(path.parent) if mode else {}
        self.path = path
        self.mode = mode.name.upper() if mode else FIRST_MODE
        self.costs = {name.upper(): each.cost for name, each in modes.items()}

    def book(self, entry: RoundEntry) -> Book:
        if entry.fault:
            raise entry.fault
        try:
            if entry.kind != "book":
                raise InputError("is not a Stake Engine book, and a real game plays nothing else")
            payout = summarise_book(entry.outlines, Game(), BET).payout
            events = bytes(msgspec.json.decode(entry.record.text, type=_Events).events)
            if not events.isascii():
                with naming(self.path):
                    events.decode()
        except InputError as error:
            raise InputError(error.cause, self.path, entry.record.place) from error
        return Book(entry.id, self.mode, payout, events, self.costs)


def book_of(kept: BookText) -> Book | None:
    """None for a round that was not read from a book, or that has been saved and opened since."""
    return BookFile(kept.file).book(identify(RawRound(1, kept.text), kept.file)) if kept.file else None
