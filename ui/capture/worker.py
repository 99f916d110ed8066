"""The process that a capture from the window runs in, since painting would hold up the window's own."""

import os
import sys
from contextlib import suppress
from multiprocessing.connection import Connection

from studio.base.errors import InputError
from studio.capture.job import CaptureJob

_LOW_PRIORITY = 10


class _Cancelled(Exception):
    pass


def work(window: Connection) -> None:
    """Receive a job. Send counts of frames drawn, then the file's path or an `InputError`.

    The window cancels by closing its end of the pipe, as it also does by dying.
    """
    if sys.platform != "win32":
        os.nice(_LOW_PRIORITY)
    from ui.stage.offscreen import capture_offscreen

    def progress(done: int) -> None:
        try:
            if window.poll():
                raise _Cancelled
            window.send(done)
        except OSError as error:
            raise _Cancelled from error

    with suppress(_Cancelled, EOFError, BrokenPipeError, KeyboardInterrupt):
        job: CaptureJob = window.recv()
        try:
            capture_offscreen(job, progress)
        except InputError as error:
            window.send(error)
        else:
            window.send(job.output)
