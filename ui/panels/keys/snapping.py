"""Where a dragged time comes to rest."""

import math
from collections.abc import Container
from typing import NamedTuple

from studio.base.time import MS
from studio.project.changes.keys import KeyRef
from ui.panels.keys.canvas import SheetCanvas
from ui.panels.keys.metrics import REACH_PX


class Stop(NamedTuple):
    ms: float
    title: str = ""
    mark: str = ""
    """If it is a mark's time, or a section's start."""


def on_frame(ms: float, rate: int, step: int = 0) -> float:
    """The nearest frame, or one that many further. Never after its start, so that a held key shows in it."""
    return math.floor((round(ms * rate / 1000) + step) * 100_000 / rate) / 100


class Snapping:
    """To marks, the playhead and the keys in sight, in that order, and otherwise to frames."""

    def __init__(
        self,
        canvas: SheetCanvas,
        moving: Container[KeyRef] = (),
        but: Container[str] = (),
        playhead: bool = True,
    ) -> None:
        """`moving` keys and the marks in `but` go along with the drag, so they are no stops."""
        self._canvas, placing = canvas, canvas.placing
        rows = (row for row, _ in canvas.rows_in_sight())
        tracks = canvas.curves.curves if canvas.curves else {track for row in rows for track in row.tracks}
        marks = sorted(placing.marks.items(), key=lambda each: each[0] not in placing.clip.marks)
        keys = {
            ms
            for track in tracks
            if track.partition("@")[2] not in but
            for index, ms in enumerate(placing.times(track))
            if (track, index) not in moving
        }
        self._ranks = [
            [Stop(ms, name, name) for name, times in marks if name not in but for ms in times],
            [Stop(canvas.editing.key_ms, "the playhead")] if playhead else [],
            [Stop(ms, "a key") for ms in keys],
        ]

    def land(self, ms: float, free: bool) -> Stop:
        if free:
            return Stop(max(round(ms), 0))
        reach = self._canvas.view.ticks(REACH_PX) / MS
        for stops in self._ranks:
            if (near := min(stops, key=lambda stop: abs(stop.ms - ms), default=None)) and abs(
                near.ms - ms
            ) <= reach:
                return near
        return Stop(max(on_frame(ms, self._canvas.rate), 0))
