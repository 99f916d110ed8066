"""The real game's next spin follows the round that the studio plays."""

import asyncio
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from studio.base.errors import InputError
from studio.game_server import searches
from studio.game_server.books import Book, book_of
from studio.game_server.supply import ChosenBooks
from studio.project.scenario import Round
from studio.rounds.slot import SlotRound
from ui.record.real_game.searching import Searches
from ui.workbench import Workbench

_ADVICE = "Open your game's books in Winstage's Rounds dock, and click one."


class NextSpin(QObject):
    changed = Signal()
    books_moved = Signal()
    """`books` is another file."""

    def __init__(self, parent: QObject, bench: Workbench, books: Path | None) -> None:
        super().__init__(parent)
        self.supply, self.searches = ChosenBooks(), Searches(self)
        self.books = books
        """The file that a chosen round last came from, where a saved one's book is looked for."""
        self.title = ""
        self.is_missing = False
        """The round may have a book, somewhere that has not been searched."""
        self._bench, self._may_search = bench, False
        self._chosen: object = None
        self._rounds: Sequence[Round] = ()
        self._task: asyncio.Task[None] | None = None
        self.searches.changed.connect(self.changed)
        bench.programme.changed.connect(self._follow)
        self._follow(again=True)

    def allow_searches(self, allowed: bool) -> None:
        """A search may read gigabytes, so there is none until the game is served."""
        self._may_search = allowed
        if not self.supply.books:
            self._find_books()

    def look_in(self, books: Path | None) -> None:
        self._move_to(books)
        self._follow(again=True)

    async def find_book(self, mode: str, book_id: str) -> Book | None:
        places, settings = self._places(), self._bench.document.project.settings
        if not places:
            return None
        return await self.searches.run(partial(searches.find_book, mode, book_id, places, settings))

    def _places(self) -> list[Path]:
        document = self._bench.document
        named = [self.books] if self.books and self.books.exists() else []
        return named + searches.own_rounds(document.root, document.project.settings)

    def _move_to(self, books: Path | None) -> None:
        if books != self.books:
            self.books = books
            self.books_moved.emit()

    def _follow(self, again: bool = False) -> None:
        programme = self._bench.programme
        result = programme.forced or ((played := programme.last_played()) and played.round)
        chosen = programme.recording or result
        if chosen is self._chosen and not again:
            return
        self._chosen, self.title = chosen, programme.scenario or "The round played by hand"
        recording = programme.recording
        self._rounds = searches.rounds_of(recording.file.take) if recording else [result] if result else []
        self._find_books()

    def _find_books(self) -> None:
        if self._task:
            self._task.cancel()
        first = self._rounds[0] if self._rounds else None
        if self._bench.document.project.settings.bets_in_stages:
            self._choose((), searches.NO_BOOKS)
        elif not isinstance(first, SlotRound):
            self._choose((), f"No round is chosen. {_ADVICE}")
        elif first.book_text.file:
            try:
                books = [*filter(None, [book_of(first.book_text)])]
            except InputError as error:
                self._choose((), str(error))
            else:
                if not first.book_text.file.is_relative_to(self._bench.document.root):
                    self._move_to(first.book_text.file.absolute())
                self._choose(books)
        elif not (places := self._places()):
            self._choose((), self._no_book(), is_missing=True)
        elif self._may_search:
            self.is_missing = False
            self.supply.await_choice()
            self._task = self._bench.tasks.start(self._search(places[::-1]))  # The project's own are few.
        else:
            self._choose(())

    async def _search(self, places: list[Path]) -> None:
        settings = self._bench.document.project.settings
        try:
            found = await self.searches.run(partial(searches.find_sources, self._rounds, places, settings))
        except InputError as error:
            self._choose((), str(error), is_missing=True)
            return
        if None in found:
            self._choose((), self._no_book(), is_missing=True)
        else:
            self._choose([book for book in found if book])

    def _no_book(self) -> str:
        return f"{self.title}: no book is known for it, and a real game plays only books. {_ADVICE}"

    def _choose(self, books: Sequence[Book], why_none: str = "", is_missing: bool = False) -> None:
        self.supply.choose(books, why_none)
        self.is_missing = is_missing
        self.changed.emit()
