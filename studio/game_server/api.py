"""Stake Engine's calls, answered from a wallet and a supply of books."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec
from cachetools import LRUCache

from studio.base.errors import InputError
from studio.game_server.amounts import currency_code, shown
from studio.game_server.books import FIRST_MODE, Book
from studio.game_server.config import config
from studio.game_server.errors import NOT_FOUND, ApiError
from studio.game_server.supply import Supply
from studio.game_server.wallet import Bet, Wallet
from studio.project.settings import Settings

SESSION = "winstage"
"""That of the game's link. It needs no authenticating, so an open page outlives a restart of the server."""
_MOST_SESSIONS = 100
_REPLAY_BYTES = 32 * 2**20
_Name = Annotated[str, msgspec.Meta(max_length=200)]


class _Session(msgspec.Struct, kw_only=True):
    sessionID: _Name = ""


class _Play(_Session):
    amount: Annotated[float, msgspec.Meta(ge=1, le=10**18)]
    """The SDK multiplies by a million, and does not round."""
    mode: _Name = FIRST_MODE


class _Event(_Session):
    event: _Name | int


B = TypeVar("B", bound=_Session)


class Answer(NamedTuple):
    body: dict[str, Any]
    words: str
    """For the log."""


class Api:
    """Each call may raise `ApiError`."""

    def __init__(
        self,
        settings: Callable[[], Settings],
        wallet: Wallet,
        supply: Supply,
        find_book: Callable[[str, str], Awaitable[Book | None]],
    ) -> None:
        """`find_book` is given a mode and an id, for the replay of a book that has not come by lately."""
        self.settings, self.wallet = settings, wallet
        self._supply, self._find_book = supply, find_book
        self._sessions = LRUCache[str, bool](_MOST_SESSIONS)
        self._replayable = LRUCache[tuple[str, str], Book](_REPLAY_BYTES, lambda book: len(book.events))
        self._dealing = asyncio.Lock()

    def keep_for_replay(self, book: Book) -> None:
        self._replayable[book.mode, book.id] = book

    def forget_replays(self) -> None:
        """Other books have the same ids."""
        self._replayable.clear()

    async def authenticate(self, body: bytes) -> Answer:
        if not (session := _read(body, _Session).sessionID):
            raise ApiError("ERR_IS", "The call has no sessionID.")
        self._sessions[session] = True
        bet, terms = self.wallet.active, config(self.settings(), self._supply.costs)
        answer = self._balance() | {"config": terms, "round": bet and self._round(bet)}
        if bet is None:
            return Answer(answer, "No round to resume")
        return Answer(answer, f"Resumes {bet.book.title}" + (f" from event {bet.event}" if bet.event else ""))

    async def play(self, body: bytes) -> Answer:
        asked = self._in_session(body, _Play)
        async with self._dealing:
            try:
                book = await self._supply.coming(mode := asked.mode.upper())
            except InputError as error:
                raise ApiError("ERR_GEN", str(error)) from error
            bet = self.wallet.place(book, asked.mode, round(asked.amount))
            self._supply.dealt(mode)
        self.keep_for_replay(book)
        other_mode = f" as {mode}" if book.costs and mode != book.mode else ""
        words = f"{book.title}{other_mode}: bet {shown(bet.amount)}, pays {shown(bet.payout)}"
        return Answer(self._balance() | {"round": self._round(bet)}, words)

    async def end_round(self, body: bytes) -> Answer:
        self._in_session(body, _Session)
        bet = self.wallet.settle()
        return Answer(self._balance(), f"Paid {shown(bet.payout)} for {bet.book.title}")

    async def balance(self, body: bytes) -> Answer:
        self._in_session(body, _Session)
        return Answer(self._balance(), "")

    async def event(self, body: bytes) -> Answer:
        """The SDK reports the events of a bonus that pays nothing too, though that round has ended."""
        event = str(self._in_session(body, _Event).event)
        if self.wallet.active:
            self.wallet.active.event = event
        return Answer({"event": event}, f"Event {event}")

    async def replay(self, mode: str, book_id: str) -> Answer:
        try:
            book = self._replayable.get((mode.upper(), book_id)) or await self._find_book(
                mode.upper(), book_id
            )
        except InputError as error:
            raise ApiError("ERR_GEN", str(error)) from error
        if book is None:
            raise ApiError(NOT_FOUND, f"There is no book {book_id} in the mode {mode}.")
        self.keep_for_replay(book)
        answer = {
            "payoutMultiplier": book.multiple,
            "costMultiplier": book.costs.get(book.mode, 1.0),
            "state": msgspec.Raw(book.events),
        }
        return Answer(answer, f"Replays {book.title}")

    def _in_session(self, body: bytes, kind: type[B]) -> B:
        session = _read(body, _Session).sessionID
        if session != SESSION and not self._sessions.get(session):
            raise ApiError("ERR_IS", "This sessionID has not been authenticated.")
        return _read(body, kind)

    def _balance(self) -> dict[str, Any]:
        currency = currency_code(self.settings().currency)
        return {"balance": {"amount": self.wallet.balance, "currency": currency}}

    def _round(self, bet: Bet) -> dict[str, Any]:
        return {
            "betID": bet.number,
            "amount": bet.amount,
            "payout": bet.payout,
            "payoutMultiplier": bet.book.multiple,
            "costMultiplier": bet.cost,
            "active": bet is self.wallet.active,
            "mode": bet.mode,
            "event": bet.event,
            "state": msgspec.Raw(bet.book.events),
        }


def _read(body: bytes, kind: type[B]) -> B:
    try:
        return msgspec.json.decode(body, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise ApiError("ERR_VAL", f"The call cannot be read: {error}.") from error
