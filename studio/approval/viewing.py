"""What a capture lets someone see and hear. A fingerprint counts more: all that plays in the range."""

from collections import Counter
from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from studio.approval.media_cache import MediaCache
from studio.approval.visibility import Visibility, Visible
from studio.audio.cue import SoundCue
from studio.audio.mixer import DECLICK
from studio.audio.samples import SAMPLE
from studio.base.time import NEVER, Ticks, frame_count, frame_start
from studio.capture.moments import cues_between
from studio.capture.storyboard import panel_times
from studio.flow.build import TimelineCache
from studio.project.project import Project
from studio.references.landmarks import landmarks
from studio.references.record import Recipe
from studio.skeletons.stance import Stance
from studio.timeline.failed_assets import asset_of
from studio.timeline.nodes import Art, Fill, Label, Node, Particles
from studio.timeline.timeline import Timeline

_UNSEEN: dict[str, Any] = dict.fromkeys(("id", "layer", "depth", "content", "press", "origin"))
_WITH_SOUND = ("mp4", "webm")
_MOST_OF_A_SOUND = 0.9
"""Of its energy: a tail that rings on past the range need not be heard."""


class Presented(NamedTuple):
    layers: frozenset[str]
    clip_layers: frozenset[tuple[str, str]]
    presets: frozenset[str]
    assets: frozenset[str]
    """Seen or heard, if only in part."""


