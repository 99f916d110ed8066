"""Which book the next spin gets."""

import asyncio
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Protocol

from studio.base.errors import InputError
from studio.game_server.books import Book, BookFile
from studio.play.round_file import RoundFile, open_round_file
from studio.project.settings import Settings
from studio.rounds.stake.published import is_published, read_modes


class Supply(Protocol):
    @property
    def costs(self) -> Mapping[str, float]:
        """Of each mode, as far as they are known."""

    async def coming(self, mode: str) -> Book:
        """The same book until it is dealt. `InputError` says why there is none."""

    def dealt(self, mode: str) -> None: ...


class ChosenBooks:
    """In turn and round again, whichever mode the game asks for. They can be replaced at any time."""

    def __init__(self, books: Sequence[Book] = ()) -> None:
        self._settled = asyncio.Event()
        self.choose(books)

    @property
    def next(self) -> Book | None:
        return self.books[self.turn] if self.books else None

    @property
    def costs(self) -> Mapping[str, float]:
        return self.next.costs if self.next else {}

    def choose(self, books: Sequence[Book], why_none: str = "") -> None:
        self.books, self.why_none, self.turn = books, why_none, 0
        self._settled.set()

    def await_choice(self) -> None:
        """Spins wait for the next `choose`, so that none gets the round before."""
        self.choose(())
        self._settled.clear()

    async def coming(self, mode: str) -> Book:
        while not self._settled.is_set():
            await self._settled.wait()
        if self.next is None:
            raise InputError(self.why_none)
        return self.next

    def dealt(self, mode: str) -> None:
        self.turn = (self.turn + 1) % len(self.books)


class FileInTurn:
    """A file's books, read as they are needed, and round again. `passed_over` hears of each broken one.

    With a published folder and no mode, each of the game's modes has its own file and its own turn.
    """

    def __init__(
        self, path: Path, settings: Settings, mode: str | None, passed_over: Callable[[InputError], None]
    ) -> None:
        names = list(read_modes(path)) if is_published(path) and mode is None else [mode]
        files = [open_round_file(path, settings, name) for name in names]
        self._books = {file.mode.upper(): _round_and_round(file, passed_over) for file in files}
        self._first = next(iter(self._books))
        self.first = next(self._books[self._first])
        self.costs = self.first.costs
        self._coming = {self._first: self.first}
        self._failures: dict[str, InputError] = {}

    async def coming(self, mode: str) -> Book:
        if (mode := self._own(mode)) in self._failures:
            raise self._failures[mode]
        if mode not in self._coming:
            try:
                self._coming[mode] = await asyncio.to_thread(next, self._books[mode])
            except InputError as error:
                self._failures[mode] = error
                raise
        return self._coming[mode]

    def dealt(self, mode: str) -> None:
        del self._coming[self._own(mode)]

    def _own(self, mode: str) -> str:
        return mode if mode in self._books else self._first


def _round_and_round(file: RoundFile, passed_over: Callable[[InputError], None]) -> Iterator[Book]:
    books, has_book = BookFile(file.path), False
    for passes in count():
        for entry in file.entries():
            try:
                yield books.book(entry)
                has_book = True
            except InputError as error:
                if entry.kind not in (None, "book") and not has_book:
                    raise  # It is a file of some other kind of round.
                if not passes:
                    passed_over(error)
        if not has_book:
            raise InputError("holds no book that can be read", file.path)
        has_book = False
