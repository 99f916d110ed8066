"""The review's playhead. It counts the frames of the first capture, and keeps a second in step by time."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal

from studio.art.picture import Pixels
from studio.audio.cue import SoundCue
from studio.audio.mixer import mix
from studio.audio.samples import Samples
from studio.base.errors import InputError
from studio.base.time import Ticks
from studio.references.decoded_capture import DecodedCapture
from ui.background.latest import Latest
from ui.playback.clock import LoopRange
from ui.playback.playhead import Playhead
from ui.review_state.decoded_frames import KEPT_BYTES, Decoded, Key
from ui.tasks import Tasks

_AHEAD, _RUN = 8, 30
"""Going back decodes again from a key frame, so it keeps a whole run of frames on the way."""


class Player(Playhead):
    loaded = Signal()
    """`captures` or `problem` is new."""
    pictured = Signal()
    """`pictures` is new."""

    def __init__(self, tasks: Tasks) -> None:
        super().__init__()
        self.captures: Sequence[DecodedCapture] = ()
        self.problem = ""
        self.pictures: Sequence[Pixels] = ()
        """One for each capture, always of the same moment."""
        self.pictured_frame = -1
        self.heard = 0
        """Which capture's sound plays."""
        self._grid = DecodedCapture((0, 1), lambda frame: self.captures[0].pixels(frame))
        self._tasks, self._opener = tasks, Latest(tasks)
        self._kept, self._decoding = Decoded(), False
        self._request: object = None
        self._listening = False
        self.clock.bounds = 0, 0
        self.moved.connect(self._picture)

    @property
    def frame(self) -> int:
        return self._grid.frame_at(self.time)

    @property
    def frames(self) -> int:
        """Those of the first capture, and as many more as the second outlasts it by."""
        return self._grid.frames if self.captures else 0

    @property
    def loop_range(self) -> LoopRange:
        """The frames at the in and out points both belong to it."""
        first, last = self.marked or (0, self._grid.frames - 1)
        return self._grid.edges[first], self._grid.edges[last + 1]

    @property
    def marked(self) -> tuple[int, int] | None:
        if self.loop_in is None and self.loop_out is None:
            return None
        end = self._grid.edges[-1] if self.loop_out is None else self.loop_out
        return self._grid.frame_at(self.loop_in or 0), self._grid.frame_at(end)

    def start_of(self, frame: int) -> Ticks:
        return self._grid.edges[min(max(frame, 0), self._grid.frames - 1)]

    def frame_showing(self, capture: DecodedCapture, frame: int) -> int:
        """The player's first frame at or after one of a capture's own."""
        return self._grid.frame_at(capture.edges[frame] - 1) + (frame > 0)

    def toggle_play(self) -> None:
        if self.frames > 1:
            super().toggle_play()

    def load(
        self, open_captures: Callable[[], Sequence[DecodedCapture]], keep_time: bool, start: Ticks = 0
    ) -> None:
        """Until the captures are open, there are none."""
        self.pause()
        self._request = open_captures
        self._show_captures((), "")
        self._opener.ask(
            open_captures, partial(self._opened, open_captures, self.time if keep_time else start)
        )
        if not keep_time:
            self.loop_in = self.loop_out = None

    def show_frame(self, frame: int) -> None:
        self.pause()
        self.seek(self.start_of(frame))

    def step(self, frames: int) -> None:
        self.pause()
        self.show_frame(self.frame + frames)

    def go_to_end(self) -> None:
        self.show_frame(self.frames - 1)

    def _opened(self, request: object, time: Ticks, captures: Sequence[DecodedCapture] | InputError) -> None:
        if request is not self._request:
            return
        if isinstance(captures, InputError) or not captures:
            self._show_captures((), str(captures or ""))
            return
        edges = captures[0].edges
        self._grid = DecodedCapture(
            [*edges, *(edge for edge in captures[-1].edges if edge > edges[-1])], captures[0].pixels
        )
        self.clock.bounds = 0, self._grid.edges[-1]
        if not self._listening and any(len(capture.sound) for capture in captures):
            self._listening = True
            self.speakers.open()
        self._show_captures(captures, "")
        self._apply_loop()
        self.seek(time)

    def _show_captures(self, captures: Sequence[DecodedCapture], problem: str) -> None:
        self.captures, self.problem, self.pictures, self.pictured_frame = captures, problem, (), -1
        self._kept = Decoded()
        self.loaded.emit()

    def _samples(self, start: Ticks, count: int, speed: float) -> Samples:
        cues = [SoundCue("", 0)] if self.captures else []
        return mix(cues, lambda _: self.captures[self.heard % len(self.captures)].sound, start, count, speed)

    def _keys(self, frame: int) -> list[Key]:
        return [(capture, capture.frame_at(self.start_of(frame))) for capture in self.captures]

    def _coming(self) -> Sequence[int]:
        """The frames to have ready, in the order to decode them. A gap would cost a seek later."""
        frame = self.frame
        most = max(KEPT_BYTES // 2 // (sum(each.nbytes for each in self.pictures) or KEPT_BYTES), 1)
        if self.playing and self.clock.speed > 0:
            first, last = (self.clock.loop and self.marked) or (0, self.frames - 1)
            ahead = range(frame, frame + min(round(_AHEAD * max(self.clock.speed, 1)), most))
            return [each if each <= last else first + (each - first) % (last - first + 1) for each in ahead]
        run = min(_RUN, most)
        start = frame - frame % run
        if self.playing:
            return [*range(start, frame + 1), *range(max(start - run, 0), start)]
        return range(start if 0 < self.pictured_frame - frame < run else frame, frame + 1)

    def _lacking(self) -> int | None:
        coming = self._coming() if self.captures else ()
        return next((frame for frame in coming if not self._kept.holds(self._keys(frame))), None)

    def _picture(self) -> None:
        self._present(self.frame)
        if not self._decoding and self._lacking() is not None:
            self._decoding = True
            self._tasks.start(self._decode())

    async def _decode(self) -> None:
        """A frame at a time, so that each is chosen by where the playhead is by then."""
        try:
            while (frame := self._lacking()) is not None:
                kept = self._kept
                try:
                    await kept.decode(self._keys(frame))
                except InputError as error:
                    if kept is self._kept:
                        self.pause()
                        self._show_captures((), str(error))
                if kept is self._kept:
                    # One that comes late is still better than an older picture.
                    if self.pictured_frame < 0 or self._distance(frame) < self._distance(self.pictured_frame):
                        self._present(frame)
                    kept.trim({key for each in self._coming() for key in self._keys(each)})
        finally:
            self._decoding = False

    def _distance(self, frame: int) -> int:
        return abs(frame - self.frame)

    def _present(self, frame: int) -> None:
        keys = self._keys(frame)
        if keys and frame != self.pictured_frame and self._kept.holds(keys):
            self.pictures, self.pictured_frame = [self._kept[key] for key in keys], frame
            self.pictured.emit()
