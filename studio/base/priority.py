"""For a process that must not slow the window."""

import ctypes
import os
import sys

_LOW_PRIORITY = 10
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000
_THIS_PROCESS = ctypes.c_void_p(-1)


def give_way() -> None:
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetPriorityClass(_THIS_PROCESS, _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(_LOW_PRIORITY)
