"""Work off the GUI thread, of which only the newest request matters."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from studio.base.errors import InputError
from ui.tasks import Tasks

T = TypeVar("T")


class Latest:
    """Runs one job at a time. A request replaces the one that is waiting, so a drag builds no queue."""

    def __init__(self, tasks: Tasks) -> None:
        self.busy = False
        self._tasks = tasks
        self._waiting: tuple[Callable[[], Any], Callable[[Any], None]] | None = None

    def ask(self, work: Callable[[], T], done: Callable[[T | InputError], None]) -> None:
        self._waiting = work, done
        if not self.busy:
            self.busy = True
            self._tasks.start(self._run())

    async def _run(self) -> None:
        try:
            while self._waiting:
                (work, done), self._waiting = self._waiting, None
                try:
                    result = await asyncio.to_thread(work)
                except InputError as error:
                    result = error
                done(result)
        finally:
            self.busy = False
