"""Finding books in files that may be large. A search can be sent to another thread or process."""

import asyncio
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import TypeAlias, TypeVar

from studio.base.errors import InputError
from studio.base.files import is_handed_pipe
from studio.game_server.books import Book, BookFile
from studio.play.own_rounds import find_pool
from studio.play.round_file import RoundFile, open_round_file
from studio.project.scenario import Round
from studio.project.settings import Settings
from studio.rounds.slot import HoldAndWin, SlotRound, spins_of
from studio.rounds.stake.published import is_published, read_modes
from studio.timeline.log import Answer, Take

T = TypeVar("T")
Progress: TypeAlias = Callable[[float], None]
NO_BOOKS = "The card game has no Stake Engine books, and a real game plays nothing else."


async def in_a_thread(search: Callable[[Progress], T]) -> T:
    """Cancelling it ends the search, which the process would otherwise wait for as it exits."""
    unwanted = Event()

    def progress(_part: float) -> None:
        if unwanted.is_set():
            raise asyncio.CancelledError

    try:
        return await asyncio.to_thread(search, progress)
    finally:
        unwanted.set()


def own_rounds(root: Path, settings: Settings) -> list[Path]:
    """Where the project keeps rounds, if it does."""
    return [pool.path] if (pool := find_pool(root, lambda: settings)) else []


def rounds_of(take: Take) -> list[Round]:
    """One for each wager. An answer may have come twice, and a receipt repeats the last."""
    wagers = {entry.token for entry in take.log if entry.kind == "press" and entry.opens_round}
    answers = {each.token: each for each in take.log if isinstance(each, Answer) and each.token in wagers}
    return [result for each in answers.values() if (result := getattr(each.state, "round", None))]


def identity_of(result: Round) -> Hashable:
    """What tells a round from another with its id: in another mode, or from an earlier run of the maths."""
    if not isinstance(result, SlotRound):
        return None
    respun = (each.last_board for each in result.features if isinstance(each, HoldAndWin))
    return result.id, result.cost, result.payout, *(spin.board for spin in spins_of(result)), *respun


def find_sources(
    rounds: Sequence[Round], places: Sequence[Path], settings: Settings, progress: Progress
) -> list[Book | None]:
    """The book that each round was read from. A place is a file of books or a published folder."""
    wanted: dict[str, list[SlotRound]] = {}
    for result in rounds:
        if isinstance(result, SlotRound):
            wanted.setdefault(result.id, []).append(result)
    found: dict[Hashable, Book] = {}
    for file in (file for place in places for file in _files(place, settings)):
        costs = {(each.cost, each.bet) for waiting in wanted.values() for each in waiting}
        if not any(round(file.game.cost * bet) == cost for cost, bet in costs):
            continue
        for entry in file.entries(progress):
            for result in list(wanted.get(entry.id, ())):
                with suppress(InputError):  # Then it is not this one.
                    read = replace(file, bet=result.bet).scenario(entry).round
                    if identity_of(read) == identity_of(result):
                        found[identity_of(result)] = BookFile(file.path).book(entry)
                        wanted[entry.id].remove(result)
            if entry.id in wanted and not any(wanted.values()):
                break
        if not any(wanted.values()):
            break
    return [found.get(identity_of(result)) for result in rounds]


def find_book(
    mode: str, book_id: str, places: Sequence[Path], settings: Settings, progress: Progress
) -> Book | None:
    """The first with this id, in a mode that is named in capitals."""
    for file in (file for place in places for file in _files(place, settings)):
        if (books := BookFile(file.path)).mode == mode or not books.costs:
            for entry in file.entries(progress):
                if entry.id == book_id:
                    return books.book(entry)
    return None


def _files(place: Path, settings: Settings) -> Iterator[RoundFile]:
    """Each mode's, if the place is one file of a published folder too."""
    if is_handed_pipe(place):
        return
    if not is_published(place):
        if not BookFile(place).costs:
            yield open_round_file(place, settings)
            return
        place = place.parent
    for mode in read_modes(place):
        if (file := open_round_file(place, settings, mode)).path.exists():
            yield file
