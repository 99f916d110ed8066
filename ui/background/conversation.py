"""The window's side of a worker process that answers questions, and leaves nothing to clear away."""

import asyncio
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, Self

from studio.base.errors import InputError
from ui.background.spawning import spawn


class Conversation:
    """The process lasts as long as the `async with`."""

    def __init__(self, work: Callable[[Connection], None], cut_short: InputError) -> None:
        """`cut_short` is raised for an answer that the process has not lived to give."""
        self._process, self._pipe = spawn(work)
        self._cut_short = cut_short

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self.end()
        await asyncio.to_thread(self._process.join)

    def end(self) -> None:
        self._process.terminate()

    async def ask(self, *questions: object) -> Any:
        """The next answer, for which no question may be needed. One that is an `InputError` is raised."""

        def exchange() -> Any:
            try:
                for question in questions:
                    self._pipe.send(question)
                return self._pipe.recv()
            except (EOFError, OSError):
                return self._cut_short

        if isinstance(answer := await asyncio.to_thread(exchange), InputError):
            raise answer
        return answer
