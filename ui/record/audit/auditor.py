"""The window's audit: it runs in processes of its own, while playing and editing go on."""

import asyncio
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from studio.audit.report import Report
from studio.audit.run import audit_rounds
from studio.audit.terms import Terms
from studio.base.errors import InputError
from ui.background.job_worker import Worker
from ui.tasks import Tasks


class Auditor(QObject):
    changed = Signal()

    def __init__(self, tasks: Tasks) -> None:
        super().__init__()
        self.report: Report | None = None
        """The last one that was finished."""
        self.mode: str | None = None
        """The one that it was kept to, if any."""
        self.failure = ""
        self.done = self.total = 0
        self._tasks = tasks
        self._task: asyncio.Task[None] | None = None

    @property
    def running(self) -> bool:
        return self._task is not None

    def start(self, path: Path, terms: Terms, mode: str | None) -> None:
        self.cancel()
        self.failure, self.done, self.total = "", 0, 0
        self._task = self._tasks.start(self._run(path, terms, mode))
        self.changed.emit()

    def cancel(self) -> None:
        if task := self._task:
            self._task = None
            task.cancel()
            self.changed.emit()

    def forget(self) -> None:
        self.cancel()
        self.report, self.failure = None, ""
        self.changed.emit()

    async def _run(self, path: Path, terms: Terms, mode: str | None) -> None:
        worker = Worker(paints=False)
        try:
            try:
                report = await worker.run("The audit", partial(audit_rounds, path, terms, mode), self._note)
            except InputError as error:
                self.report, self.failure = None, str(error)
            else:
                report.terms = terms  # Its copy would be slow to compare with the open project.
                self.report, self.mode = report, mode
            self._task = None
            self.changed.emit()
        finally:
            await worker.stop()

    def _note(self, done: int, total: int) -> None:
        self.done, self.total = done, total
        self.changed.emit()
