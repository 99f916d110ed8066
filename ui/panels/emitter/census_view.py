"""Simulates the chosen emitter's whole run on another thread, and shows the result."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QLabel, QVBoxLayout

from studio.base.errors import InputError
from studio.base.time import MS, frame_at, from_ms
from studio.checks.emitters.clip_runs import emission_cue, take_clip_census
from studio.checks.emitters.runs import Census, take_census
from studio.timeline.clips.run import Run
from studio.timeline.cues import EmitterCue
from ui.stage.chosen_emitter import nearest_cue
from ui.widgets.plot_loading import plots_loaded
from ui.workbench import Workbench

if TYPE_CHECKING:
    from ui.panels.emitter.alive_plot import AlivePlot

_SETTLE_S = 0.08


class CensusView(QFrame):
    counted = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.setObjectName("census")
        self.setFixedHeight(78)
        self.census: Census | None = None
        self._bench = bench
        self._layer: str | None = None
        self._plot: AlivePlot | None = None
        self._wanted: tuple[object, EmitterCue | None, Run | None] | None = None
        self._task: asyncio.Task[None] | None = None
        self._caption = QLabel("Counting particles…", objectName="about", indent=10)
        self._caption.setAccessibleName("Particles alive")
        self._caption.setFixedSize(280, 18)  # So that new text lays nothing out again.
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 2, 0, 0)
        self._column.setSpacing(0)
        self._column.addWidget(self._caption)
        self._column.addStretch()

    def follow(self, layer: str | None) -> None:
        """Show the run of this layer that is nearest the playhead."""
        transport = self._bench.transport
        if layer != self._layer:
            self._layer, self.census = layer, None
        clip, _, own = (layer or "").rpartition("/")
        editing, cue = self._bench.clip_editing, nearest_cue(transport.timeline, layer or "", transport.time)
        played = editing.played if clip and clip == editing.name else None
        run = played.run if played and own in played.run.clip.presets() else None
        if played and run:
            cue = emission_cue(run, own, editing.own_time, played.start)
        if (transport.timeline, cue, run) != self._wanted:
            self._wanted = transport.timeline, cue, run
            if self._task is None or self._task.done():
                self._task = self._bench.tasks.start(self._count())
        self._show_playhead()

    async def _count(self) -> None:
        """One count at a time: edits that come meanwhile share the next."""
        await plots_loaded(self._bench)
        counted = None
        while counted is not self._wanted:
            await asyncio.sleep(_SETTLE_S)
            counted, timeline = self._wanted, self._bench.transport.timeline
            cue, census, caption = counted and counted[1], None, "This emitter does not play in this round."
            run = counted[2] if counted else None
            if isinstance(cue, EmitterCue) and (run or cue in timeline.emitters):
                take = partial(take_clip_census, run) if run else partial(take_census, timeline)
                try:
                    census = await asyncio.to_thread(take, cue, self._bench.document.media)
                except InputError as error:
                    caption = str(error)
            self._show(census, caption)

    def _show(self, census: Census | None, otherwise: str) -> None:
        from ui.panels.emitter.alive_plot import AlivePlot

        if self._plot is None:
            self._plot = AlivePlot()
            self._plot.scrubbed.connect(self._seek)
            self._column.addWidget(self._plot, 1)
        self.census = census
        self._plot.setVisible(census is not None)
        if census:
            self._plot.show_census(census)
            self._show_playhead()
        else:
            self._caption.setText(otherwise)
        self.counted.emit()

    def _show_playhead(self) -> None:
        if self.census and self._plot:
            alive, since = self.census.alive, self._bench.transport.time - self.census.cue.start
            step = frame_at(since, self.census.rate)
            self._caption.setText(
                f"{alive[step] if 0 <= step < len(alive) else 0:,} alive now, {alive.max():,} at most"
            )
            self._plot.show_playhead(since / MS / 1000)

    def _seek(self, seconds: float) -> None:
        if self.census:
            self._bench.transport.pause()
            self._bench.transport.seek(self.census.cue.start + from_ms(seconds * 1000))
