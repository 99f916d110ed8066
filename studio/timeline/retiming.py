"""Finds the value of the timing table that puts an edge where it was dropped.

A phase's length is whatever its flow makes of its durations, so the answer comes from laying the take out
again. Times are counted from the start of the edge's own phase, which moves if earlier ones share the value.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from studio.base.errors import InputError
from studio.base.time import MS, NEVER, Ticks, frame_start, to_ms
from studio.project.changes.clip_timing import stretch_clip
from studio.project.cue_terms import MAX_MS
from studio.project.edits import Changes, ValuePath, edited, value_at
from studio.project.flow.common import MARKET_WAIT
from studio.project.project import Project
from studio.timeline.edges import Edge, edge_times, row_firings
from studio.timeline.log import Take
from studio.timeline.snapping import frame_ms, round_within
from studio.timeline.timeline import Timeline

LayOut: TypeAlias = Callable[[Project, Take], Timeline]
_PROBE_MS = 8
_MOST_CORRECTIONS = 4


class Stop(NamedTuple):
    """A time that an edge snaps to, or cannot pass."""

    time: Ticks
    about: str


class Landing(NamedTuple):
    value_ms: float
    time: Ticks
    snapped_to: str = ""
    held_by: str = ""
    """Why the edge stops short of where it was asked to go."""


class _Dial(NamedTuple):
    path: ValuePath
    value_ms: float
    slope: float
    """How many ticks the edge moves for each millisecond of the value."""


class Retiming:
    """One drag of an edge. One that cannot move at all raises `InputError`, with the reason."""

    def __init__(self, timeline: Timeline, lay_out: LayOut, edge: Edge, others: Sequence[Edge] = ()) -> None:
        """`others` are the same cue's other edges, which this one may not cross."""
        self.edge = edge
        self._timeline, self._lay_out = timeline, lay_out
        self._rate = timeline.project.settings.display_hz
        self._layouts: dict[tuple[ValuePath, float], Timeline] = {}
        self._phase = timeline.find_phase(edge.phase)
        before = self._times(timeline)
        if edge not in before:  # An undo can come between the press and the first move.
            raise InputError(f"{edge.title} is no longer in this round")
        self.time = before[edge]
        self.path, self.value_ms, self._slope = self._row_dial() if edge.row else self._phase_dial()
        after = self._times(self._with(self.path, self._nudged(self.value_ms)))
        steady = {each: time for each, time in before.items() if after.get(each) == time and each != edge}
        self._stops = [Stop(time, each.title) for each, time in steady.items()]
        self._earliest, self._latest = self._limits({each: steady[each] for each in others if each in steady})

    @property
    def title(self) -> str:
        """The value that changes."""
        return f"{self.path[1] if self.edge.clip_end else self.edge.row or self._phase.name} {self.path[-1]}"

    def changes(self, value_ms: float) -> Changes:
        return self._changes(self.path, value_ms)

    def _changes(self, path: ValuePath, value_ms: float) -> Changes:
        project = self._timeline.project
        return stretch_clip(project, str(path[1]), value_ms) if self.edge.clip_end else {path: value_ms}

    def land(self, time: Ticks, reach: Ticks | None, stops: Sequence[Stop] = ()) -> Landing:
        """Go to `time`, or to what is within `reach` of it. With no reach, to the nearest millisecond."""
        snapped_to = held_by = ""
        if reach is not None:
            time, snapped_to = self._snapped(time, reach, [*self._stops, *stops])
        if not self._earliest.time <= time <= self._latest.time:
            (time, held_by), snapped_to = self._earliest if time < self._earliest.time else self._latest, ""
        value_ms, reached = self._solve(time)
        if abs(reached - time) > max(self._slope, MS):
            snapped_to, held_by = "", f"{self.path[-1]} can move it no further"
        return Landing(value_ms, reached, snapped_to, held_by)

    def _snapped(self, time: Ticks, reach: Ticks, stops: Sequence[Stop]) -> Stop:
        """To another edge, unless a round value is much nearer. Failing both, to a frame."""
        value = self.value_ms + (time - self.time) / self._slope
        stop = min(stops, key=lambda each: abs(each.time - time), default=Stop(NEVER, ""))
        rounded, gap = round_within(value, reach / self._slope), abs(stop.time - time)
        if gap <= reach and (
            rounded is None or gap <= max(2 * abs(rounded - value) * self._slope, reach / 3)
        ):
            return stop
        # Under Fast Play a frame takes twice as much of the value, and of a stagger only a fraction.
        frames_a_second = max(round(self._rate * self._slope / MS), 1)
        value = frame_ms(value, frames_a_second) if rounded is None else rounded
        return Stop(self.time + round((value - self.value_ms) * self._slope), "")

    def _solve(self, time: Ticks) -> tuple[float, Ticks]:
        """By secants: a length is made of sums and maxima of its durations, so most need a single try."""
        tried = {self.value_ms: self.time}
        last, slope, least = self.value_ms, self._slope, -MAX_MS if self.path[-1] == "offset_ms" else 0
        for _ in range(_MOST_CORRECTIONS):
            value = min(max(round(last + (time - tried[last]) / slope), least), MAX_MS)
            if value in tried or (reached := self._measure(self.path, value)) is None:
                break
            tried[value] = reached
            slope, last = (reached - tried[last]) / (value - last), value
            if slope <= 0:
                break
        return min(tried.items(), key=lambda pair: abs(pair[1] - time))

    def _row_dial(self) -> _Dial:
        rows = [row.id for row in self._timeline.project.timing.cues]
        position = rows.index(self.edge.row)
        if self.edge.clip_end:
            return self._dial(
                ("clips", self._timeline.project.timing.cues[position].clip or "", "duration_ms")
            )
        dial = self._dial(("timing", "cues", position, "offset_ms"))
        if dial.slope > 0:
            return dial
        # An offset that reaches back before its phase is held at the start, so count on from there.
        late_ms = MAX_MS // 2
        if (late := self._measure(dial.path, late_ms)) is None or late <= self.time:
            raise InputError(f"{self.edge.row} is held in place by a skip")
        return _Dial(dial.path, late_ms - to_ms(late - self.time), MS)

    def _phase_dial(self) -> _Dial:
        """Of the phase's durations, the one that makes up most of its length."""
        name = self._phase.name
        if self._phase.skipped_at is not None:
            raise InputError(f"{name} ends here because it was cut short")
        if name == MARKET_WAIT:
            raise InputError(f"{name} ends at the market's least game length, which is in Settings")
        if self._timeline.take.clip:
            raise InputError("a clip that plays alone is as long as its sections, which are in Keys")
        durations = self._timeline.project.timing.phases[name].durations
        dials = [self._dial(("timing", "phases", name, "durations", each)) for each in durations]
        if not (moving := [dial for dial in dials if dial.slope > 0]):
            raise InputError(f"{name} lasts until the player presses or the server answers")
        return max(moving, key=lambda dial: dial.value_ms * dial.slope)

    def _dial(self, path: ValuePath) -> _Dial:
        value = value_at(self._timeline.project, path)
        reached = self._measure(path, nudged := self._nudged(value))
        return _Dial(path, value, 0 if reached is None else (reached - self.time) / (nudged - value))

    def _limits(self, others: dict[Edge, Ticks]) -> tuple[Stop, Stop]:
        frame, phase = frame_start(1, self._rate), self._phase
        early, late = [Stop(frame, "it must last at least a frame")], [Stop(NEVER, "")]
        if self.edge.row and not self.edge.clip_end:
            firing = row_firings(self._timeline, [phase])[self.edge]
            row, root = firing.row, self._timeline.project.timing.roots()[self.edge.row]
            if root.clip_mark:
                starts = (each.start for each in self._timeline.clips if each.cue.row == root.clip_row)
                known_at = max(start for start in starts if start <= firing.time)
            else:
                known_at = phase.marks[root.mark][self.edge.repeat].known_at
            early = [Stop(known_at - phase.start, f"to go earlier, {row.id} needs an earlier anchor")]
            if row.begins and phase.skipped_at is not None:
                late.append(Stop(phase.skipped_at - phase.start - frame, "any later, the skip would drop it"))
        for other, time in others.items():
            if time < self.time:
                early.append(Stop(min(time + frame, self.time), f"it must come after {other.title}"))
            else:
                late.append(Stop(max(time - frame, self.time), f"it must come before {other.title}"))
        return max(early), min(late)

    @staticmethod
    def _nudged(value_ms: float) -> float:
        return value_ms + (_PROBE_MS if value_ms + _PROBE_MS <= MAX_MS else -_PROBE_MS)

    def _with(self, path: ValuePath, value_ms: float) -> Timeline:
        if (path, value_ms) not in self._layouts:
            project = edited(self._timeline.project, self._changes(path, value_ms))
            self._layouts = {(path, value_ms): self._lay_out(project, self._timeline.take)}
        return self._layouts[path, value_ms]

    def _measure(self, path: ValuePath, value_ms: float) -> Ticks | None:
        return self._times(self._with(path, value_ms), own_phase=True).get(self.edge)

    def _times(self, timeline: Timeline, own_phase: bool = False) -> dict[Edge, Ticks]:
        own = [phase for phase in timeline.phases if phase.path == self.edge.phase]
        times = edge_times(timeline, own if own_phase else timeline.phases) if own else {}
        return {edge: time - own[0].start for edge, time in times.items()}
