"""Captures from the window, run one after another in worker processes while editing goes on."""

import asyncio
import multiprocessing
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from studio.base.errors import InputError
from studio.capture.job import CaptureJob
from ui.capture.worker import work
from ui.tasks import Tasks

_POLL_SECONDS = 0.05


@dataclass(eq=False)
class QueuedCapture:
    job: CaptureJob
    task: "asyncio.Task[None] | None" = None
    frames_done: int = 0


class CaptureQueue(QObject):
    changed = Signal()
    finished = Signal(Path)

    def __init__(self, tasks: Tasks) -> None:
        super().__init__()
        self.waiting: list[QueuedCapture] = []
        """The first is running."""
        self._tasks = tasks
        self._turn = asyncio.Lock()

    def add(self, job: CaptureJob) -> None:
        queued = QueuedCapture(job)
        queued.task = self._tasks.start(self._run(queued))
        queued.task.add_done_callback(lambda _: self._remove(queued))
        self.waiting.append(queued)
        self.changed.emit()

    def cancel_running(self) -> None:
        if self.waiting and (task := self.waiting[0].task):
            task.cancel()

    async def cancel_all(self) -> None:
        """Returns once the workers have cleared away their partial files."""
        tasks = [queued.task for queued in self.waiting if queued.task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _remove(self, queued: QueuedCapture) -> None:
        self.waiting.remove(queued)
        self.changed.emit()

    async def _run(self, queued: QueuedCapture) -> None:
        # Spawned, because a fork would copy Qt's connection to the display.
        context = multiprocessing.get_context("spawn")
        async with self._turn:
            ours, theirs = context.Pipe()
            process = context.Process(target=work, args=(theirs,))
            # The job follows down the pipe, since a large argument would make `start` wait for the worker.
            process.start()
            theirs.close()
            try:
                await asyncio.to_thread(ours.send, queued.job)
                await self._follow(queued, ours)
            finally:
                # The worker takes this as a cancel, and clears away its own partial file.
                ours.close()
                await asyncio.to_thread(process.join)
        self.finished.emit(queued.job.output)

    async def _follow(self, queued: QueuedCapture, worker: Connection) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            try:
                while worker.poll():
                    match worker.recv():
                        case int(done):
                            queued.frames_done = done
                        case InputError() as error:
                            raise error
                        case _:
                            return
            except (EOFError, OSError) as error:
                raise InputError(
                    "was not written: the capture stopped unexpectedly", queued.job.output
                ) from error
            self.changed.emit()
