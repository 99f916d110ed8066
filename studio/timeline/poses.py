"""The pose that clips give a stage layer."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import NamedTuple

from studio.base.time import NEVER, Ticks
from studio.project.cue_parts import AT_REST, Channel
from studio.timeline.clips.cued import Drive


class Pose(NamedTuple):
    x: float = 0
    y: float = 0
    scale: float = 1
    angle: float = 0
    alpha: float = 1


class _Leg(NamedTuple):
    start: Ticks
    cue: Drive
    first: float


_START = attrgetter("start")


class Poses:
    """On each channel of a layer, the drive that started last is in charge."""

    def __init__(self, drives: Iterable[Drive], fresh_at: Callable[[str, Ticks], Ticks]) -> None:
        """`fresh_at` gives the last time, up to a given one, at which a layer went back to its layout."""
        self._legs: dict[tuple[str, Channel], list[_Leg]] = defaultdict(list)
        self.layers: set[str] = set()
        for cue in drives:
            self.layers.add(cue.name)
            for channel, first in cue.firsts().items():
                if first is None:
                    first = self._value(cue.name, channel, cue.start, fresh_at(cue.name, cue.start))
                self._legs[cue.name, channel].append(_Leg(cue.start, cue, first))

    def at(self, layer: str, time: Ticks, since: Ticks = -NEVER) -> Pose:
        """Drives that were over by `since` are forgotten."""
        return Pose(*(self._value(layer, channel, time, since) for channel in AT_REST))

    def in_charge(self, time: Ticks) -> dict[int, dict[Channel, float]]:
        """The drives in charge just before `time`, by `id`, with the values that they set out from."""
        found: dict[int, dict[Channel, float]] = defaultdict(dict)
        for (_, channel), legs in self._legs.items():
            if count := bisect_right(legs, time - 1, key=_START):
                found[id(legs[count - 1].cue)][channel] = legs[count - 1].first
        return dict(found)

    def _value(self, layer: str, channel: Channel, time: Ticks, since: Ticks) -> float:
        legs = self._legs.get((layer, channel), ())
        if not (count := bisect_right(legs, time, key=_START)):
            return AT_REST[channel]
        start, cue, first = legs[count - 1]
        is_forgotten = start < since and cue.end <= min(since, time)
        return AT_REST[channel] if is_forgotten else cue.value(channel, time, first)
