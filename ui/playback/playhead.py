"""Play, pause, seek, loop and speed, for a picture and its sound together."""

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from studio.audio.samples import Samples
from studio.base.time import MS, NEVER, Ticks, frame_at, frame_start
from ui.playback.clock import MAX_SPEED, Clock, LoopRange, real_time
from ui.playback.speakers import Speakers

REFRESH_HZ = 60


class Playhead(QObject):
    moved = Signal()
    """`time` or what is playing is new, so what is shown should follow."""
    state_changed = Signal()
    """Playing, speed or loop."""

    def __init__(self) -> None:
        super().__init__()
        self.clock = Clock()
        self.speakers = Speakers(self.clock, self._samples, self)
        self.time: Ticks = 0
        """The time of the frame that is showing."""
        self.looping = True
        self.loop_in: Ticks | None = None
        self.loop_out: Ticks | None = None
        self._next_frame = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._next_frame.timeout.connect(self._show_frame)

    @property
    def loop_range(self) -> LoopRange:
        raise NotImplementedError

    def step(self, frames: int) -> None:
        raise NotImplementedError

    def go_to_end(self) -> None:
        raise NotImplementedError

    def _samples(self, start: Ticks, count: int, speed: float) -> Samples:
        raise NotImplementedError

    @property
    def playing(self) -> bool:
        return self.clock.playing

    def toggle_play(self) -> None:
        if self.playing:
            self.pause()
            return
        if self.time >= self.clock.bounds[1]:
            self.clock.seek(self.loop_range[0])
        self.clock.speed = abs(self.clock.speed)
        self.clock.play()
        self._follow_clock()

    def pause(self) -> None:
        if self.playing:
            # On the frame that is showing, not a few milliseconds past it.
            self.clock.pause()
            self.seek(self.time)

    def seek(self, time: Ticks) -> None:
        self.clock.seek(time)
        self._follow_clock()

    def set_speed(self, speed: float) -> None:
        self.clock.speed = speed
        self._follow_clock()

    def shuttle(self, direction: int) -> None:
        """Play that way, and twice as fast with each further press."""
        going = self.playing and self.clock.speed * direction > 0
        self.clock.speed = direction * (min(abs(self.clock.speed) * 2, MAX_SPEED) if going else 1)
        self.clock.play()
        self._follow_clock()

    def set_looping(self, looping: bool) -> None:
        self.looping = looping
        self._apply_loop()
        self._follow_clock()

    def set_loop(self, loop_in: Ticks | None, loop_out: Ticks | None) -> None:
        """A new point on the wrong side of the other one clears that."""
        if loop_in is not None and loop_out is not None and loop_in >= loop_out:
            loop_in, loop_out = (None, loop_out) if loop_in == self.loop_in else (loop_in, None)
        self.loop_in, self.loop_out = loop_in, loop_out
        self.set_looping(True)

    def close(self) -> None:
        self.clock.pause()
        self._next_frame.stop()
        self.speakers.close()

    def _apply_loop(self) -> None:
        self.clock.loop = self.loop_range if self.looping and self.loop_range[1] != NEVER else None

    def _follow_clock(self) -> None:
        self.speakers.resync()
        self._show_frame()
        self.state_changed.emit()

    def _show_frame(self) -> None:
        """A frame that comes late shows the present, so slow drawing drops frames and never drags."""
        self.time = self.clock.now()
        self.moved.emit()
        if not self.playing:
            return
        if self.clock.loop is None and self.time == self.clock.bounds[self.clock.speed > 0]:
            self.pause()
            return
        now = real_time()
        due = frame_start(frame_at(now, REFRESH_HZ) + 1, REFRESH_HZ)
        self._next_frame.start((due - now) // MS + 1)
