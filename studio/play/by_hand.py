"""Play by hand: presses go to the stand-in server, and its answers come back in their own time."""

import asyncio
from collections.abc import Callable, Iterator

from studio.base.time import SECOND, Ticks
from studio.flow.cards.table import BET_ON
from studio.rounds.cards import CardRound
from studio.rounds.requests import Request
from studio.rounds.server.card_table import CardServer, check_bet
from studio.timeline.log import SESSION_TOKEN, Answer, Entry, Press


class HandPlay:
    """One visit to the server. Entries go to `append`, stamped by `now`."""

    def __init__(
        self,
        rounds: Iterator[CardRound],
        balance: int,
        now: Callable[[], Ticks],
        append: Callable[[Entry], None],
    ) -> None:
        self.answer_delay: Ticks = 0
        self._server = CardServer(rounds, balance)
        self._now = now
        self._append = append
        self._token = SESSION_TOKEN
        self._call: asyncio.Task[None] | None = None
        self.opening = Answer(token=SESSION_TOKEN, state=self._server.state)

    def press(self, control: str, stake: int) -> None:
        """Work the play button or a hand, while the flow waits for a press. A bad bet raises `InputError`."""
        table = self._server.state
        if not control.startswith(BET_ON):
            request = Request(action="advance" if table.takes_bets else "wager")
        else:
            request = Request(action="bet", hand=int(control.removeprefix(BET_ON)), stake=stake)
            check_bet(table, request.hand, stake)
        self._token += 1
        self._call = asyncio.ensure_future(self._ask(self._token, request))
        self._append(Press(at=self._now(), token=self._token, request=request))

    def close(self) -> None:
        if self._call:
            self._call.cancel()

    async def _ask(self, token: int, request: Request) -> None:
        state, _ = await asyncio.gather(
            asyncio.to_thread(self._server.handle, request), asyncio.sleep(self.answer_delay / SECOND)
        )
        self._append(Answer(at=self._now(), token=token, state=state))