class Viewing:
    """Raises `InputError` if the project cannot play the range."""

    def __init__(
        self, media: MediaCache, project: Project, recipe: Recipe, like: "Viewing | None" = None
    ) -> None:
        """It is laid out sooner if it is `like` another but for its presets, clips or timing."""
        self.media, self.project, self.recipe = media, project, recipe
        self._lay_out: TimelineCache = copy(like._lay_out) if like else TimelineCache()
        self.timeline: Timeline = self._lay_out(
            project, like.timeline.take if like else recipe.replay.take_in(project)
        )
        self.start, self.end = recipe.span.times_in(self.timeline)
        self.phases = [p for p in self.timeline.phases if p.start < self.end and p.end > self.start]
        self._frames = frame_count(self.end - self.start, recipe.fps)
        self._length = frame_start(self._frames, recipe.fps)
        self._assets = project.assets.assets
        self._visibility = Visibility(media, self._assets, self.timeline.size)
        self._contents: dict[str | None, str] = {}
        self._nodes: dict[Ticks, list[Node]] = {}

    @cached_property
    def times(self) -> list[Ticks]:
        """Of every frame, from the start."""
        if self.recipe.kind != "storyboard":
            return [frame_start(frame, self.recipe.fps) for frame in range(self._frames)]
        size = self.recipe.size or (self.timeline.size.width, self.timeline.size.height)
        return [time - self.start for time in panel_times(self.timeline, self.start, self.end, size)]

    @cached_property
    def landmarks(self) -> list[Ticks]:
        if self.recipe.kind == "storyboard":
            times = self.times
        else:
            times = landmarks(self.timeline, self.start, self.end, self.recipe.fps)
        self._nodes = {time: self.timeline.frame(self.start + time) for time in times}
        return times

    @cached_property
    def presented(self) -> Presented:
        visible = (each.node for time in self.landmarks for each in self._visibility.of(self.frame(time)))
        drawn = {(node.layer, asset_of(node), node.origin, node.stencils) for node in visible}
        layers = frozenset(layer for layer, *_ in drawn if layer)
        origins = frozenset(origin for _, _, origin, _ in drawn if origin)
        keys = {*(key for _, key, *_ in drawn), *(cue.key for cue in self.heard)}
        keys |= {each.shape.key for *_, stencils in drawn for each in stencils if isinstance(each.shape, Art)}
        sources = {"/".join(origin) if origin else layer for layer, _, origin, _ in drawn}
        presets = frozenset(
            name for source, name in self.project.every_emitter().items() if source in sources
        )
        return Presented(layers, origins, presets, frozenset(key for key in self._assets if key in keys))

    def is_like(self, other: "Viewing", times: Iterable[Ticks]) -> bool:
        """Whether the two sound alike throughout, and look alike at these times."""
        if self._shape != other._shape:
            return False
        redrawn = {key for key in self._assets if self._content(key) != other._content(key)}
        for time in times:
            own, others = self.frame(time), other.frame(time)
            if own == others and not (
                redrawn and any(each.stencils or asset_of(each) in redrawn for each in own)
            ):
                continue
            if self._unnamed(own) != other._unnamed(others):
                return False
        return self._sounds == other._sounds and self._lettering == other._lettering

    @property
    def heard(self) -> list[SoundCue]:
        """A GIF, a sequence and a storyboard are silent."""
        return [cue for cue in self._playing if cue.gain > 0] if self.recipe.kind in _WITH_SOUND else []

    @cached_property
    def _playing(self) -> list[SoundCue]:
        begun = (cue for cue in self.timeline.sounds if cue.start < min(self.start + self._length, cue.stop))
        return [cue for cue in begun if self._over(cue) > self.start]

    def hears_all_of(self, key: str) -> bool:
        """All that the game plays of the sound, or near enough."""
        samples = self.media.sound(self._assets.get(key))
        energy = np.concatenate([[0], np.cumsum(np.square(samples).sum(axis=1), dtype=np.float64)])

        def energy_by(cue: SoundCue, time: Ticks) -> float:
            passes, rest = divmod(max(min(time, self._over(cue)) - cue.start, 0) // SAMPLE, len(samples) or 1)
            return float(passes * energy[-1] + energy[rest])

        return any(
            energy_by(cue, self.start + self._length) - energy_by(cue, self.start)
            >= _MOST_OF_A_SOUND * min(energy_by(cue, NEVER), energy[-1])
            for cue in self.heard
            if cue.key == key
        )

    def _over(self, cue: SoundCue) -> Ticks:
        ends = [cue.stop + max(cue.fade_out, DECLICK), cue.muted + DECLICK]
        if not cue.loop and min(ends) > self.start:
            ends.append(cue.start + len(self.media.sound(self._assets.get(cue.key))) * SAMPLE)
        return min(ends)

    @cached_property
    def _shape(self) -> object:
        return self.timeline.size, self.times if self.recipe.kind == "storyboard" else self._frames

    @cached_property
    def _sounds(self) -> Counter[SoundCue]:
        return Counter(map(self._as_heard, self.heard))

    def _as_heard(self, cue: SoundCue) -> SoundCue:
        """From the range's start, and without what would happen only after its end."""
        last = min(self.start + self._length, self._over(cue))
        stop, muted = (time - self.start if time < last else NEVER for time in (cue.stop, cue.muted))
        timed = replace(cue, start=cue.start - self.start, stop=stop, muted=muted)
        return replace(timed, key=self._content(cue.key), row="", fade_out=cue.fade_out * (stop != NEVER))

    @cached_property
    def _lettering(self) -> object:
        if not self.recipe.is_lettered:
            return None
        timeline, times = self.timeline, [self.start + time for time in self.times]
        words: list[object] = [self.project.settings.name, [timeline.phase_at(time).path for time in times]]
        if self.recipe.strip:
            return words, [(cue.key, replace(self._as_heard(cue), gain=0)) for cue in self._playing]
        panels = zip([self.start - 1, *times], times, strict=False)
        return words, self.end - self.start, [cues_between(timeline, *panel) for panel in panels]

    def frame(self, time: Ticks) -> list[Node]:
        return self._nodes.get(time) or self.timeline.frame(self.start + time)

    def _unnamed(self, nodes: list[Node]) -> list[object]:
        return [self._look(each) for each in self._visibility.of(nodes)]

    def _look(self, visible: Visible) -> object:
        node, content = visible.node, self._content(asset_of(visible.node))
        look: object = node.content
        match node.content:
            case Art() | Stance() as art:
                look = art._replace(key=content)
            case Label() as label:
                look = label._replace(font=content)
            case Particles(preset=preset):
                look = content, preset.blend_mode, preset.config.get("tintFill"), visible.particles
        stencils = tuple(each._replace(shape=self._unnamed_art(each.shape)) for each in node.stencils)
        return look, node._replace(**_UNSEEN, stencils=stencils)

    def _unnamed_art(self, shape: Art | Fill) -> Art | Fill:
        return shape._replace(key=self._content(shape.key)) if isinstance(shape, Art) else shape

    def _content(self, key: str | None) -> str:
        if key not in self._contents:
            self._contents[key] = self.media.contents.of(self._assets.get(key or ""))
        return self._contents[key]
