"""The game's server as `winstage serve` sets it up and runs it."""

import asyncio
import os
import sys
import webbrowser
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Semaphore, Thread
from typing import NamedTuple

import typer

from studio.base.errors import InputError
from studio.game_server import searches
from studio.game_server.amounts import in_millionths
from studio.game_server.api import Api
from studio.game_server.books import Book, BookFile
from studio.game_server.calls import Call
from studio.game_server.faults import FaultPlan, parse_fault
from studio.game_server.links import game_link, replay_link
from studio.game_server.server import GameServer
from studio.game_server.supply import ChosenBooks, FileInTurn, Supply
from studio.game_server.wallet import Wallet
from studio.play.round_file import open_round_file
from studio.play.scripts import find_scenario
from studio.play.server_faults import Faults
from studio.project.project import Project
from studio.project.settings import Settings
from studio.rounds.entries import find_entry

_MOST_UNREAD_LINES = 100_000


class Choice(NamedTuple):
    rounds: Path | None
    mode: str | None
    round_id: str | None
    scenario: str | None
    recording: Path | None
    books: Path | None


def fault_plan(texts: Iterable[str]) -> FaultPlan:
    plan = FaultPlan()
    for text in texts:
        try:
            fault = parse_fault(text)
        except InputError as error:
            raise InputError(error.cause, f"--fault {text}") from error
        if any((each.call, each.calls_to_go) == (fault.call, fault.calls_to_go) for each in plan.planned):
            raise InputError("that call has a fault already; number them, as in play:2", f"--fault {text}")
        plan.planned.append(fault)
    return plan


def wallet(settings: Settings, balance: str | None) -> Wallet:
    try:
        amount = settings.start_balance if balance is None else settings.currency.parse(balance)
    except InputError as error:
        raise InputError(error.cause, "--balance") from error
    return Wallet(in_millionths(amount, settings.currency))


def api_for(choice: Choice, root: Path, project: Project, wallet: Wallet) -> tuple[Api, Book]:
    """With the first book that it will deal."""
    _check(choice, settings := project.settings)
    supply: Supply
    if choice.rounds and choice.round_id is None:
        places = [choice.rounds]
        supply = in_turn = FileInTurn(choice.rounds, settings, choice.mode, _passed_over)
        books = [in_turn.first]
    elif choice.rounds and choice.round_id is not None:
        places, file = [choice.rounds], open_round_file(choice.rounds, settings, choice.mode)
        books = [BookFile(file.path).book(find_entry(file.entries(), choice.round_id, file.path))]
        supply = ChosenBooks(books)
    else:
        places = [*filter(None, [choice.books]), *searches.own_rounds(root, settings)]
        supply = ChosenBooks(books := _sources(choice, project, places))

    async def find_book(mode: str, book_id: str) -> Book | None:
        return await searches.in_a_thread(partial(searches.find_book, mode, book_id, places, settings))

    api = Api(lambda: settings, wallet, supply, find_book)
    for book in books:
        api.keep_for_replay(book)
    return api, books[0]


def _check(choice: Choice, settings: Settings) -> None:
    if sum(each is not None for each in (choice.rounds, choice.scenario, choice.recording)) != 1:
        raise InputError("choose the round with either --rounds FILE, --scenario NAME or --recording FILE")
    for flag, value in (("--id", choice.round_id), ("--mode", choice.mode)):
        if value is not None and choice.rounds is None:
            raise InputError(f"{flag} goes with --rounds")
    if choice.books and choice.rounds:
        raise InputError("--books goes with --scenario or --recording")
    if settings.bets_in_stages:
        raise InputError(searches.NO_BOOKS)


def _sources(choice: Choice, project: Project, places: list[Path]) -> list[Book]:
    if choice.recording:
        from studio.recordings.recording import open_recording

        name, rounds = (
            str(choice.recording),
            searches.rounds_of(open_recording(choice.recording, project).file.take),
        )
    else:
        name, rounds = f"scenario {choice.scenario}", [find_scenario(project, choice.scenario or "").round]
    if not rounds:
        raise InputError("has no round that the server answered", name)
    found = searches.find_sources(rounds, places, project.settings, lambda _part: None)
    if None in found:
        where = f"is not in {' or '.join(map(str, places))}" if places else "is not kept in the project"
        missing = rounds[found.index(None)].id
        cause = (
            f"a real game plays only Stake Engine books, and the book of round {missing} "
            f"{where}. If it was made from one, name its file with --books; or choose a book with --rounds"
        )
        raise InputError(cause, name)
    return [book for book in found if book]


def _passed_over(error: InputError) -> None:
    typer.echo(f"winstage: passed over: {error}", err=True)


class _Printer:
    """A script may read the address and nothing more. Its full or closed pipe must not hold up the game."""

    def __init__(self) -> None:
        self._lines: deque[str] = deque(maxlen=_MOST_UNREAD_LINES)
        self._waiting = Semaphore(0)
        Thread(target=self._work, daemon=True).start()

    def say(self, line: str) -> None:
        self._lines.append(line)
        self._waiting.release()

    def _work(self) -> None:
        # Not through `sys.stdout`, whose lock Python needs as it exits.
        with suppress(OSError):
            while self._waiting.acquire():
                if self._lines:
                    line = self._lines.popleft() + os.linesep
                    os.write(sys.stdout.fileno(), line.encode(sys.stdout.encoding, "backslashreplace"))


async def run(
    api: Api,
    first: Book,
    game: Path | None,
    delay: Faults,
    plan: FaultPlan,
    port: int | None,
    *,
    as_json: bool,
    opens: bool,
) -> None:
    printer, written = _Printer(), Call.json_line if as_json else Call.line
    server = GameServer(api, game, delay, plan, lambda call: printer.say(written(call)))
    try:
        await server.start(port)
        typer.echo(f"http://{server.host}")
        if game:
            typer.echo(f"winstage: the game: {(link := game_link(server.host, api.settings()))}", err=True)
            replay = replay_link(server.host, api.settings(), first)
            typer.echo(f"winstage: a replay of {first.title}: {replay}", err=True)
            if opens:
                Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        await asyncio.Event().wait()
    finally:
        await server.stop()
