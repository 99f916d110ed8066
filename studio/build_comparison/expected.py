"""What a reference shows and plays, worked out again from the values that were kept with it.

It is drawn afresh, not decoded, so that particles can be left out, since a build seeds them differently; so
that the moments just outside its range are known; and so that a storyboard serves as well as a video.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from studio.audio.cue import SoundCue
from studio.base.errors import InputError
from studio.base.time import SECOND, Ticks, frame_count, frame_start
from studio.build_comparison.thumbnails import Thumbnail, Thumbnails, halved, size_with_area
from studio.capture.shoot import MakeRenderer
from studio.flow.build import build_timeline
from studio.project.media import Media
from studio.references.kept_inputs import frozen_project
from studio.references.record import Captured
from studio.timeline.nodes import Particles
from studio.timeline.timeline import Timeline

RATE = 60
MARGIN = 24
"""Frames that are drawn on each side of the range."""
MAX_MINUTES = 3
_AREA = 128 * 72


class ExpectedPhase(NamedTuple):
    path: str
    start: Ticks
    """From the reference's start, as all its times are."""
    end: Ticks


@dataclass(frozen=True, eq=False)
class Expected:
    padded: Thumbnails
    """At `RATE`, with `MARGIN` at each end."""
    cover: NDArray[np.uint8] | None
    """Their alpha, if they are of a clip alone."""
    with_particles: NDArray[np.bool_]
    """Which of those have any, that are not drawn."""
    length: Ticks
    phases: list[ExpectedPhase]
    timeline: Timeline
    start: Ticks
    """In the timeline."""
    media: Media

    @property
    def frames(self) -> Thumbnails:
        return self.padded[MARGIN:-MARGIN]

    @cached_property
    def coarse(self) -> Thumbnails:
        """Padded too."""
        return np.stack([halved(frame) for frame in self.padded])

    @property
    def cues(self) -> list[SoundCue]:
        """Those that start in the range, in the timeline's time."""
        audible = (cue for cue in self.timeline.sounds if cue.gain > 0 and cue.start < cue.stop)
        return [cue for cue in audible if 0 <= cue.start - self.start < self.length]

    def over(self, backdrop: Thumbnail) -> Self:
        """A clip is captured on black, but a game plays it over its own stage."""
        assert self.cover is not None
        padded = np.empty_like(self.padded)
        for index, (frame, cover) in enumerate(zip(self.padded, self.cover, strict=True)):
            padded[index] = np.minimum(frame + backdrop * (1 - cover[..., None] / np.float32(255)), 255)
        return replace(self, padded=padded, cover=None)


def first_frame_from(time: Ticks) -> int:
    return math.ceil(time * RATE / SECOND)


def work_out(
    root: Path, captured: Captured, make_renderer: MakeRenderer, progress: Callable[[float], None]
) -> Expected:
    project = frozen_project(root, captured)
    timeline = build_timeline(project, captured.recipe.replay.take_in(project))
    start, end = captured.recipe.span.times_in(timeline)
    if end - start > MAX_MINUTES * 60 * SECOND:
        raise InputError(f"the reference is longer than the limit for a comparison, {MAX_MINUTES} minutes")
    media = Media(root, project.used_assets())
    width, height = size_with_area(timeline.size.width / timeline.size.height, _AREA)
    is_clip = timeline.take.clip is not None
    renderer = make_renderer(
        media, timeline.size, (2 * width, 2 * height), "transparent" if is_clip else "black"
    )
    padded = np.empty((frame_count(end - start, RATE) + 2 * MARGIN, height, width, 3), np.uint8)
    cover = np.empty(padded.shape[:3], np.uint8) if is_clip else None
    with_particles = np.zeros(len(padded), bool)
    for index in range(len(padded)):
        time = start + frame_start(index - MARGIN, RATE)
        nodes = timeline.frame(time) if time >= timeline.start else []
        drawn = renderer.render(fixed := [node for node in nodes if type(node.content) is not Particles])
        with_particles[index] = len(fixed) < len(nodes)
        if drawn.changed or not index:
            image = Image.frombytes("RGB", (2 * width, 2 * height), drawn.pixels.tobytes(), "raw", "BGRX")
            padded[index] = np.asarray(image.reduce(2))
        else:
            padded[index] = padded[index - 1]
        if cover is not None:
            cover[index] = np.asarray(Image.fromarray(drawn.pixels[..., 3]).reduce(2))
        progress(index / len(padded))
    _refuse_placeholders(media, captured)
    phases = [
        ExpectedPhase(phase.path, max(phase.start - start, 0), min(phase.end, end) - start)
        for phase in timeline.phases
        if phase.start < end and phase.end > start
    ]
    return Expected(padded, cover, with_particles, end - start, phases, timeline, start, media)


def _refuse_placeholders(media: Media, captured: Captured) -> None:
    for key, problem in media.problems.items():
        if key in captured.media:
            raise problem
    for key in captured.media:
        if (obstacle := getattr(media.peek(key), "obstacle", None)) is not None:
            raise obstacle
