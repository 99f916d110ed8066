"""Play by hand: presses go to the stand-in server, and its answers come back in their own time."""

import asyncio
from collections.abc import Callable, Coroutine
from itertools import count
from typing import Any

from studio.base.time import SECOND, Ticks
from studio.play.houses import House
from studio.play.server_faults import LOST_AFTER, OUTAGE, REPEAT_AFTER, Faults
from studio.rounds.requests import Request
from studio.timeline.log import SESSION_TOKEN, Answer, Drop, Entry, Press, ServerState


class HandPlay:
    """One visit to the server. Entries go to `append`, stamped by `now`."""

    def __init__(
        self, house: House, faults: Faults, now: Callable[[], Ticks], append: Callable[[Entry], None]
    ) -> None:
        self.house = house
        self.opening = Answer(token=SESSION_TOKEN, state=house.server.state)
        self.drops_next = False
        """The connection drops once the next request has reached the server."""
        self._faults, self._now, self._append = faults, now, append
        self._tokens = count(SESSION_TOKEN + 1)
        self._tasks: set[asyncio.Task[Any]] = set()
        self._handling: asyncio.Task[object] | None = None
        """The server at work, which a lost connection does not stop."""
        self._awaited: asyncio.Task[None] | None = None
        """The answer or the receipt that is on its way."""
        self._repeat: Answer | None = None

    @property
    def pending(self) -> bool:
        return self._awaited is not None

    def send(self, request: Request) -> None:
        """Send what `house.request` gave, while the flow waits for a press."""
        token, lost, self.drops_next = next(self._tokens), self.drops_next, False
        self._handling = self._start(asyncio.to_thread(self.house.server.handle, request))
        self._awaited = self._start(self._lose_answer() if lost else self._answer(token))
        self._append(Press(at=self._now(), token=token, request=request))
        self._send_repeat()  # Ahead of the true answer, where it could do most harm.

    def drop(self) -> None:
        """Whatever is on its way is lost. After the outage, the server's receipt is read."""
        if self._awaited:
            self._awaited.cancel()
        token = next(self._tokens)
        self._awaited = self._start(self._reply(token, OUTAGE + self._faults.answer_delay))
        self._append(Drop(at=self._now(), token=token))

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    def _start(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        self._tasks.add(task := asyncio.ensure_future(work))
        task.add_done_callback(self._tasks.discard)
        return task

    async def _lose_answer(self) -> None:
        await asyncio.sleep(LOST_AFTER / SECOND)
        self.drop()

    async def _reply(self, token: int, delay: Ticks) -> ServerState:
        await asyncio.sleep(delay / SECOND)
        if self._handling:
            await asyncio.shield(self._handling)
        self._awaited, state = None, self.house.server.state
        self._append(Answer(at=self._now(), token=token, state=state))
        return state

    async def _answer(self, token: int) -> None:
        state = await self._reply(token, self._faults.answer_delay)
        if self._faults.answers_twice:
            self._repeat = repeat = Answer(token=token, state=state)
            await asyncio.sleep(REPEAT_AFTER / SECOND)
            if self._repeat is repeat:
                self._send_repeat()

    def _send_repeat(self) -> None:
        repeat, self._repeat = self._repeat, None
        if repeat:
            self._append(repeat.model_copy(update={"at": self._now()}))
