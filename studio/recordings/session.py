"""Play by hand, however long: the whole log is kept, and only the latest rounds are laid out."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from heapq import merge
from operator import attrgetter
from typing import NamedTuple

from studio.base.time import NEVER, Ticks
from studio.flow.build import build_timeline
from studio.project.project import Project
from studio.recordings.rows import TIME, LogRow, log_rows
from studio.timeline.echoes import SoundLength, last_opening
from studio.timeline.log import Answer, Entry, Marker, Opening, Press, Switch, Switches, Take
from studio.timeline.timeline import Timeline

LIVE_ROUNDS = 3
_AT = attrgetter("at")


class RoundStart(NamedTuple):
    at: Ticks
    position: int
    """Of its wager, in the log."""
    opening: Opening
    switches: Switches


class Excerpt(NamedTuple):
    """Some rounds as they stand now, though play goes on."""

    title: str
    """Such as `rounds-3-5`."""
    project: Project
    take: Take
    """In the session's own time."""
    finished: bool


class Session:
    timeline: Timeline
    """As `lay_out` last gave it."""

    def __init__(self, first_answer: Answer, switches: Switches, sound_length: SoundLength) -> None:
        self.log: list[Entry] = [first_answer]
        self.markers: list[Marker] = []
        self.rounds: list[RoundStart] = []
        self.last_at: Ticks = -NEVER
        """The time of the log's last entry."""
        self._first_switches = self._switches = switches
        self._sound_length = sound_length
        self._rows: list[LogRow] = []
        self._listed: Timeline | None = None
        self._settled: set[Marker] = set()

    @property
    def unsaved_markers(self) -> list[Marker]:
        """None until there is a round to save them with."""
        return [each for each in self.markers if each not in self._settled] if self.rounds else []

    def add(self, entry: Entry) -> None:
        """Call `lay_out` after each."""
        assert entry.at is not None
        at = max(entry.at, self.last_at)
        if isinstance(entry, Press) and entry.opens_round:
            # Later than all else, if only by a tick, so that it is plain what belongs to which round.
            at = max(at, self.last_at + 1, self.timeline.awaited_from + 1)
        elif isinstance(entry, Switch):
            self._switches = entry.switches
        self.last_at = at
        self.log.append(entry.model_copy(update={"at": at}))

    def mark(self, at: Ticks, comment: str | None) -> None:
        """A moment has one marker, so this also changes a comment. None keeps any that it has."""
        first, end = bisect_left(self.markers, at, key=_AT), bisect_right(self.markers, at, key=_AT)
        if first == end or comment is not None:
            self.markers[first:end] = [Marker(at=at, comment=comment or "")]

    def unmark(self, at: Ticks) -> None:
        self.markers = [each for each in self.markers if each.at != at]

    def settle(self, markers: Iterable[Marker]) -> None:
        """These have been saved, or the user does not want them to be."""
        self._settled.update(markers)

    def lay_out(self, project: Project, options: Take, showing: Ticks) -> Timeline:
        """The latest rounds, and back to the time `showing`. `options` gives the seed and the like."""
        first = min(len(self.rounds) - LIVE_ROUNDS, bisect_right(self.rounds, showing, key=_AT) - 1)
        start = self.rounds[first] if first > 0 else None
        markers = self.markers[bisect_left(self.markers, start.at, key=_AT) if start else 0 :]
        take = self._take(options, start, None, markers)
        timeline, entry = build_timeline(project, take), self.log[-1]
        if self.rounds and timeline.start > self.timeline.start:
            self._list()
        self.timeline = timeline
        is_new = not self.rounds or self.rounds[-1].at < self.last_at
        if isinstance(entry, Press) and is_new and timeline.wagers[-1:] == [entry.at]:
            opening = last_opening(timeline, self._sound_length)
            self.rounds.append(RoundStart(self.last_at, len(self.log) - 1, opening, self._switches))
        return timeline

    def last_rounds(self, count: int) -> range:
        """That many, or all that there are."""
        return range(len(self.rounds))[-count:]

    def marked_rounds(self, most: int) -> list[range]:
        """From the first with an unsaved marker to the last, in runs of no more than `most`."""
        runs: list[range] = []
        for number in (self._round_at(each.at) for each in self.unsaved_markers):
            first = runs.pop().start if runs and number < runs[-1].start + most else number
            runs.append(range(first, number + 1))
        return runs

    def markers_of(self, rounds: range) -> list[Marker]:
        return [each for each in self.markers if self._round_at(each.at) in rounds]

    def excerpt(self, rounds: range) -> Excerpt:
        """A marker from before its first press moves up to that press."""
        start = self.rounds[rounds.start]
        end = self.rounds[rounds.stop].position if rounds.stop < len(self.rounds) else None
        markers = [
            Marker(at=max(each.at, start.at), comment=each.comment) for each in self.markers_of(rounds)
        ]
        return Excerpt(
            f"round-{rounds.stop}" if len(rounds) == 1 else f"rounds-{rounds.start + 1}-{rounds.stop}",
            self.timeline.project,
            self._take(self.timeline.take, start, end, markers),
            finished=end is not None or self.timeline.awaited == "press",
        )

    def rows_from(self, time: Ticks) -> list[LogRow]:
        self._list()
        return self._rows[bisect_left(self._rows, time, key=TIME) :]

    def _list(self) -> None:
        if self._listed is not self.timeline:
            self._listed = timeline = self.timeline
            first = bisect_left(self._rows, timeline.start, key=TIME) if timeline.take.opening else 0
            self._rows[first:] = log_rows(timeline)

    def _round_at(self, time: Ticks) -> int:
        return max(bisect_right(self.rounds, time, key=_AT) - 1, 0)

    def _take(self, options: Take, start: RoundStart | None, end: int | None, markers: list[Marker]) -> Take:
        entries = self.log[start.position if start else 0 : end]
        log = merge(entries, markers, key=lambda entry: -NEVER if entry.at is None else entry.at)
        return options.model_copy(
            update={
                "log": tuple(log),
                "switches": start.switches if start else self._first_switches,
                "opening": start.opening if start else None,
                "open": True,
            }
        )
