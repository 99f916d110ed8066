"""Starts Qt, with asyncio running on its event loop, and the main window."""

import asyncio
import signal

from PySide6.QtWidgets import QApplication

from ui.document import Document
from ui.event_loop import run_on_qt
from ui.style.theme import apply_theme
from ui.window.main_window import MainWindow


def run_studio(document: Document) -> None:
    """Open the window, and return when it closes."""
    application = QApplication(["winstage"])
    application.setApplicationName("Winstage")
    application.setQuitOnLastWindowClosed(False)
    apply_theme(application)
    run_on_qt(_show(application, document))


async def _show(application: QApplication, document: Document) -> None:
    window = MainWindow(document)
    closed = asyncio.Event()
    window.closed.connect(closed.set)
    await window.open()
    from ui.safety.errors import ErrorReports

    loop = asyncio.get_running_loop()
    ErrorReports(window, window.safeguards.autosave.keep_now, window.bench.document.refused.emit).install(
        loop
    )
    for number in signal.Signals:
        if number.name in ("SIGINT", "SIGTERM", "SIGHUP"):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(window.close_unasked))
    # A logout may end the process at any moment after this.
    application.commitDataRequest.connect(window.safeguards.autosave.keep_typed)
    window.safeguards.offer_drafts(of_any_project=document.is_sample)
    await closed.wait()
