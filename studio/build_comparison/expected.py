"""What a reference shows and plays, worked out again from the values that were kept with it.

It is drawn afresh, not decoded, so that particles can be left out, since a build seeds them differently; so
that the moments just outside its range are known; and so that a storyboard serves as well as a video.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from studio.audio.cue import SoundCue
from studio.base.errors import InputError
from studio.base.time import SECOND, Ticks, frame_count, frame_start
from studio.build_comparison.thumbnails import Thumbnails, halved, size_with_area
from studio.capture.shoot import MakeRenderer
from studio.flow.build import build_timeline
from studio.project.media import Media
from studio.references.record import Captured
from studio.references.saved_inputs import frozen_project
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
    with_particles: NDArray[np.bool_]
    """Which of `frames` have any, that are not drawn."""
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
        return np.stack([halved(frame) for frame in self.frames])

    @property
    def cues(self) -> list[SoundCue]:
        """Those that start in the range, in the timeline's time."""
        audible = (cue for cue in self.timeline.sounds if cue.gain > 0 and cue.start < cue.stop)
        return [cue for cue in audible if 0 <= cue.start - self.start < self.length]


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
    renderer = make_renderer(media, timeline.size, (2 * width, 2 * height))
    padded = np.empty((frame_count(end - start, RATE) + 2 * MARGIN, height, width, 3), np.uint8)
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
        progress(index / len(padded))
    _refuse_stand_ins(media, captured)
    phases = [
        ExpectedPhase(phase.path, max(phase.start - start, 0), min(phase.end, end) - start)
        for phase in timeline.phases
        if phase.start < end and phase.end > start
    ]
    return Expected(padded, with_particles[MARGIN:-MARGIN], end - start, phases, timeline, start, media)


def _refuse_stand_ins(media: Media, captured: Captured) -> None:
    for key, problem in media.problems.items():
        if key in captured.media:
            raise problem
    for key in captured.media:
        if (obstacle := getattr(media.peek(key), "obstacle", None)) is not None:
            raise obstacle
