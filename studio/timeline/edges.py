"""The moments that can be retimed, named so that each can be found again in another layout."""

from collections.abc import Sequence
from typing import NamedTuple

from studio.base.time import NEVER, Ticks, from_ms
from studio.timeline.cues import Firing, firings
from studio.timeline.phases import Phase
from studio.timeline.timeline import Timeline


class Edge(NamedTuple):
    """The `repeat`th firing of a row in the phase with this path. With no row, that phase's end."""

    phase: str
    row: str = ""
    repeat: int = 0
    tween_end: bool = False
    """Where the tween that the row starts comes to rest."""

    @property
    def title(self) -> str:
        return self.row if self.row and not self.tween_end else f"the end of {self.row or self.phase}"


def row_firings(timeline: Timeline, phases: Sequence[Phase]) -> dict[Edge, Firing]:
    return {
        Edge(firing.phase.path, firing.row.id, firing.repeat): firing
        for firing in firings(timeline.project.timing, phases, timeline.take.orientation)
    }


def same_moment(before: Timeline, after: Timeline, time: Ticks | None) -> Ticks | None:
    """A time at which a phase ended goes with that end. Any other stays as it is."""
    paths = {phase.path for phase in before.phases if phase.end == time}
    return next((phase.end for phase in after.phases if phase.path in paths and phase.end != NEVER), time)


def edge_times(timeline: Timeline, phases: Sequence[Phase]) -> dict[Edge, Ticks]:
    times = {Edge(phase.path): phase.end for phase in phases if phase.end != NEVER}
    for edge, firing in row_firings(timeline, phases).items():
        times[edge] = firing.time
        if firing.row.tween:
            times[edge._replace(tween_end=True)] = firing.time + from_ms(firing.row.tween.duration_ms)
    return times
