"""Project and take in, timeline out."""

from operator import attrgetter

from studio.flow.alone import play_alone
from studio.flow.recovery import draw_recovery
from studio.flow.session import Session
from studio.project.project import Project
from studio.timeline.director import Awaited, Director, LogEnded
from studio.timeline.log import Take
from studio.timeline.timeline import Timeline

_DIRECTED_BY = attrgetter(
    "settings", "flow", "modules", "layout", "timing.phases", "clips", "captions", "symbols"
)


def build_timeline(project: Project, take: Take) -> Timeline:
    return Timeline(project, *_direct(project, take))


class TimelineCache:
    """`build_timeline` for a run of edits: what an edit cannot have changed is kept from the last time."""

    def __init__(self) -> None:
        self._last: tuple[Director, Timeline] | None = None

    def __call__(self, project: Project, take: Take) -> Timeline:
        if self._last and _directs_alike(self._last[0], project, take):
            director, last = self._last
            cues = last.cues if last.project.timing == project.timing else None
            timeline = Timeline(project, director, last.awaited, cues)
        else:
            director, awaited = _direct(project, take)
            timeline = Timeline(project, director, awaited)
        self._last = director, timeline
        return timeline


def _directs_alike(director: Director, project: Project, take: Take) -> bool:
    """A flow reads cue rows, assets and the stage's presets only to see what a failed asset spoils."""
    presets = (name for clip in project.clips.values() for name in clip.presets().values())
    if take.failed_assets or any(
        project.presets[name] != director.project.presets.get(name) for name in presets
    ):
        return False
    return _DIRECTED_BY(project) == _DIRECTED_BY(director.project) and take == director.take


def _direct(project: Project, take: Take) -> tuple[Director, Awaited]:
    director = Director(project, take, draw_recovery)
    if take.clip:
        play_alone(director, take.clip)
        return director, "press"
    try:
        Session(director).play()
    except LogEnded as ended:
        return director, ended.awaited
