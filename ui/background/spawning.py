"""Starting a worker process, in the same way on every system."""

import multiprocessing
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any


def spawn(work: Callable[[Connection], None]) -> tuple[BaseProcess, Connection]:
    """Run `work` with one end of a pipe, and return the other. A fork would copy Qt's link to the display."""
    context = multiprocessing.get_context("spawn")
    ends: tuple[Any, Any] = context.Pipe()  # Of another class on Windows, with the same methods.
    ours, theirs = ends
    process = context.Process(target=work, args=(theirs,), daemon=True)
    process.start()
    theirs.close()
    return process, ours
