"""Putting a finished file in another's place."""

import sys
import time
from contextlib import suppress
from pathlib import Path

_PAUSES_S = (0.01, 0.02, 0.05, 0.1, 0.3, 0.5)


def replace_file(finished: Path, target: Path) -> None:
    """Windows refuses while anything has either open, as virus scanners and our own workers briefly do."""
    for pause_s in _PAUSES_S if sys.platform == "win32" else ():
        with suppress(PermissionError):
            finished.replace(target)
            return
        time.sleep(pause_s)
    finished.replace(target)
