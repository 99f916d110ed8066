"""Keeps glibc from holding memory that the window no longer uses."""

import ctypes
import sys
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

_M_ARENA_MAX, _MOST_HEAPS = -8, 2
_TRIM_EVERY_MS = 20_000


def keep_heap_small(parent: QObject, is_busy: Callable[[], bool]) -> None:
    """Trimming may take longer than a frame, so it waits while `is_busy`."""
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
        # Each thread would get a heap of its own, and each heap would stay as large as it has ever been.
        libc.mallopt(_M_ARENA_MAX, _MOST_HEAPS)
        timer = QTimer(parent, interval=_TRIM_EVERY_MS)
        timer.timeout.connect(lambda: is_busy() or libc.malloc_trim(0))
        timer.start()
