"""The real window, and the times at which its frames reach the screen."""

import asyncio
from contextlib import asynccontextmanager
from itertools import pairwise
from time import perf_counter

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication

from ui.document import Document
from ui.event_loop import run_on_qt
from ui.style.theme import apply_theme
from ui.window.main_window import MainWindow

REFRESH_S = 1 / 60


def run(coroutine):
    apply_theme(QApplication(["winstage"]))
    QApplication.setQuitOnLastWindowClosed(False)
    run_on_qt(coroutine)


async def until(condition, patience_s=90):
    async with asyncio.timeout(patience_s):
        while not condition():
            await asyncio.sleep(0.005)


@asynccontextmanager
async def studio(template="cards", size=(1366, 768), settled=True):
    """Paused, once it has warmed up. `settled` also waits for its first check of the project."""
    document = Document()
    if template != "cards":
        document.open_sample(template)
    window = MainWindow(document)
    window.setGeometry(0, 0, *size)
    window.show()
    window.furnish()
    try:
        await window.warming_up
        window.bench.transport.pause()
        if settled:
            await until(lambda: window.bench.problems.current)
        yield window
    finally:
        window.bench.close()
        window.hide()
        await asyncio.sleep(0.3)


class Paints(QObject):
    """A frame is finished once the window has painted and flushed it, or has found nothing new to paint."""

    def __init__(self, window):
        super().__init__(window)
        self.finished = []
        self._flushed = []
        self._window, self._open = window, False
        window.installEventFilter(self)
        window.bench.transport.moved.connect(self._begin)

    def _begin(self):
        self.finished.append(perf_counter())
        self._open = True

    def eventFilter(self, watched, event):
        if event.type() != QEvent.Type.UpdateRequest:
            return False
        watched.event(event)
        self._flushed.append(perf_counter())
        if self._open:
            self.finished[-1], self._open = perf_counter(), False
        return True

    async def seconds_to_pixels(self, action):
        """Until the stage shows the result, which is flushed first, and until the whole window does."""
        began = perf_counter()
        self._flushed.clear()
        action()
        await asyncio.sleep(0.02)
        assert self.finished[-1] > began, "nothing was shown"
        return min([*self._flushed, self.finished[-1]]) - began, self.finished[-1] - began

    async def playing_until(self, condition):
        """The times from now, through each frame that is played, to the end."""
        transport, began = self._window.bench.transport, perf_counter()
        if not transport.playing:
            transport.toggle_play()
        await until(condition)
        return [began, *(time for time in self.finished if time > began), perf_counter()]


def late_frames(times):
    """How many whole refreshes passed with no frame finished, and out of how many."""
    refreshes = [int(time / REFRESH_S) for time in times]
    whole = set(range(refreshes[0] + 1, refreshes[-1]))
    return len(whole - set(refreshes)), len(whole)


def longest_gap(times):
    return max(later - earlier for earlier, later in pairwise(times))
