"""Searches for books that are under way, with their progress."""

import asyncio
from collections.abc import Callable
from multiprocessing.process import BaseProcess
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from studio.base.errors import InputError
from studio.game_server.searches import Progress
from ui.background.spawning import spawn
from ui.record.real_game.search_worker import work

T = TypeVar("T")
_CUT_SHORT = "The search for the book was stopped before its end."


class Searches(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: dict[BaseProcess, float] = {}

    @property
    def part_done(self) -> float | None:
        """Of the file that is being read. None with no search."""
        return min(self._running.values(), default=None)

    def cancel(self) -> None:
        """Each of them raises `InputError`."""
        for process in self._running:
            process.terminate()

    async def run(self, search: Callable[[Progress], T]) -> T:
        process, pipe = spawn(work)
        try:
            self._tell(process, 0.0)
            await asyncio.to_thread(pipe.send, search)
            while isinstance(reply := await asyncio.to_thread(pipe.recv), float):
                self._tell(process, reply)
        except (EOFError, OSError) as error:
            raise InputError(_CUT_SHORT) from error
        finally:
            process.terminate()
            del self._running[process]
            self.changed.emit()
            await asyncio.to_thread(process.join)
        if isinstance(reply, InputError):
            raise reply
        found: T = reply[0]
        return found

    def _tell(self, process: BaseProcess, part: float) -> None:
        self._running[process] = part
        self.changed.emit()
