"""The stage's playhead, which plays a timeline."""

from collections.abc import Callable

from PySide6.QtCore import Signal

from studio.audio.mixer import mix
from studio.audio.samples import Samples
from studio.base.time import MS, NEVER, Ticks, frame_at, frame_start
from studio.project.flow.common import MARKET_WAIT
from studio.timeline.edges import same_moment
from studio.timeline.timeline import Timeline
from ui.playback.clock import LoopRange
from ui.playback.playhead import Playhead


class Transport(Playhead):
    timeline: Timeline
    timeline_changed = Signal()
    edited = Signal()
    """Comes before any other signal of an edit, so that the stage can show it first."""

    def __init__(self, clips: Callable[[str], Samples]) -> None:
        super().__init__()
        self._clips = clips

    @property
    def loop_range(self) -> LoopRange:
        """The in and out points; where they are not set, the round from its first press."""
        end = self.timeline.end if self.loop_out is None else min(self.loop_out, self.timeline.end)
        first = self.timeline.start if end <= 0 else 0
        return first if self.loop_in is None else self.loop_in, end

    @property
    def game_phase(self) -> str:
        """The name of the phase at the playhead. In one that is not the game's own, the game is at rest."""
        name = self.timeline.phase_at(self.time).name
        return "ready" if self.timeline.take.clip or name == MARKET_WAIT else name

    def show(self, timeline: Timeline, restart_at: Ticks | None = None) -> None:
        """Take up an edited timeline where the playhead is, or another one from `restart_at`."""
        is_edit = restart_at is None and timeline.project is not self.timeline.project
        if is_edit:
            ends = (same_moment(self.timeline, timeline, time) for time in (self.loop_in, self.loop_out))
            self.loop_in, self.loop_out = ends
        # Freeing a long round takes a while, and can wait until the stage is painted.
        _freed_on_return = is_edit and self.timeline
        self.timeline = timeline
        self.clock.bounds = timeline.start, timeline.end
        if restart_at is not None:
            self.loop_in = self.loop_out = None
            self.clock.seek(restart_at)
            self.clock.play()
        self._apply_loop()
        if is_edit:
            self.time = self.clock.now()
            self.edited.emit()
        self.timeline_changed.emit()
        self._follow_clock()

    def step(self, frames: int) -> None:
        self.pause()
        rate = self.timeline.project.settings.display_hz
        showing = frame_at(self.time, rate)
        self.seek(frame_start(showing + frames, rate))

    def go_to_end(self) -> None:
        timeline = self.timeline
        self.seek(max(timeline.awaited_from, self.time) if timeline.end == NEVER else timeline.end)

    def jump_phases(self, count: int) -> None:
        """To the start of a later phase, or of this or an earlier one."""
        starts = sorted({phase.start for phase in self.timeline.phases})
        # While playing, a second press soon after the first should go further back.
        slack = 300 * MS if self.playing else 0
        ahead = [start for start in starts if start > self.time]
        behind = [start for start in reversed(starts) if start < self.time - slack]
        if choices := (ahead if count > 0 else behind)[: abs(count)]:
            self.seek(choices[-1])

    def _samples(self, start: Ticks, count: int, speed: float) -> Samples:
        return mix(self.timeline.sounds, self._clips, start, count, speed)
