"""Carries out a capture with a renderer that it is handed."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol, TypeAlias

from studio.audio.mixer import mix
from studio.audio.samples import SAMPLE_RATE, Samples
from studio.base.time import frame_start
from studio.capture.frames import RenderedFrame
from studio.capture.job import CaptureJob
from studio.capture.still import write_png
from studio.flow.build import build_timeline
from studio.project.media import Media
from studio.project.settings import Size
from studio.timeline.nodes import Node


class Renderer(Protocol):
    def render(self, nodes: Sequence[Node]) -> RenderedFrame: ...


MakeRenderer: TypeAlias = Callable[[Media, Size, tuple[int, int]], Renderer]
"""Given the media, the stage's size and the picture's."""


def run_capture(job: CaptureJob, make_renderer: MakeRenderer, progress: Callable[[int], None]) -> None:
    """`progress` hears how many frames are drawn, and may raise to cancel."""
    timeline = build_timeline(job.project, job.take)
    media = Media(job.root, job.project.assets.assets)
    job.project.require_textures()
    media.require_all()
    renderer = make_renderer(media, timeline.size, job.size)

    def frames() -> Iterator[RenderedFrame]:
        for index in range(job.frames):
            frame = renderer.render(timeline.frame(job.start + frame_start(index, job.fps)))
            progress(index + 1)
            yield frame

    def samples(first: int, count: int) -> Samples:
        return mix(timeline.sounds, media.sound, job.start + frame_start(first, SAMPLE_RATE), count)

    if job.is_still:
        write_png(job.output, next(frames()).pixels)
    else:
        from studio.capture.video import write_video

        write_video(job.output, frames(), size=job.size, fps=job.fps, samples=samples)
