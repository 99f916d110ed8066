"""A job's pictures and sound, for any format to take."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, Protocol

from studio.audio.mixer import mix
from studio.audio.samples import SAMPLE_RATE, Samples
from studio.base.errors import InputError
from studio.base.time import Ticks, frame_start
from studio.capture.frames import RenderedFrame
from studio.capture.job import CaptureJob
from studio.capture.strip import Strip
from studio.flow.build import build_timeline
from studio.project.media import Media
from studio.project.settings import Size
from studio.skeletons.stance import Stance
from studio.timeline.nodes import Node


class Renderer(Protocol):
    def render(self, nodes: Sequence[Node]) -> RenderedFrame: ...


class MakeRenderer(Protocol):
    def __call__(
        self, media: Media, stage: Size, size: tuple[int, int], ground: Literal["black", "transparent"] = ...
    ) -> Renderer: ...


class Shoot:
    def __init__(self, job: CaptureJob, make_renderer: MakeRenderer, progress: Callable[[int], None]) -> None:
        self.job, self.progress = job, progress
        self.timeline = build_timeline(job.project, job.take)
        assets = job.project.used_assets()
        if not (job.format.sound or job.strip):
            assets = {key: asset for key, asset in assets.items() if asset.kind != "sound"}
        self._media = media = Media(job.root, assets)
        job.project.require_textures()
        media.require_all()
        layers = job.project.layout.layers
        self._effects = {"", *(name for name in layers if layers[name].cued)} if job.effects_alone else None
        if job.effects_alone and not any(map(self.nodes, self.times())):
            raise InputError("would be empty: no effect plays in this range", job.output)
        self._renderer = make_renderer(
            media, self.timeline.size, job.size, "transparent" if job.effects_alone else "black"
        )
        self._strip = Strip(job, self.timeline, media) if job.strip else None
        self.size = self._strip.size if self._strip else job.size

    def times(self) -> Iterator[Ticks]:
        job = self.job
        return (job.start + (frame_start(index, job.fps) if index else 0) for index in range(job.frames))

    def nodes(self, time: Ticks) -> list[Node]:
        nodes = self.timeline.frame(time)
        if self._effects is None:
            return nodes
        of_rows = {
            node.id for each in self.timeline.clips_at(time) if each.cue.row for node in each.nodes(time)
        }
        return [node for node in nodes if node.layer in self._effects or node.id in of_rows]

    def frame(self, time: Ticks) -> RenderedFrame:
        frame = self._renderer.render(nodes := self.nodes(time))
        for key in {node.content.key for node in nodes if type(node.content) is Stance}:
            if (rig := self._media.rig(key)) and rig.obstacle:
                raise rig.obstacle  # A placeholder must never pass for the game.
        return self._strip.under(frame, time) if self._strip else frame

    def frames(self) -> Iterator[RenderedFrame]:
        for done, time in enumerate(self.times(), 1):
            frame = self.frame(time)
            self.progress(done)
            yield frame

    def samples(self, first: int, count: int) -> Samples:
        start = self.job.start + frame_start(first, SAMPLE_RATE)
        return mix(self.timeline.sounds, self._media.sound, start, count)
