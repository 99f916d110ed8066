"""An open file of rounds: its table, filled by a worker process while the window goes on."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PySide6.QtCore import QObject, Signal

from studio.base.errors import InputError
from studio.play.browsing.lister import Conditions, Report, Turn
from studio.play.browsing.scratch_copy import fetch
from studio.play.browsing.table import Numbers, RoundTable
from studio.play.round_file import RoundFile
from studio.project.scenario import Scenario
from ui.background.conversation import Conversation
from ui.panels.rounds.worker import work

_MOST_MEASURED_A_TURN = 150
_EDIT_SETTLES_SECONDS = 0.1


class Source(QObject):
    changed = Signal(bool)
    """True if it has more rounds, not only more lengths."""

    def __init__(self, path: Path, conditions: Conditions, on_screen: Callable[[], Numbers | None]) -> None:
        """`on_screen` gives the rounds in view, or None while nobody can see the table."""
        super().__init__()
        self.path, self.table = path, RoundTable()
        self.file: RoundFile | None = None
        self.reading, self.all_read, self.part_read, self.failure = True, False, 0.0, ""
        self._conditions, self._on_screen = conditions, on_screen
        self._woken, self._scratch = asyncio.Event(), Path()

    def stop_reading(self) -> None:
        self.reading = False
        self.changed.emit(False)

    def measure_under(self, conditions: Conditions) -> None:
        if conditions != self._conditions:
            self._conditions = conditions
            self.table.measured[:] = False
        self._woken.set()

    def scenario(self, number: int) -> Scenario:
        """With the chosen bet on it. It may be called from any thread."""
        assert self.file
        return self._conditions.wager.placed_on(fetch(self.file, self._scratch, self.table.rows[number]))

    async def run(self, mode: str | None) -> None:
        """Until it is cancelled, which closes the file."""
        folder = TemporaryDirectory(prefix="winstage-rounds-", ignore_cleanup_errors=True)
        self._scratch = Path(folder.name) / "scratch"
        cut_short = InputError("was not read to its end: the reader stopped unexpectedly", self.path)
        try:
            async with Conversation(work, cut_short) as worker:
                opening = self.path, self._conditions.project.settings, mode, self._scratch
                self.file = await worker.ask(opening)
                await self._follow(worker)
        except InputError as error:
            self.failure = str(error)
            self.stop_reading()
            if len(self.table):
                await asyncio.Event().wait()  # What was listed stays playable.
        finally:
            await asyncio.to_thread(folder.cleanup)

    async def _follow(self, worker: Conversation) -> None:
        sent = None
        while True:
            self._woken.clear()
            wanted, conditions = self._to_measure(), self._conditions
            if not (self.reading or wanted):
                await self._woken.wait()
                await asyncio.sleep(_EDIT_SETTLES_SECONDS)
                continue
            turn = Turn(self.reading, wanted, None if conditions is sent else conditions)
            report: Report = await worker.ask(turn)
            sent = conditions
            if conditions is not self._conditions:
                report.measured.clear()
            self.table.add(report)
            self.part_read, self.all_read = report.part_read, self.all_read or report.all_read
            self.reading &= not self.all_read
            self.changed.emit(bool(report.ids))

    def _to_measure(self) -> dict[int, np.void]:
        if (seen := self._on_screen()) is None:
            return {}
        table = self.table
        numbers = seen[~table.measured[seen]]
        if not (len(numbers) or self.reading):
            numbers = np.flatnonzero(~table.measured)
        return {int(number): table.rows[number] for number in numbers[:_MOST_MEASURED_A_TURN]}
