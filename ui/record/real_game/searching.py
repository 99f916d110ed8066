"""Searches for books that are under way, with their progress."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from studio.base.errors import InputError
from studio.game_server.searches import Progress
from ui.background.conversation import Conversation
from ui.record.real_game.search_worker import work

T = TypeVar("T")
_CUT_SHORT = "The search for the book was stopped before its end."


class Searches(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: dict[Conversation, float] = {}

    @property
    def part_done(self) -> float | None:
        """Of the file that is being read. None with no search."""
        return min(self._running.values(), default=None)

    def cancel(self) -> None:
        """Each of them raises `InputError`."""
        for worker in self._running:
            worker.end()

    async def run(self, search: Callable[[Progress], T]) -> T:
        async with Conversation(work, InputError(_CUT_SHORT)) as worker:
            try:
                self._tell(worker, 0.0)
                reply = await worker.ask(search)
                while isinstance(reply, float):
                    self._tell(worker, reply)
                    reply = await worker.ask()
            finally:
                del self._running[worker]
                self.changed.emit()
        found: T = reply[0]
        return found

    def _tell(self, worker: Conversation, part: float) -> None:
        self._running[worker] = part
        self.changed.emit()
