"""One timeline as the panel shows it: its bars, where their lanes lie, and what can be taken hold of."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from studio.audio.samples import SAMPLE
from studio.base.time import NEVER, Ticks, from_ms
from studio.project.media import Media
from studio.timeline.cues import Firing
from studio.timeline.edges import Edge, row_firings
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
    lanes: list[Lane]

    def split(self) -> list["Strip"]:
        height = min((self.height - 2) / max(len(self.lanes), 1), _TALLEST_LANE)
        return [
            Strip(self.track, self.top + 1 + index * height, height, [lane])
            for index, lane in enumerate(self.lanes)
        ]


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


class Chart:
    def __init__(self, timeline: Timeline, media: Media) -> None:
        self.timeline = timeline
        self.tracks = tracks_of(timeline, lambda key: len(media.sound(key)) * SAMPLE)

    def strips(self, height: int) -> list[Strip]:
        """Every track has room for its title, and the rest goes to those with the most lanes."""
        spare = max(height - RULER_HEIGHT - _LEAST_TRACK * len(self.tracks), 0)
        shares = {track: max(len(lanes) - 0.8, 0) for track, lanes in self.tracks.items()}
        strips, top, total = [], RULER_HEIGHT, sum(shares.values())
        for track, lanes in self.tracks.items():
            most = _TALLEST_PHASES if track == PHASES else max(_TALLEST_LANE * len(lanes), _LEAST_TRACK)
            tall = min(_LEAST_TRACK + int(spare * shares[track] / total), most)
            strips.append(Strip(track, top, tall, lanes))
            top += tall
        return strips

    def lanes(self, height: int) -> list[Strip]:
        return [lane for strip in self.strips(height) for lane in strip.split()]

    def grips(self, bar: Bar) -> list[Grip]:
        """An end that a skip made, or a sound file's own, belongs to no row and has no grip."""
        if not bar.row:
            is_phase = bar.kind in ("phase", "skipped") and bar.end != NEVER
            return [Grip("end", bar.end, Edge(bar.phase), bar)] if is_phase else []
        starts = [each for each in self._firings[bar.start] if each[0].row == bar.row]
        grips = [Grip("start", bar.start, edge, bar) for edge, _ in starts[:1]]
        for start, began in starts[:1]:
            if began.row.tween and bar.end - bar.start == from_ms(began.row.tween.duration_ms):
                grips.append(Grip("end", bar.end, start._replace(tween_end=True), bar))
            for name, time in bar.endings:
                wanted = f"{name}_{began.row.subject}", began.row.target
                rows = [
                    edge for edge, each in self._firings[time] if (each.row.action, each.row.target) == wanted
                ]
                grips += [Grip(name, time, edge, bar) for edge in rows[:1] if time <= bar.end]
        return grips

    def hit(self, view: View, height: int, x: float, y: float) -> Hit | None:
        """The nearest edge within reach, or else the bar under the point, with a cue's start as its grip."""
        lane = next((each for each in self.lanes(height) if 0 <= y - each.top < each.height), None)
        if lane is None or x < view.left:
            return None
        time, reach = view.time_at(x), view.ticks(REACH_PX)
        near = between(lane.lanes[0], time - reach, time + reach)
        near.sort(key=lambda bar: max(bar.start - time, time - bar.end, 0))
        roomy = [bar for bar in near if bar.end - bar.start > 2 * reach]
        grips = [grip for bar in roomy for grip in self.grips(bar) if abs(grip.time - time) <= reach]
        if grips and near[0] in roomy:
            grip = min(grips, key=lambda each: abs(each.time - time))
            return Hit(lane, grip.bar, grip)
        if not near:
            return None
        return Hit(lane, near[0], next((each for each in self.grips(near[0]) if each.name == "start"), None))

    @cached_property
    def _firings(self) -> dict[Ticks, list[tuple[Edge, Firing]]]:
        by_time = defaultdict(list)
        for edge, firing in row_firings(self.timeline, self.timeline.phases).items():
            by_time[firing.time].append((edge, firing))
        return by_time
