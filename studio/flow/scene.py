"""All that is on the stage as the layout stands, and how time is let pass over it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeAlias

from msgspec.structs import replace

from studio.base.time import NEVER, Ticks
from studio.project.flow.values import StepFault
from studio.timeline.clips.phased import Leg, PhasedClip
from studio.timeline.director import Director
from studio.timeline.nodes import Node
from studio.timeline.phases import Draw

MOST_OVERLAYS = 500
Look: TypeAlias = Callable[[Ticks, Ticks], Iterable[Node]]
"""Nodes, given the time and how much of it has passed in the shot. It never changes once it is made."""


def no_look(_time: Ticks, _elapsed: Ticks) -> Iterable[Node]:
    return ()


def _nothing(_elapsed: Ticks) -> Iterable[Node]:
    return ()


class Player(Protocol):
    def look(self) -> Look: ...
    def hurry(self) -> None: ...


class Overlay(NamedTuple):
    """A clip that plays on while the flow goes on."""

    clip: PhasedClip
    settled: Ticks
    """Its own time from which it only stands or loops."""
    owner: object = None
    """The phase, routine or round that it stays for, if it does."""
    place: object = None


def _nodes(
    start: Ticks, looks: Iterable[Look], overlays: Iterable[Overlay], elapsed: Ticks
) -> Iterator[Node]:
    time = start + elapsed
    for each in looks:
        yield from each(time, elapsed)
    for clip, *_ in overlays:
        if time < clip.end:
            yield from clip.drawing.nodes(clip.own_time(time))


class Scene:
    def __init__(self, show: Director) -> None:
        self.show = show
        self.players: list[Player] = []
        """From back to front, where depths are equal."""
        self.parts: dict[str, Any] = {}
        self.unfinished: dict[str, PhasedClip] = {}
        """The clips that have played only their first sections."""
        self.in_phase = False
        self.overlapping = False
        """What can go on by itself is not waited for."""
        self.busy_until: Ticks = -NEVER
        self._overlays: list[Overlay] = []
        show.on_loss = self._settle_overlays

    def strike(self) -> None:
        """The layout is over. Parts refer to the scene, and a cycle would wait for the collector."""
        self.players, self.parts, self.show.on_loss = [], {}, lambda _time: None

    def drawing(self, acting: Player | None = None, look: Look | None = None) -> Draw:
        """With `look` in place of that player's own."""
        start = self.show.now
        if self._overlays:
            self._overlays = [each for each in self._overlays if each.clip.end > start]
        if not self.show.is_seen:
            return _nothing
        looks = [look if look and each is acting else each.look() for each in self.players]
        return partial(_nodes, start, looks, tuple(self._overlays))

    def play(self, length: Ticks, acting: Player | None = None, look: Look | None = None) -> None:
        self.show.play(length, self.drawing(acting, look))
        self.obey_skip()

    def linger(self, length: Ticks) -> None:
        """Wait for something that goes on by itself, unless such things overlap."""
        if self.overlapping:
            self.busy_until = max(self.busy_until, self.show.now + length)
        else:
            self.play(length)

    def obey_skip(self) -> None:
        """After a skip or a lost connection, all that moved is in its final state."""
        if (time := self.show.current.skipped_at) is None:
            return
        for player in self.players:
            player.hurry()
        self._settle_overlays(time)

    def _settle_overlays(self, time: Ticks) -> None:
        for clip, settled, owner, _ in self._overlays:
            if (leg := clip.legs[-1]).end > time and clip.own_time(time) < settled:
                clip.legs[-1] = replace(leg, end=max(time, leg.start), is_cut=True)
                if owner:
                    clip.legs.append(Leg(clip.end, NEVER, settled, leg.own_end))

    def start(self, overlay: Overlay) -> None:
        clip, settled, owner, place = overlay
        now, length = self.show.now, clip.length_of("whole")
        if owner and place:
            self._end(each for each in self._overlays if each.owner and each.place == place)
        if len(self._overlays) >= MOST_OVERLAYS:
            raise StepFault(f"more than {MOST_OVERLAYS} clips would play at once")
        is_skipped = self.in_phase and self.show.current.skipped_at is not None
        if owner or not is_skipped:
            clip.legs.append(Leg(now, NEVER if owner else now + length, settled * is_skipped, length))
            self._overlays.append(overlay)

    def staying(self, name: str) -> PhasedClip | None:
        """The latest playing of that clip, among those that stay."""
        found = (each.clip for each in reversed(self._overlays) if each.owner and each.clip.name == name)
        return next(found, None)

    def clear(self, owner: object = None) -> None:
        """Those that stay for it, or else all."""
        if self._overlays:
            self._end(each for each in self._overlays if owner is None or each.owner is owner)

    def _end(self, overlays: Iterable[Overlay]) -> None:
        now = self.show.now
        for clip, *_ in overlays:
            clip.legs[-1] = replace(clip.legs[-1], end=min(clip.end, now))
        self._overlays = [each for each in self._overlays if each.clip.end > now]
