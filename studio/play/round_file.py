"""Any file of rounds, opened for a project. Each record is told apart by its content."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice, tee
from pathlib import Path
from typing import Any

from studio.base.errors import InputError
from studio.base.files import naming, parse_json
from studio.base.model import validate
from studio.project.scenario import Scenario
from studio.project.settings import Settings
from studio.rounds.cards import CardRound
from studio.rounds.entries import RoundEntry, identify
from studio.rounds.reader import readers
from studio.rounds.records import RawRound, read_records
from studio.rounds.slot import OwnRound, SlotRound, kind_of_round
from studio.rounds.stake.book import read_book, summarise_book
from studio.rounds.stake.published import (
    INDEX,
    Game,
    find_books,
    find_weights,
    is_published,
    read_game,
    read_modes,
)
from studio.rounds.stake.rows import Rows, find_rows
from studio.rounds.summary import Summary, summarise

MAX_ROUNDS = 2_000_000
MAX_BROKEN = 10_000
MAX_BROKEN_AT_START = 100
_SAMPLED_BOOKS, _SAMPLED_BYTES = 200, 4_000_000
_OWN_NOUNS = {"book": "Stake Engine book", "slot": "slot round", "cards": "card round"}


@dataclass
class RoundFile:
    path: Path
    settings: Settings
    bet: int
    game: Game
    mode: str = ""
    modes: tuple[str, ...] = ()
    """Those of the published folder, if that is what was opened."""
    weights: Path | None = None
    """Its lookup table."""
    rows: Rows = field(default_factory=Rows)
    """Found by `entries`, once for the whole file, since a book that wins nothing gives no clue."""

    def entries(self, progress: Callable[[float], None] = lambda _part: None) -> Iterator[RoundEntry]:
        """Every record in turn, not yet converted. Raises only if the file as a whole is of no use."""
        return self._until_too_broken(self._identified(self.records(progress)))

    def records(self, progress: Callable[[float], None] = lambda _part: None) -> Iterator[RawRound]:
        """As `entries`, for those who `identify` them elsewhere."""
        # A pipe can be read only once.
        for_kind, for_rows, every = tee(read_records(self.path, progress), 3)
        first_fault = None
        for entry in islice(self._identified(for_kind), MAX_BROKEN_AT_START):
            if entry.kind:
                self._check_template(entry.kind)
                break
            first_fault = first_fault or entry.fault
        else:
            raise first_fault or InputError("holds no rounds", self.path)
        if not self.settings.bets_in_stages:
            self.rows = find_rows(self._first_books(self._identified(for_rows)), self.game.shape)
        return _up_to_the_limit(every)

    def _identified(self, records: Iterator[RawRound]) -> Iterator[RoundEntry]:
        return (identify(record, self.path) for record in records)

    def _first_books(self, entries: Iterator[RoundEntry]) -> Iterator[list[dict[str, Any]]]:
        size = 0
        for entry in islice(entries, _SAMPLED_BOOKS):
            if entry.kind == "book":
                with suppress(InputError), naming(self.path):
                    yield parse_json(entry.record.text.decode(), self.path)["events"]
            if (size := size + len(entry.record.text)) > _SAMPLED_BYTES:
                return

    def _until_too_broken(self, entries: Iterator[RoundEntry]) -> Iterator[RoundEntry]:
        broken = 0
        for entry in entries:
            if (broken := broken + (entry.fault is not None)) > MAX_BROKEN:
                yield identify(_past_the_limit(entry.record, f"{MAX_BROKEN:,} broken lines"), self.path)
                return
            yield entry

    def scenario(self, entry: RoundEntry) -> Scenario:
        with self._reading(entry):
            with naming(self.path):
                text = entry.record.text.decode()
            if entry.kind == "book":
                return Scenario(round=self._book(entry))
            data = parse_json(text, self.path)
            if entry.is_scenario:
                return validate(Scenario, data)
            if entry.kind and entry.kind not in _OWN_NOUNS:
                return Scenario(round=readers()[entry.kind].read(data))
            if entry.kind == "cards":
                return Scenario(round=validate(CardRound, data))
            return Scenario(round=validate(OwnRound if kind_of_round(data) == "own" else SlotRound, data))

    def _book(self, entry: RoundEntry) -> SlotRound:
        text, summary = entry.record.text, summarise_book(entry.outlines, self.game, self.bet)
        return read_book(entry.id, text, entry.outlines, summary, self.game, self.rows).keep_book(
            self.path, text
        )

    def summary(self, entry: RoundEntry) -> Summary:
        """A book is only skimmed, so `scenario` may still find fault with it."""
        if entry.kind != "book":
            return summarise(self.scenario(entry).round)
        with self._reading(entry):
            return summarise_book(entry.outlines, self.game, self.bet)

    @contextmanager
    def _reading(self, entry: RoundEntry) -> Iterator[None]:
        if entry.fault:
            raise entry.fault
        try:
            if entry.kind:
                self._check_template(entry.kind)
            yield
        except InputError as error:
            raise InputError(error.cause, self.path, entry.record.place) from error

    def _check_template(self, kind: str) -> None:
        if (in_stages := _bets_in_stages(kind)) != self.settings.bets_in_stages:
            own = (
                "one for another kind of game"
                if self.settings.is_own
                else f"a {self.settings.template} project"
            )
            noun = _OWN_NOUNS.get(kind) or readers()[kind].one.partition(" ")[2]
            cause = f"holds {noun}s, which need a {'cards' if in_stages else 'slot'} project; this is {own}"
            raise InputError(cause, self.path)


def _bets_in_stages(kind: str) -> bool:
    return kind == "cards" if kind in _OWN_NOUNS else readers()[kind].bets_in_stages


def _up_to_the_limit(records: Iterator[RawRound]) -> Iterator[RawRound]:
    yield from islice(records, MAX_ROUNDS)
    for record in islice(records, 1):
        yield _past_the_limit(record, f"{MAX_ROUNDS:,} rounds")


def _past_the_limit(record: RawRound, limit: str) -> RawRound:
    return RawRound(record.line, b"", f"the limit is {limit}; nothing from here on is read")


def bets_in_stages(path: Path) -> bool:
    """Whether the game of these rounds does, by the first that can be told."""
    with naming(path):
        books, _ = find_books(path, None)
    records = islice(read_records(books), MAX_BROKEN_AT_START)
    kinds = filter(None, (identify(record, books).kind for record in records))
    return next(map(_bets_in_stages, kinds), False)


def holds_rounds(path: Path) -> bool:
    """By its name, or for a `.json` by its first record."""
    if is_published(path):
        return path.is_file() or (path / INDEX).is_file()
    if path.suffix.lower() == ".json":
        with suppress(InputError):
            return any(identify(record, path).kind for record in islice(read_records(path), 1))
    return path.suffix.lower() in (".jsonl", ".ndjson", ".zst")


def open_round_file(path: Path, settings: Settings, mode: str | None = None) -> RoundFile:
    """`path` is a file of rounds, a published folder or its index. Nothing large is read yet."""
    with naming(path):
        books, found = find_books(path, mode)
        game = Game() if settings.bets_in_stages else read_game(books, found)
        modes = tuple(read_modes(path)) if is_published(path) else ()
        weights = find_weights(path if path.is_dir() else path.parent, found)
    return RoundFile(
        books, settings, settings.currency.unit, game, found.name if found else "", modes, weights
    )
