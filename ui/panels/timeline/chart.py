"""One timeline as the panel shows it: its bars, where their lanes lie, and what can be taken hold of."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from studio.audio.samples import SAMPLE
from studio.base.time import NEVER, Ticks
from studio.project.media import Media
from studio.timeline.edges import Edge, edge_times, row_firings
from studio.timeline.firings import Firing
from studio.timeline.timeline import Timeline
from ui.panels.timeline.bars import PHASES, Bar, Lane, between, tracks_of
from ui.panels.timeline.view import View

RULER_HEIGHT, REACH_PX = 22, 5
_LEAST_TRACK, _TALLEST_LANE, _TALLEST_PHASES = 17, 48, 30


class Strip(NamedTuple):
    """Where a track, or one of its lanes, lies."""

    track: str
    top: float
    height: float
    bars: Lane


class Grip(NamedTuple):
    """An edge of a bar: its `start`, `stop`, `hide` or `end`."""

    name: str
    time: Ticks
    edge: Edge
    bar: Bar


class Hit(NamedTuple):
    lane: Strip
    bar: Bar
    grip: Grip | None


class TimelineChart:
    def __init__(self, timeline: Timeline, media: Media) -> None:
        self.timeline = timeline
        self.tracks = tracks_of(timeline, lambda key: len(media.sound(key)) * SAMPLE)

    def strips(self, view: View, height: int) -> list[Strip]:
        """Every track has room for its title, and the rest goes to those with the most lanes in view."""
        used = {track: self._lanes_used(track, view) for track in self.tracks}
        spare = max(height - RULER_HEIGHT - _LEAST_TRACK * len(used), 0)
        shares = {track: max(count - 0.8, 0) for track, count in used.items()}
        strips, top, total = [], RULER_HEIGHT, sum(shares.values())
        for track, count in used.items():
            most = _TALLEST_PHASES if track == PHASES else max(_TALLEST_LANE * count, _LEAST_TRACK)
            tall = min(_LEAST_TRACK + int(spare * shares[track] / total), most)
            strips.append(Strip(track, top, tall, []))
            top += tall
        return strips

    def lanes(self, view: View, height: int) -> list[Strip]:
        """A track's last lanes have no height while nothing of them is in view."""
        found = []
        for track, top, tall, _ in self.strips(view, height):
            used = self._lanes_used(track, view)
            each = (tall - 2) / max(used, 1)
            found += [
                Strip(track, top + 1 + index * each, each if index < used else 0, bars)
                for index, bars in enumerate(self.tracks[track])
            ]
        return found

    def grips(self, bar: Bar) -> list[Grip]:
        """An end that a skip made, or a sound file's own, belongs to no row and has no grip."""
        if not bar.row:
            is_phase = bar.kind in ("phase", "skipped") and bar.end != NEVER
            return [Grip("end", bar.end, Edge(bar.phase), bar)] if is_phase else []
        starts = [each for each in self._firings[bar.start] if each[0].row == bar.row]
        grips = [Grip("start", bar.start, edge, bar) for edge, _ in starts[:1]]
        for start, began in starts[:1]:
            if bar.clip and self._edges.get(end := start._replace(clip_end=True)) == bar.end:
                grips.append(Grip("end", bar.end, end, bar))
            for name, time in bar.endings:
                wanted = f"{name}_{began.row.subject}", began.row.target, began.row.clip
                rows = [
                    edge
                    for edge, each in self._firings[time]
                    if (each.row.action, each.row.target, each.row.clip) == wanted
                ]
                grips += [Grip(name, time, edge, bar) for edge in rows[:1] if time <= bar.end]
        return grips

    def hit(self, view: View, height: int, x: float, y: float) -> Hit | None:
        """The nearest edge within reach, or else the bar under the point, with a cue's start as its grip."""
        lane = next((each for each in self.lanes(view, height) if 0 <= y - each.top < each.height), None)
        if lane is None or x < view.left:
            return None
        time, reach = view.time_at(x), view.ticks(REACH_PX)
        near = between(lane.bars, time - reach, time + reach)
        near.sort(key=lambda bar: max(bar.start - time, time - bar.end, 0))
        roomy = [bar for bar in near if bar.end - bar.start > 2 * reach]
        grips = [grip for bar in roomy for grip in self.grips(bar) if abs(grip.time - time) <= reach]
        if grips and near[0] in roomy:
            grip = min(grips, key=lambda each: abs(each.time - time))
            return Hit(lane, grip.bar, grip)
        if not near:
            return None
        return Hit(lane, near[0], next((each for each in self.grips(near[0]) if each.name == "start"), None))

    def _lanes_used(self, track: str, view: View) -> int:
        lanes = enumerate(self.tracks[track], 1)
        return max(
            (count for count, bars in lanes if count == 1 or between(bars, view.start, view.end)), default=0
        )

    @cached_property
    def _edges(self) -> dict[Edge, Ticks]:
        return edge_times(self.timeline, self.timeline.phases)

    @cached_property
    def _firings(self) -> dict[Ticks, list[tuple[Edge, Firing]]]:
        by_time = defaultdict(list)
        for edge, firing in row_firings(self.timeline, self.timeline.phases).items():
            by_time[firing.time].append((edge, firing))
        return by_time
