"""An error that nobody expected: the work is kept at once, and one dialog shows a log to copy."""

import asyncio
import platform
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal, qVersion
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QLabel,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from studio.base.errors import InputError

_KEPT = "Your edits are still here, and have been autosaved. Save them, and restart if anything looks wrong."
_NOT_KEPT = "Your edits are still here, but could not be autosaved. Save them now."


class ErrorDialog(QDialog):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle("Unexpected error")
        self.advice = QLabel(wordWrap=True)
        self.log = QPlainTextEdit(versions(), readOnly=True, accessibleName="Error log")
        self.log.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        copy = buttons.addButton("Copy the Log", QDialogButtonBox.ButtonRole.ActionRole)
        copy.setAccessibleName("Copy the Log")
        copy.clicked.connect(lambda: QApplication.clipboard().setText(self.log.toPlainText()))
        column = QVBoxLayout(self)
        for widget in (QLabel("<b>Winstage met an error of its own.</b>"), self.advice, self.log, buttons):
            column.addWidget(widget)
        self.resize(720, 400)


class ErrorReports(QObject):
    _met = Signal(str, str)

    def __init__(self, window: QWidget, keep_work: Callable[[], bool], say: Callable[[str], None]) -> None:
        super().__init__(window)
        self._window, self._keep_work, self._say = window, keep_work, say
        self._dialog: ErrorDialog | None = None
        self._seen: set[tuple[object, ...]] = set()
        # Queued, since the error may come from another thread or from the middle of a paint.
        self._met.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def install(self, loop: asyncio.AbstractEventLoop) -> None:
        sys.excepthook = lambda _kind, error, _trace: self._report(error)
        threading.excepthook = lambda failed: self._report(failed.exc_value)
        loop.set_exception_handler(self._report_from_loop)

    def _report_from_loop(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        if "exception" in context:
            self._report(context["exception"])
        else:
            loop.default_exception_handler(context)

    def _report(self, error: BaseException | None) -> None:
        if not isinstance(error, Exception):
            return
        steps = traceback.walk_tb(error.__traceback__)
        place = (type(error), *[(frame.f_code, line) for frame, line in steps][-1:])
        log = ""
        if place not in self._seen and not isinstance(error, InputError):
            self._seen.add(place)
            print(log := "".join(traceback.format_exception(error)), file=sys.stderr)
        brief = str(error) if isinstance(error, InputError) else f"Unexpected error: {error!r}"
        with suppress(RuntimeError):  # The window has gone.
            self._met.emit(brief, log)

    def _show(self, brief: str, log: str) -> None:
        """One that has been seen before, as a paint's will be on every frame, only goes to the status bar."""
        if log:
            kept = False
            with suppress(Exception):  # The same fault may lie in its way, and the dialog must still show.
                kept = self._keep_work()
            self._dialog = self._dialog or ErrorDialog(self._window)
            self._dialog.advice.setText(_KEPT if kept else _NOT_KEPT)
            self._dialog.log.appendPlainText(log)
            self._dialog.show()
        self._say(brief)


def versions() -> str:
    own = "(not installed)"
    with suppress(PackageNotFoundError):
        own = version("winstage")
    return f"Winstage {own}, Python {platform.python_version()}, Qt {qVersion()}, {platform.platform()}\n"
