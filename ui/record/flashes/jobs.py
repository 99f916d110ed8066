"""The dock's three jobs, for the worker process."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from studio.base.errors import InputError
from studio.base.plurals import counted
from studio.base.time import MS, SECOND, Ticks, timecode
from studio.flashes.hazard import Hazard
from studio.flashes.novelty import whole
from studio.flashes.scenarios import Playing, hazards_seen, looks_at
from studio.flashes.standards import Standard
from studio.flow.build import build_timeline
from studio.play.played_scenarios import playable_timelines
from studio.project.media import Media
from studio.project.project import Project
from studio.timeline.log import Take
from ui.background.job_worker import Progress

if TYPE_CHECKING:
    from studio.flashes.viewer import Viewer

_A_CAPTURE = 5 * SECOND
"""What one counts for, in the progress."""


class Sighting(NamedTuple):
    place: str
    hazard: Hazard
    playing: Playing | None = None


class Report(NamedTuple):
    subject: str
    sightings: list[Sighting]
    left_out: tuple[str, ...] = ()


class _Meter:
    def __init__(self, progress: Progress, total: Ticks) -> None:
        self._progress, self._total, self._done = progress, total, 0

    def advance(self, amount: Ticks) -> None:
        self._done = min(self._done + amount, self._total)
        self._progress(self._done // MS, self._total // MS)


def in_round(
    root: Path, project: Project, take: Take, title: str, standard: Standard, progress: Progress
) -> Report:
    timeline = build_timeline(project, take)
    stretch = whole(timeline)
    viewer, placeholders = _viewer(root, project, standard, _Meter(progress, stretch.end - stretch.start))
    sightings = [
        Sighting(f"{title}: {timeline.phase_at((each.start + each.end) // 2).name}", each)
        for each in viewer.closely(timeline, stretch)
    ]
    return Report(title, sightings, placeholders)


def in_project(root: Path, project: Project, standard: Standard, progress: Progress) -> Report:
    from studio.checks.moving_captures import moving_captures

    looks, captures = looks_at(project, every_frame=True), moving_captures(root)
    meter = _Meter(progress, sum(each.length for each in looks) + _A_CAPTURE * len(captures))
    viewer, left_out = _viewer(root, project, standard, meter)
    played = playable_timelines(project, False, "landscape")
    left_out += tuple(f"{name} cannot be played" for name in project.scenarios if name not in played)
    sightings = []
    for playing, each in hazards_seen(project, viewer, looks):
        phase = playing.timeline(project).phase_at((each.start + each.end) // 2).name
        sightings.append(Sighting(f"{playing.title}: {phase}", each, playing))
    for capture in captures:
        try:
            sightings += [
                Sighting(capture.title, each) for each in capture.hazards(root, standard, meter.advance)
            ]
        except InputError as error:
            left_out += (f"{capture.title} {error.cause}",)
        meter.advance(_A_CAPTURE)
    subject = counted(len(played), "scenario")
    if references := {each.reference for each in captures}:
        subject += f" and {counted(len(references), 'reference')}"
    return Report(subject, sightings, left_out)


def in_video(path: Path, standard: Standard, progress: Progress) -> Report:
    from studio.flashes.video import VideoFile

    video = VideoFile(path)
    found = video.hazards(standard, lambda time: progress(min(time, video.length) // MS, video.length // MS))
    sightings = [Sighting(path.name, each) for each in found]
    return Report(f"{path.name} ({timecode(video.length)})", sightings)


def _viewer(
    root: Path, project: Project, standard: Standard, meter: _Meter
) -> tuple["Viewer", tuple[str, ...]]:
    """With a word on each asset that it cannot draw as it is."""
    from studio.flashes.viewer import Viewer
    from ui.drawing.renderer import StageRenderer

    assets = project.used_assets()
    media, lacking = Media(root, assets), []
    for key, asset in assets.items():
        if asset.kind == "picture":
            media.sheet(key)
        rig = media.rig(key) if asset.kind == "skeleton" else None
        if key in media.problems or (rig and rig.obstacle):
            lacking.append(f"{key} was drawn as a placeholder")
    return Viewer(media, StageRenderer, standard, meter.advance), tuple(lacking)
