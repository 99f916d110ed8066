"""For worker processes, which must not slow the window."""

import os
import sys

_LOW_PRIORITY = 10


def give_way() -> None:
    if sys.platform != "win32":
        os.nice(_LOW_PRIORITY)
