"""Captures with no display."""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication

from studio.capture.job import CaptureJob
from studio.capture.run import run_capture
from ui.drawing.renderer import StageRenderer


def start_offscreen() -> None:
    if QApplication.instance() is None:
        QApplication(["winstage", "-platform", "offscreen"])


def capture_offscreen(job: CaptureJob, progress: Callable[[int], None]) -> None:
    start_offscreen()
    run_capture(job, StageRenderer, progress)
