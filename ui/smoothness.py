"""Keeps the interpreter's own housekeeping from holding up frames."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_SWITCH_S = 0.0002


def favour_the_window() -> None:
    """Each call into Qt may hand the interpreter to a busy thread, by default for 5 ms."""
    sys.setswitchinterval(_SWITCH_S)


def keep_what_is_loaded() -> None:
    """Modules and their classes stay for good, and a collection that went through them takes many frames."""
    gc.freeze()
    gc.enable()


@contextmanager
def uncollected() -> Iterator[None]:
    """A layout makes thousands of objects. Going through them can wait until the stage has shown it."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()
