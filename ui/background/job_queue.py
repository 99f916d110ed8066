"""Captures and other long jobs, run one after another in a worker process while editing goes on."""

import asyncio
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from studio.base.errors import InputError
from studio.capture.job import CaptureJob
from ui.background.job_worker import Progress, Work, Worker
from ui.tasks import Tasks

T = TypeVar("T")
_LINGER_SECONDS = 20
"""An idle worker waits this long for another job, since starting one costs more than a short capture."""


@dataclass(frozen=True)
class Outcome(Generic[T]):
    """How a job ended."""

    result: T | None = None
    error: InputError | None = None
    cancelled: bool = False

    @property
    def ok(self) -> bool:
        return not (self.error or self.cancelled)


@dataclass(eq=False)
class QueuedJob:
    title: str
    outcome: "asyncio.Future[Outcome[Any]]"
    task: "asyncio.Task[None] | None" = None
    done: int = 0
    total: int = 0

    def cancel(self) -> None:
        """Only once: a second cancel would cut short the clearing away."""
        if self.task and not self.task.cancelling():
            self.task.cancel()


class CaptureQueue(QObject):
    changed = Signal()
    finished = Signal(Path)
    """A capture was written."""

    def __init__(self, tasks: Tasks) -> None:
        super().__init__()
        self.waiting: list[QueuedJob] = []
        """The first is running."""
        self.worker: Worker | None = None
        self._tasks = tasks
        self._turn = asyncio.Lock()
        self._lingering: asyncio.Task[None] | None = None

    def add(self, job: CaptureJob, title: str = "", *, quiet: bool = False) -> asyncio.Future[Outcome[Path]]:
        """Queue a capture, as `run` does any job."""

        def announce(outcome: asyncio.Future[Outcome[Path]]) -> None:
            if not (quiet or outcome.cancelled()) and outcome.result().ok:
                self.finished.emit(job.output)

        outcome = self.run(title or f"Capturing {job.output.name}", partial(_capture, job), quiet=quiet)
        outcome.add_done_callback(announce)
        return outcome

    def run(self, title: str, work: Work[T], *, quiet: bool = False) -> asyncio.Future[Outcome[T]]:
        """Queue `work(progress)`, for a process where Qt can paint offscreen.

        Awaiting the result is optional and raises nothing; cancelling it cancels the job.
        Unless `quiet`, an `InputError` is shown to the user too.
        """
        queued = QueuedJob(title, asyncio.get_event_loop().create_future())
        queued.task = self._tasks.start(self._run(queued, work, quiet))
        queued.task.add_done_callback(lambda _: self._remove(queued))
        queued.outcome.add_done_callback(lambda outcome: queued.cancel() if outcome.cancelled() else None)
        self.waiting.append(queued)
        self.changed.emit()
        return queued.outcome

    def job_of(self, outcome: asyncio.Future[Any] | None) -> QueuedJob | None:
        """None once it has ended."""
        return next((each for each in self.waiting if each.outcome is outcome), None)

    def cancel_running(self) -> None:
        if self.waiting:
            self.waiting[0].cancel()

    def cancel_waiting(self) -> None:
        for queued in self.waiting:
            queued.cancel()

    async def cancel_all(self) -> None:
        """Returns once the worker has cleared away its partial files."""
        self.cancel_waiting()
        await asyncio.gather(*(job.task for job in self.waiting if job.task), return_exceptions=True)

    def close(self) -> None:
        """A busy worker is stopped with its job. An idle one would outlive the window."""
        if self.worker and not self._turn.locked():
            self.worker.dismiss()

    def _remove(self, queued: QueuedJob) -> None:
        self.waiting.remove(queued)
        _settle(queued, Outcome(cancelled=True))
        self.changed.emit()

    async def _run(self, queued: QueuedJob, work: Work[Any], quiet: bool) -> None:
        def progress(done: int, total: int) -> None:
            queued.done, queued.total = done, total
            self.changed.emit()

        async with self._turn:
            if self._lingering:
                self._lingering.cancel()
            if not (self.worker and self.worker.process.is_alive()):
                self.worker = Worker()
            try:
                _settle(queued, Outcome(await self.worker.run(queued.title, work, progress)))
            except BaseException as error:
                await self._stop_worker()
                if isinstance(error, InputError):
                    _settle(queued, Outcome(error=error))
                if not (quiet and isinstance(error, InputError)):
                    raise
            else:
                self._lingering = self._tasks.start(self._linger())

    async def _linger(self) -> None:
        await asyncio.sleep(_LINGER_SECONDS)
        await self._stop_worker()

    async def _stop_worker(self) -> None:
        worker, self.worker = self.worker, None
        if worker:
            await worker.stop()


def _settle(queued: QueuedJob, outcome: Outcome[Any]) -> None:
    if not queued.outcome.done():
        queued.outcome.set_result(outcome)


def _capture(job: CaptureJob, progress: Progress) -> Path:
    from ui.drawing.offscreen import capture_offscreen

    capture_offscreen(job, lambda done: progress(done, job.frames))
    return job.output
