"""The part of a trial that the command line cannot reach: the window, its worker, and every lazy import."""

import pkgutil
from importlib import import_module
from pathlib import Path

from PySide6.QtWidgets import QApplication

from studio.capture.job import CaptureJob, capture_range
from studio.project.preset_library import library
from ui.document import Document
from ui.event_loop import run_on_qt
from ui.style.theme import apply_theme
from ui.window.main_window import MainWindow


def self_test(video: Path) -> None:
    """Open the sample, capture its win to `video` as the window does, and picture the window beside it."""
    application = QApplication(["winstage"])
    application.setQuitOnLastWindowClosed(False)
    apply_theme(application)
    for package in map(import_module, ("studio", "ui")):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    for preset in library().values():
        preset.texture_file.stat()
    run_on_qt(_capture_from_window(video))


async def _capture_from_window(video: Path) -> None:
    document = Document(None)
    window = MainWindow(document)
    await window.open()
    try:
        await window.warming_up
        transport = window.bench.transport
        start, end = capture_range(transport.timeline, "win", None, None)
        take = transport.timeline.take
        job = CaptureJob(document.root, document.project, take, start, end, 10, (640, 360), video)
        if error := (await window.bench.captures.add(job, quiet=True)).error:
            raise error
        transport.seek((start + end) // 2)
        window.grab().save(str(video.with_suffix(".png")))
    finally:
        await window.bench.captures.cancel_all()
        window.close()
