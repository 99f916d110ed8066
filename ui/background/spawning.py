"""Starting a worker process, in the same way on every system."""

import multiprocessing
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from studio.base.errors import InputError


def spawn(work: Callable[[Connection], None]) -> tuple[BaseProcess, Connection]:
    """Run `work` with one end of a pipe, and return the other. A fork would copy Qt's link to the display.

    The process ends quietly once the pipe is closed. If `work` raises `InputError`, that is its last answer.
    """
    context = multiprocessing.get_context("spawn")
    ends: tuple[Any, Any] = context.Pipe()  # Of another class on Windows, with the same methods.
    ours, theirs = ends
    process = context.Process(target=_run, args=(work, theirs), daemon=True)
    process.start()
    theirs.close()
    return process, ours


def _run(work: Callable[[Connection], None], parent: Connection) -> None:
    with suppress(EOFError, ConnectionError, KeyboardInterrupt):
        try:
            work(parent)
        except InputError as error:
            parent.send(error)
