"""A capture: all that it needs in one value, which can be sent to another process."""

from dataclasses import dataclass
from pathlib import Path

from studio.base.errors import InputError
from studio.base.time import SECOND, Ticks, frame_count, to_ms
from studio.capture.video_formats import MAX_SIDE, MIN_SIDE, VIDEO_FORMATS, video_format
from studio.project.project import Project
from studio.timeline.log import Take
from studio.timeline.timeline import Timeline

STILL_SUFFIX = ".png"
DEFAULT_FPS = 60
MAX_IDLE = 60 * SECOND
"""How far a capture may run on past the round's end, where the game stands ready."""


@dataclass(frozen=True)
class CaptureJob:
    root: Path
    project: Project
    take: Take
    start: Ticks
    end: Ticks
    fps: int
    size: tuple[int, int]
    output: Path

    def __post_init__(self) -> None:
        """Refuse what cannot be made before any work starts."""
        if self.output.suffix.lower() not in (STILL_SUFFIX, *VIDEO_FORMATS):
            kinds = " or ".join((*VIDEO_FORMATS, STILL_SUFFIX))
            raise InputError(f"a capture's name should end in {kinds}", self.output)
        if not all(MIN_SIDE <= side <= MAX_SIDE for side in self.size):
            cause = (
                f"a capture's sides are {MIN_SIDE} to {MAX_SIDE} pixels, not {self.size[0]}×{self.size[1]}"
            )
            raise InputError(cause, self.output)
        if not self.is_still:
            video_format(self.output, self.size, self.fps)
            if self.end <= self.start:
                raise InputError("would have no frames: the range to capture is empty", self.output)

    @property
    def is_still(self) -> bool:
        return self.output.suffix.lower() == STILL_SUFFIX

    @property
    def frames(self) -> int:
        return 1 if self.is_still else frame_count(self.end - self.start, self.fps)


def default_size(timeline: Timeline, output: Path) -> tuple[int, int]:
    """The stage's size; for a video, rounded up to the even sides that it needs."""
    step = 1 if output.suffix.lower() == STILL_SUFFIX else 2
    width, height = timeline.size.width, timeline.size.height
    return width + width % step, height + height % step


def capture_range(
    timeline: Timeline, phase: str | None, start: Ticks | None, end: Ticks | None
) -> tuple[Ticks, Ticks]:
    """The phase, or else the round, narrowed or widened by times that count from its start."""
    if phase is None:
        origin, natural_end = timeline.wagers[0], timeline.end
    else:
        found = timeline.find_phase(phase)
        origin, natural_end = found.start, found.end
    first = origin + (start or 0)
    last = natural_end if end is None else origin + end
    if first < timeline.start or max(first, last) > timeline.end + MAX_IDLE:
        earliest, latest = to_ms(timeline.start - origin), to_ms(timeline.end - origin)
        raise InputError(f"the range is outside the round, which runs from {earliest:g} to {latest:g} ms")
    if end is not None and last < first:
        raise InputError("the range ends before it starts")
    return first, last
