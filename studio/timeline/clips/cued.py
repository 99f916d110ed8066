"""A clip that a cue row has started, in the timeline's own time."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Protocol

from studio.audio.cue import SoundCue
from studio.base.time import NEVER, Ticks
from studio.project.clips.parameters import Argument
from studio.project.cue_terms import AT_REST, Channel
from studio.timeline.clips.drawing import Drawing
from studio.timeline.clips.run import Run, Stage
from studio.timeline.nodes import Node
from studio.timeline.spots import Spot


@dataclass(frozen=True, slots=True)
class ClipCue:
    """One playing of `clip`, on the stage layer `name`, or in the middle if that is empty."""

    name: str
    clip: str
    start: Ticks
    seed: int = 0
    arguments: Mapping[str, Argument] = field(default_factory=dict)
    fast: bool = False
    stop: Ticks | None = None
    """Ends its looping section, or with none the clip itself. None plays each section once."""
    skip: Ticks = NEVER
    hide: Ticks = NEVER
    """When another playing replaces it."""
    row: str = ""
    focus: tuple[float, float] | None = None
    interrupted: bool = False
    """The skip was a lost connection."""
    overtaken: bool = False
    """A skip came before it, so all that it does is give the layers that it moves their final poses."""
    firsts: Mapping[str, float] = field(default_factory=dict)
    """Where those layers were as it began, by `CuedClip.first_key`, if that was before the take's start."""


class CuedClip:
    def __init__(self, stage: Stage, cue: ClipCue, at: Spot | None, name: str) -> None:
        self.cue, self.start = cue, cue.start
        run = Run(stage, cue.clip, cue.arguments, at, fast=cue.fast, seed=cue.seed)
        looping, stop = run.clip.looping, cue.stop
        if looping and stop is not None:
            lengths = {looping: NEVER if stop == NEVER else max(stop - cue.start - run.sections[looping], 0)}
            run = Run(stage, cue.clip, cue.arguments, at, lengths=lengths, fast=cue.fast, seed=cue.seed)
            stop = None
        self.run, self.drawing = run, Drawing(run, name)
        target = run.skipped_to
        self._jump = max(target - (cue.skip - cue.start), 0) if cue.skip < NEVER else 0
        """How much of it a skip passes over."""
        over = cue.skip if target >= NEVER else cue.start + run.length - self._jump
        self.rests_at: Ticks = (
            cue.start if cue.overtaken else min(over, NEVER if stop is None else stop, NEVER)
        )
        """Another playing does not bring this forward: it takes over the layers from wherever they are."""
        self.end: Ticks = min(self.rests_at, cue.hide)

    def own_time(self, time: Ticks) -> Ticks:
        return time - self.start + (self._jump if time >= self.cue.skip else 0)

    def nodes(self, time: Ticks) -> list[Node]:
        return self.drawing.nodes(self.own_time(time))

    def time_of(self, own: Ticks) -> Ticks | None:
        """When it comes to that moment of its own. None if a skip passes over it, or it ends first."""
        time = self.start + own
        if time >= self.cue.skip:
            time -= self._jump
            return time if self.cue.skip <= time <= self.end else None
        return time if time <= self.end else None

    def sounds(self) -> Iterator[SoundCue]:
        """A skip that passes over anything cuts those that have begun."""
        cut = self.cue.skip if self._jump else NEVER
        for sound in () if self.cue.overtaken else self.run.sounds:
            if (start := self.time_of(sound.start)) is not None and (start < self.end or not sound.loop):
                stop = NEVER if sound.stop >= NEVER else min(start + sound.stop - sound.start, self.end)
                yield replace(
                    sound, start=start, stop=min(stop, cut) if start < cut else stop, row=self.cue.row
                )

    @cached_property
    def drives(self) -> list["Drive"]:
        layers = self.run.clip.layers
        driving = (
            name for name in self.run.curves if layers[name].kind == "stage" and not layers[name].hidden
        )
        targets = ((name, layers[name].drives or self.cue.name) for name in driving)
        return [
            Drive(self, name, target, self.rests_at, self._firsts(target))
            for name, target in targets
            if target
        ]

    def first_key(self, layer: str, channel: Channel) -> str:
        return channel if layer == self.cue.name else f"{layer}.{channel}"

    def _firsts(self, layer: str) -> dict[Channel, float | None]:
        return {channel: self.cue.firsts.get(self.first_key(layer, channel)) for channel in AT_REST}


class Playing(Protocol):
    """A clip in the timeline's own time."""

    @property
    def start(self) -> Ticks: ...
    @property
    def end(self) -> Ticks: ...
    @property
    def run(self) -> Run: ...
    def own_time(self, time: Ticks) -> Ticks: ...


class Drive:
    """The tracks of one of a clip's layers, as they move the stage layer `name`."""

    def __init__(
        self,
        played: Playing,
        layer: str,
        name: str,
        end: Ticks | None = None,
        firsts: Mapping[Channel, float | None] | None = None,
    ) -> None:
        self._played, self._layer, self.name, self._firsts = played, layer, name, firsts or {}
        self.start, self.end = played.start, played.end if end is None else end

    def firsts(self) -> dict[Channel, float | None]:
        keyed = self._played.run.curves[self._layer]
        return {channel: self._firsts.get(channel) for channel in AT_REST if channel in keyed}

    def value(self, channel: Channel, time: Ticks, first: float) -> float:
        """From its end on, it holds its final pose."""
        played = self._played
        is_final = time >= self.end and played.run.length < NEVER
        own = played.run.length if is_final else played.own_time(min(time, self.end))
        value: float = played.run.value(self._layer, channel, own, first)
        return value
