"""What the stage's frames cost, shown in its corner on request."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from statistics import mean
from time import perf_counter

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QWidget

from studio.base.plurals import counted
from ui.style.theme import GROUND, TEXT

_READING_MS = 250


class FrameMeter(QLabel):
    """It is lettered a few times a second, and not at all while it is hidden or the stage is at rest."""

    def __init__(self, stage: QWidget, particles: Callable[[], int]) -> None:
        super().__init__(stage, visible=False, accessibleName="Frame time")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setStyleSheet(f"background: {GROUND}; color: {TEXT}; padding: 3px 8px;")
        self._particles = particles
        self._seconds: list[float] = []
        self._reading = QTimer(self, singleShot=True, interval=_READING_MS)
        self._reading.timeout.connect(self._read)

    @contextmanager
    def timing(self, new_frame: bool) -> Iterator[None]:
        """Count what is done within as a new frame's work, or as more of the last one's."""
        began = perf_counter()
        yield
        if new_frame and not self.isHidden():
            self._seconds.append(0)
            if not self._reading.isActive():
                self._reading.start()
        if self._seconds:
            self._seconds[-1] += perf_counter() - began

    def _read(self) -> None:
        ms, self._seconds, count = [1000 * each for each in self._seconds], [], self._particles()
        particles = counted(count, "particle")
        self.setText(f"{mean(ms):.1f} ms a frame, at most {max(ms):.1f}  ·  {particles}")
        self.adjustSize()
