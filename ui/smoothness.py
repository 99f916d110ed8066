"""Keeps the interpreter's own housekeeping from holding up frames."""

import gc
import sys

from PySide6.QtCore import QObject, QTimer

_SWITCH_S = 0.0002
_COLLECT_EVERY_MS = 100


def favour_the_window() -> None:
    """Each call into Qt may hand the interpreter to a busy thread, by default for 5 ms."""
    sys.setswitchinterval(_SWITCH_S)


def keep_what_is_loaded() -> None:
    """Modules and their classes stay for good, and a collection that went through them takes many frames."""
    gc.freeze()


class Collector(QTimer):
    """Collects garbage between frames, on the window's thread.

    Left to itself, Python collects on whichever thread allocates, and Qt's objects may die only on their own.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, interval=_COLLECT_EVERY_MS)
        gc.disable()
        self.timeout.connect(_collect_what_is_due)
        self.start()

    def retire(self) -> None:
        self.stop()
        gc.unfreeze()  # The window is among what was frozen as it warmed up.
        gc.enable()


def _collect_what_is_due() -> None:
    counts, thresholds = gc.get_count(), gc.get_threshold()
    if counts[0] > thresholds[0]:
        gc.collect(max(age for age, count in enumerate(counts) if count > thresholds[age]))
