"""The moments that can be retimed, named so that each can be found again in another layout."""

from collections.abc import Sequence
from typing import NamedTuple

from studio.base.time import NEVER, Ticks
from studio.timeline.firings import Firing, firings
from studio.timeline.phases import Phase
from studio.timeline.timeline import Timeline


class Edge(NamedTuple):
    """The `repeat`th firing of a row in the phase with this path. With no row, that phase's end."""

    phase: str
    row: str = ""
    repeat: int = 0
    clip_end: bool = False
    """Where the clip that the row plays ends by itself."""

    @property
    def title(self) -> str:
        return self.row if self.row and not self.clip_end else f"the end of {self.row or self.phase}"


def row_firings(timeline: Timeline, phases: Sequence[Phase]) -> dict[Edge, Firing]:
    paths = {phase.path for phase in phases}
    fired = firings(timeline.project, phases, timeline.take.orientation)
    fired += (each for each in timeline.cues.on_marks if each.phase.path in paths)
    return {Edge(firing.phase.path, firing.row.id, firing.repeat): firing for firing in fired}


def same_moment(before: Timeline, after: Timeline, time: Ticks | None) -> Ticks | None:
    """A time at which a phase ended goes with that end. Any other stays as it is."""
    paths = {phase.path for phase in before.phases if phase.end == time}
    return next((phase.end for phase in after.phases if phase.path in paths and phase.end != NEVER), time)


def edge_times(timeline: Timeline, phases: Sequence[Phase]) -> dict[Edge, Ticks]:
    times = {Edge(phase.path): phase.end for phase in phases if phase.end != NEVER}
    for edge, firing in row_firings(timeline, phases).items():
        times[edge] = firing.time
    paths = {phase.path for phase in phases}
    for position, played in enumerate(timeline.clips):
        began, clip = timeline.cues.seen.began.get(("clip", position)), played.run.clip
        if began and began.phase.path in paths and not (clip.looping or clip.tiers):
            times[Edge(began.phase.path, began.row.id, began.repeat, True)] = played.start + played.run.length
    return times
