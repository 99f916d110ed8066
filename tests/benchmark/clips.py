"""From a dragged key to the window's pixels, and late frames in the slot's Big Win."""

from functools import partial
from statistics import median, quantiles

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from tests.benchmark.rows import duration, target
from tests.benchmark.window import REFRESH_S, Paints, late_frames, run, studio, until
from tests.clip_making import crowded
from ui.panels.keys.metrics import ROW_HEIGHT

TRIES = 40
PLAYINGS = 3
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


async def play_the_big_win(window):
    bench, paints = window.bench, Paints(window)
    transport, late, due = bench.transport, 0, 0
    transport.set_looping(False)
    for _ in range(PLAYINGS):
        bench.programme.play_scenario("big-win")
        first, last = map(transport.timeline.find_phase, ("big_win_handover", "big_win_hold"))
        await paints.playing_until(lambda first=first: transport.time >= first.start)
        missed, count = late_frames(await paints.playing_until(lambda last=last: transport.time >= last.end))
        late, due = late + missed, due + count
    target(
        "The slot's Big Win, in a 1920×1200 window",
        f"{late:,} late",
        f"{due:,} refreshes",
        f"{late / due:.1%}",
        ("under 1%", late / due < 0.01),
        ("none", late == 0),
    )


async def _measure():
    async with studio("slot", (1920, 1200)) as window:
        await play_the_big_win(window)
    for layers, must in ((8, REFRESH_S), (100, RESPONSIVE_S)):
        async with studio("slot") as window:
            await drag_a_key(window, layers, must)


def measure(_folder):
    run(_measure())
