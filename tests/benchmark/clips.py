"""From a key that is dragged in the Keys panel to the window's pixels, in a small clip and a crowded one."""

from functools import partial
from statistics import median, quantiles

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from tests.benchmark.rows import duration, target
from tests.benchmark.window import REFRESH_S, Paints, run, studio, until
from tests.clip_making import crowded
from ui.panels.keys.metrics import ROW_HEIGHT

TRIES = 40
RESPONSIVE_S = 0.1
LEFT = Qt.MouseButton.LeftButton


def pointer(sheet, kind, place):
    buttons = Qt.MouseButton.NoButton if kind == QEvent.Type.MouseButtonRelease else LEFT
    free = Qt.KeyboardModifier.AltModifier
    QApplication.sendEvent(sheet, QMouseEvent(kind, place, sheet.mapToGlobal(place), LEFT, buttons, free))


async def drag_a_key(window, layers, must):
    bench, paints = window.bench, Paints(window)
    bench.document.edit("Add a clip", {("clips", "crowd"): crowded(layers)})
    bench.clip_editing.open("crowd")
    bench.clip_editing.seek_key(450)
    sheet = window.docks["Keys"].widget().sheet
    await until(lambda: sheet.isVisible() and bench.problems.current)
    start = QPointF(sheet.x_of(400), sheet.top_of(1) + ROW_HEIGHT / 2)
    pointer(sheet, QEvent.Type.MouseButtonPress, start)
    moves = (partial(pointer, sheet, QEvent.Type.MouseMove, start + QPointF(5 + n, 0)) for n in range(TRIES))
    times = [(await paints.seconds_to_pixels(move))[1] for move in moves]
    pointer(sheet, QEvent.Type.MouseButtonRelease, start)
    undo = (await paints.seconds_to_pixels(bench.document.history.undo))[1]
    slow, keys = quantiles(times, n=10)[-1], sum(len(track.keys) for track in sheet.keys.clip.tracks.values())
    target(
        f"A dragged key to the pixels, {layers} layers with {keys:,} keys",
        f"{duration(slow)} (median {duration(median(times))}; undo {duration(undo)})",
        must=(duration(must), slow <= must),
        aim=("one refresh", slow <= REFRESH_S),
    )


async def _measure():
    for layers, must in ((8, REFRESH_S), (100, RESPONSIVE_S)):
        async with studio("slot") as window:
            await drag_a_key(window, layers, must)


def measure(_folder):
    run(_measure())
