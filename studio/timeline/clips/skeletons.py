"""A skeleton layer in one playing of its clip: which animation has each track when, and when events come."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from operator import attrgetter
from typing import Protocol

from studio.base.time import MS, NEVER, Ticks, from_ms
from studio.project.clips.skeletons import Play, Skeleton
from studio.skeletons.facts import Animation, Facts
from studio.skeletons.stance import Stance, Stint
from studio.timeline.clips.clock import MOST_PASSES

_START = attrgetter("start")
_NOTHING = Animation()


class Timed(Protocol):
    length: Ticks

    def comings(self, moment: float | str) -> list[Ticks]: ...
    def worded(self, words: str, time: Ticks) -> str: ...


class SkeletonLayer:
    def __init__(self, run: Timed, skeleton: Skeleton, facts: Facts, pace: int) -> None:
        self._run, self._skeleton, self._facts, self._pace = run, skeleton, facts, pace

    @cached_property
    def stints(self) -> tuple[Stint, ...]:
        """A play with a moment of its own cuts short the track's last, and brings those queued behind it."""
        queues: dict[int, list[list[Play]]] = {}
        for play in self._skeleton.plays:
            if play.at is None and play.track in queues:
                queues[play.track][-1].append(play)
            else:
                queues.setdefault(play.track, []).append([play])
        stints: list[Stint] = []
        for own in queues.values():
            starts = sorted(
                (time, number)
                for number, (first, *_) in enumerate(own)
                for time in ([0] if first.at is None else self._run.comings(first.at))
            )
            for (start, number), (until, _) in pairwise([*starts, (NEVER, 0)]):
                stints += self._queued(own[number], start, until)
        return tuple(sorted(stints, key=_START))

    def _queued(self, plays: list[Play], start: Ticks, until: Ticks) -> Iterator[Stint]:
        length = 0
        for play in plays:
            mix = from_ms(play.mix_ms) // self._pace
            if (start := start + max(length - mix, 0)) >= until:
                return
            name = self._facts.animation_named(self._run.worded(play.animation, start))
            ms, room = self._animation(name).ms, min(until, self._run.length) - start
            fills = play.speed is None and ms > 0 and 0 < room < NEVER // 2
            speed = ms * MS / room if fills else (play.speed or 1) * self._pace
            yield Stint(start, play.track, name, play.loop and ms > 0, speed, mix)
            length = _played(ms, speed)

    def stance(self, time: Ticks) -> Stance:
        """Once nothing moves, its time stands still, so that it is not posed again."""
        stints = self.stints[: bisect_right(self.stints, time, key=_START)]
        skin = self._run.worded(self._skeleton.skin, time)
        return Stance(self._skeleton.asset, min(time, self._settled(stints)), stints, skin)

    @property
    def is_still(self) -> bool:
        return self._settled(self.stints) == 0 and "{" not in self._skeleton.skin

    def _settled(self, stints: tuple[Stint, ...]) -> Ticks:
        latest = {each.track: each for each in stints}.values()
        if self._facts.physics or any(each.loop for each in latest):
            return NEVER
        lengths = (max(self._length(each), each.mix) for each in latest)
        # A little later, so that rounding cannot stop it short of its last key.
        return max(
            (each.start + span + MS * bool(span) for each, span in zip(latest, lengths, strict=True)),
            default=0,
        )

    @cached_property
    def events(self) -> dict[str, list[Ticks]]:
        """As in Spine, an animation that is being mixed out has none."""
        events: dict[str, list[Ticks]] = {name: [] for name in self._facts.events}
        ends: dict[int, Ticks] = {}
        for stint in reversed(self.stints):
            end, ends[stint.track] = min(ends.get(stint.track, NEVER), self._run.length), stint.start
            animation = self._animation(stint.animation)
            for name, times in animation.events.items():
                events.setdefault(name, []).extend(_comings(stint, animation.ms, times, end))
        return {name: sorted({*times}) for name, times in events.items()}

    def _animation(self, name: str) -> Animation:
        return self._facts.animations.get(name, _NOTHING)

    def _length(self, stint: Stint) -> Ticks:
        return _played(self._animation(stint.animation).ms, stint.speed)


def _played(ms: float, speed: float) -> Ticks:
    return int(ms * MS / speed + 0.5)


def _comings(stint: Stint, length_ms: float, times: tuple[float, ...], end: Ticks) -> Iterator[Ticks]:
    for passes in range(MOST_PASSES if stint.loop else 1):
        for ms in times:
            time = stint.start + _played(passes * length_ms + ms, stint.speed)
            if time > end or (time == end and ms < length_ms):
                return
            yield time
