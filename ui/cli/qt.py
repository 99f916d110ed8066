"""Loading Qt, with advice in place of a crash where it needs a system library that is missing."""

import builtins
from importlib import import_module

from studio.base.errors import InputError


def require_qt(need_window: bool) -> None:
    from ui.system_libraries import missing_libraries_advice

    if advice := missing_libraries_advice(need_window):
        raise InputError(advice)
    # For its `__feature__`, which is not used here, PySide would read the source of every later import.
    usual = builtins.__import__
    import_module("PySide6.QtCore")
    builtins.__import__ = usual
