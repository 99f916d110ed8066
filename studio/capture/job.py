"""A capture: all that it needs in one value, which can be sent to another process."""

from dataclasses import dataclass
from pathlib import Path

from studio.base.errors import InputError
from studio.base.time import SECOND, Ticks, frame_count, to_ms
from studio.capture.formats import FORMATS, Format, format_of
from studio.capture.moments import MAX_PANELS
from studio.project.project import Project
from studio.timeline.log import Take
from studio.timeline.timeline import Timeline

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
    kind: str = ""
    """A name in `FORMATS`, where the extension does not tell."""
    transparent: bool = False
    """The effects alone, on a transparent ground. A sprite sheet always is."""
    strip: bool = False
    """Adds a strip below the picture of `size`."""
    label: str = ""
    """The ID on the strip or the storyboard. The output's name by default."""
    compact: bool = False
    """Spend more time on a smaller video."""

    def __post_init__(self) -> None:
        """Refuse what cannot be made before any work starts."""
        made = self.format
        made.check(self.output, self.size, self.fps)
        if self.end <= self.start and not self.is_still:
            raise InputError("would have no frames: the range to capture is empty", self.output)
        if self.transparent and not made.transparent:
            able = ", ".join(name for name, row in FORMATS.items() if row.transparent)
            raise InputError(f"{made.name} has no transparent ground; these do: {able}", self.output)
        if self.strip and not made.strip:
            raise InputError(f"a {made.title.lower()} has no strip", self.output)

    @property
    def format(self) -> Format:
        return format_of(self.output, self.kind)

    @property
    def effects_alone(self) -> bool:
        return self.transparent or not self.format.opaque

    @property
    def title(self) -> str:
        return self.label or self.output.stem

    @property
    def is_still(self) -> bool:
        return self.format.name == "png"

    @property
    def frames(self) -> int:
        """How many there are; for a storyboard, at most."""
        if self.format.fps:
            return frame_count(self.end - self.start, self.fps)
        return 1 if self.is_still else MAX_PANELS


def default_size(timeline: Timeline, output: Path, kind: str = "") -> tuple[int, int]:
    """The stage's size, as near as suits the format."""
    made = format_of(output, kind)
    return made.fitting(timeline.size.width, timeline.size.height, made.default_side)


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
