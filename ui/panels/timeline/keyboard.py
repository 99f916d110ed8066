"""Walks the timeline's edges by keyboard, and nudges the one that it rests on."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from studio.base.time import frame_start
from studio.project.flow.common import MARKET_WAIT
from studio.timeline.edges import Edge
from ui.panels.timeline.bars import PHASES, Bar
from ui.panels.timeline.canvas import TimelineCanvas
from ui.panels.timeline.chart import Grip, Hit
from ui.panels.timeline.dragging import retiming
from ui.workbench import Workbench

KEYS = {
    "Previous or next track": "Up; Down",
    "Previous or next edge": "Ctrl+Left; Ctrl+Right",
    "Move the edge by a frame; with Shift, by 10": "Alt+Left; Alt+Right",
}
_ACROSS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_DOWN: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


def select_bar(bench: Workbench, bar: Bar, grip: Grip | None) -> None:
    if bar.row:
        bench.selection.select(cue=grip.edge.row if grip else bar.row)
    else:
        timeline = bench.transport.timeline  # A clip's own sound has neither a row nor a phase.
        name = (timeline.find_phase(bar.phase) if bar.phase else timeline.phase_at(bar.start)).name
        bench.selection.select(phase=None if name == MARKET_WAIT else name)


class Keyboard:
    def __init__(self, canvas: TimelineCanvas) -> None:
        self._canvas = canvas
        self._track = PHASES
        self._edge: Edge | None = None
        self._found: tuple[object, Hit | None] = None, None

    def rest_on(self, track: str, grip: Grip | None) -> None:
        self._track, self._edge = track, grip.edge if grip else None

    def focused(self) -> Hit | None:
        """Nothing once another panel has selected something else."""
        canvas, edge = self._canvas, self._edge
        if edge is None or (edge.row or None) != canvas.bench.selection.cue:
            return None
        if (key := (canvas.chart, canvas.view, canvas.height(), self._track, edge)) != self._found[0]:
            self._found = (
                key,
                next((hit for grip, hit in self._grips(self._track) if grip.edge == edge), None),
            )
        return self._found[1]

    def claims(self, event: QKeyEvent) -> bool:
        """Alt with Left or Right moves the selected layer, unless it has an edge to move."""
        with_alt = bool(event.modifiers() & Qt.KeyboardModifier.AltModifier)
        return with_alt and event.key() in _ACROSS and self.focused() is not None

    def press(self, event: QKeyEvent) -> bool:
        """False for a key that means nothing here."""
        key, held = event.key(), event.modifiers()
        if key in _DOWN:
            self._change_track(_DOWN[key])
        elif key in _ACROSS and held & Qt.KeyboardModifier.AltModifier:
            self._nudge(_ACROSS[key] * (10 if held & Qt.KeyboardModifier.ShiftModifier else 1))
        elif key in _ACROSS and held & Qt.KeyboardModifier.ControlModifier:
            self._walk(_ACROSS[key])
        elif key == Qt.Key.Key_Escape:
            self._edge = None
            self._canvas.bench.selection.select()
        else:
            return False
        return True

    def _grips(self, track: str) -> list[tuple[Grip, Hit]]:
        """In order of time. A row that ends several bars is listed once."""
        chart = self._canvas.chart
        lanes = [
            lane for lane in chart.lanes(self._canvas.view, self._canvas.height()) if lane.track == track
        ]
        found = {
            grip.edge: (grip, Hit(lane, bar, grip))
            for lane in lanes
            for bar in lane.bars
            for grip in chart.grips(bar)
        }
        return sorted(found.values(), key=lambda pair: pair[0].time)

    def _change_track(self, step: int) -> None:
        tracks = [track for track in self._canvas.chart.tracks if self._grips(track)]
        focused = self.focused()
        now = focused.grip.time if focused and focused.grip else self._canvas.transport.time
        index = tracks.index(self._track) + (step if focused else 0) if self._track in tracks else 0
        grips = self._grips(tracks[index % len(tracks)])
        self._go(*min(grips, key=lambda pair: abs(pair[0].time - now)))

    def _walk(self, step: int) -> None:
        grips = self._grips(self._track)
        if (focused := self.focused()) is None:
            self._change_track(0)
        elif 0 <= (index := [hit.grip for _, hit in grips].index(focused.grip) + step) < len(grips):
            self._go(*grips[index])

    def _go(self, grip: Grip, hit: Hit) -> None:
        self.rest_on(hit.lane.track, grip)
        select_bar(self._canvas.bench, hit.bar, grip)
        self._canvas.reveal(grip.time)
        self._canvas.setAccessibleDescription(f"The {grip.name} of {hit.bar.title}")

    def _nudge(self, frames: int) -> None:
        canvas, focused = self._canvas, self.focused()
        if focused is None or (grip := focused.grip) is None:
            return
        if (drag := retiming(canvas, grip, grip.time)) is None:
            return
        step = frame_start(frames, canvas.transport.timeline.project.settings.display_hz)
        canvas.fitted = False
        drag.go_to(grip.time + step, 0)
        drag.finish(keep=True)
        if drag.readout:
            canvas.reveal(drag.readout.time)
            canvas.bench.notice.emit(drag.readout.text)
