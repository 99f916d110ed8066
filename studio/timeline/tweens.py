"""Tween rows in time, and the pose that they give a layer."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from studio.base.time import NEVER, Ticks, from_ms
from studio.project.cue_parts import AT_REST, Channel, Tween
from studio.timeline.clips.cued import Drive
from studio.timeline.motion import between, progress


@dataclass(frozen=True, slots=True)
class TweenCue:
    """Moves the layer `name`. `end` is early if a skip snapped it to its last values."""

    name: str
    start: Ticks
    end: Ticks
    tween: Tween
    row: str = ""

    def firsts(self) -> dict[Channel, float | None]:
        return {channel: change.start for channel, change in self.tween.changes().items()}

    def value(self, channel: Channel, time: Ticks, first: float) -> float:
        last: float = getattr(self.tween, channel).end
        share = progress(time - self.start, from_ms(self.tween.duration_ms), self.tween.ease)
        return between(first, last, share) if time < self.end else last


class Pose(NamedTuple):
    x: float = 0
    y: float = 0
    scale: float = 1
    angle: float = 0
    alpha: float = 1


class _Leg(NamedTuple):
    start: Ticks
    cue: TweenCue | Drive
    first: float


_START = attrgetter("start")


class Poses:
    """On each channel of a layer, the tween that started last is in charge."""

    def __init__(self, tweens: Iterable[TweenCue | Drive], fresh_at: Callable[[str, Ticks], Ticks]) -> None:
        """`fresh_at` gives the last time, up to a given one, at which a layer went back to its layout."""
        self._legs: dict[tuple[str, Channel], list[_Leg]] = defaultdict(list)
        self.layers: set[str] = set()
        for cue in tweens:
            self.layers.add(cue.name)
            for channel, first in cue.firsts().items():
                if first is None:
                    first = self._value(cue.name, channel, cue.start, fresh_at(cue.name, cue.start))
                self._legs[cue.name, channel].append(_Leg(cue.start, cue, first))

    def at(self, layer: str, time: Ticks, since: Ticks = -NEVER) -> Pose:
        """Tweens that were over by `since` are forgotten."""
        return Pose(*(self._value(layer, channel, time, since) for channel in AT_REST))

    def in_charge(self, time: Ticks) -> dict[int, dict[Channel, float]]:
        """The tweens in charge just before `time`, by `id`, with the values that they set out from."""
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
