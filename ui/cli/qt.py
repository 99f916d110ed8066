"""Advice in place of a crash, where Qt needs a system library that is missing."""

from studio.base.errors import InputError


def require_qt(need_window: bool) -> None:
    from ui.system_libraries import missing_libraries_advice

    if advice := missing_libraries_advice(need_window):
        raise InputError(advice)
