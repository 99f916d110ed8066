"""Starts Qt, with asyncio running on its event loop, and the main window."""

import asyncio
import signal
from pathlib import Path

import qasync
from PySide6.QtWidgets import QApplication

from studio.project.project import Project
from ui.document import Document
from ui.window.main_window import MainWindow
from ui.window.theme import apply_theme


def run_studio(opened: tuple[Path, Project] | None) -> None:
    """Open the window on a project, or on the sample, and return when it closes."""
    application = QApplication(["winstage"])
    application.setApplicationName("Winstage")
    application.setQuitOnLastWindowClosed(False)
    apply_theme(application)
    qasync.run(_show(opened))


async def _show(opened: tuple[Path, Project] | None) -> None:
    window = MainWindow(Document(opened))
    closed = asyncio.Event()
    window.closed.connect(closed.set)
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(window.close))
    window.show_fitted()
    await closed.wait()
