"""The process that the window's long jobs run in, since painting would hold up the window's own."""

import asyncio
import gc
import multiprocessing
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, TypeAlias, TypeVar

from studio.base.errors import InputError
from studio.base.priority import give_way
from ui.background.spawning import spawn

T = TypeVar("T")
Progress: TypeAlias = Callable[[int, int], None]
"""Hears how many steps are done, and of how many. It raises once the job is cancelled."""
Work: TypeAlias = Callable[[Progress], T]
"""Picklable, as is its result: a module's function, or a `functools.partial` of one."""

_POLL_SECONDS = 0.02
_GRACE_SECONDS = 10


class Worker:
    """The window's end. It runs one job at a time."""

    def __init__(self, paints: bool = True) -> None:
        """One that does not paint has no Qt, and may start processes of its own."""
        self.process, self._pipe = spawn(partial(_serve, paints))

    async def run(self, title: str, work: Work[T], progress: Progress) -> T:
        try:
            await asyncio.to_thread(self._pipe.send, work)
            while True:
                await asyncio.sleep(_POLL_SECONDS)
                steps = None
                while self._pipe.poll():
                    match self._pipe.recv():
                        case "steps", counts:
                            steps = counts
                        case "refused", error:
                            raise error
                        case _, value:
                            result: T = value
                            return result
                if steps:
                    progress(*steps)
        except (EOFError, OSError) as error:
            raise InputError("stopped unexpectedly, and was not finished", title) from error

    def dismiss(self) -> None:
        """The process takes the closed pipe as a cancel, and clears away its own partial files."""
        self._pipe.close()

    async def stop(self) -> None:
        self.dismiss()
        await asyncio.to_thread(self.process.join, _GRACE_SECONDS)
        self.process.kill()
        await asyncio.to_thread(self._clear_away)

    def _clear_away(self) -> None:
        """A process that was killed could not do so itself."""
        from studio.capture.staging import sweep

        self.process.join()
        sweep()


class _Cancelled(BaseException):
    pass


def _serve(paints: bool, window: Connection) -> None:
    """Run jobs until the window closes its end of the pipe, as it also does by dying."""
    give_way()
    if paints:
        from ui.drawing.offscreen import start_offscreen

        start_offscreen()
    else:
        multiprocessing.current_process().daemon = False  # Only here: the window still ends it on leaving.

    def progress(done: int, total: int) -> None:
        try:
            if window.poll():
                raise _Cancelled
            window.send(("steps", (done, total)))
        except OSError as error:
            raise _Cancelled from error

    with suppress(_Cancelled):
        while True:
            work: Work[Any] = window.recv()
            try:
                window.send(("result", work(progress)))
            except InputError as error:
                window.send(("refused", error))
            gc.collect()  # Scenes and encoders are large, and lie in cycles.
