"""Project and take in, timeline out."""

from collections.abc import Sequence
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from studio.audio.cue import SoundCue
from studio.base.time import Ticks
from studio.flow.directions import Direction, follow
from studio.flow.lone_clip import play_alone
from studio.flow.session import Session, set_scene
from studio.project.flow.steps import StepPath
from studio.project.project import Project
from studio.timeline.director import Director, LogEnded, Staging
from studio.timeline.log import Take
from studio.timeline.nodes import Node
from studio.timeline.timeline import Timeline

_DECIDED_BY = attrgetter("settings", "flow", "modules", "layout", "captions", "symbols")
"""With the take and the clips' parameters, all that a flow's directions depend on."""
_TIMED_BY = attrgetter("timing.phases", "clips", "assets")


class _Layout(NamedTuple):
    staging: Staging
    directions: Sequence[Direction] = ()


def build_timeline(project: Project, take: Take) -> Timeline:
    return Timeline(project, _lay_out(project, take).staging)


class UnseenTimeline(Timeline):
    """The same as `build_timeline` gives, and sooner for those who want only its phases, cues and faults.

    Asking for its pictures or its sounds lays the take out again.
    """

    def __init__(self, project: Project, take: Take) -> None:
        # What a failed asset spoils is told from the pictures.
        super().__init__(project, _lay_out(project, take, is_seen=bool(take.failed_assets)).staging)

    @cached_property
    def _seen(self) -> Timeline:
        return build_timeline(self.project, self.take)

    @cached_property
    def sounds(self) -> list[SoundCue]:
        return self._seen.sounds

    def game_nodes(self, time: Ticks) -> list[Node]:
        return self._seen.game_nodes(time)

    def step_at(self, time: Ticks) -> StepPath | None:
        return self._seen.step_at(time)


class TimelineCache:
    """`build_timeline` for a run of edits: what an edit cannot have changed is kept from the last time."""

    def __init__(self) -> None:
        self._last: tuple[_Layout, Timeline] | None = None

    def __call__(self, project: Project, take: Take) -> Timeline:
        layout, cues = None, None
        if self._last and _decides_alike(self._last[0].staging.director, project, take):
            layout, last = self._last
            if not _times_alike(layout.staging.director.project, project):
                layout = _retimed(layout, project, take)
            elif last.project.timing == project.timing:
                cues = last.cues
        layout = layout or _lay_out(project, take)
        self._last = layout, Timeline(project, layout.staging, cues)
        return self._last[1]


def _decides_alike(director: Director, project: Project, take: Take) -> bool:
    """The director reads cue rows, assets and the stage's presets only to see what a failed asset spoils."""
    before = director.project
    if (
        take.failed_assets
        or _DECIDED_BY(project) != _DECIDED_BY(before)
        or project.clips.keys() != before.clips.keys()
    ):
        return False
    changed = (name for name, clip in project.clips.items() if clip is not before.clips[name])
    same_parameters = all(project.clips[name].parameters == before.clips[name].parameters for name in changed)
    return same_parameters and (take is director.take or take == director.take)


def _times_alike(before: Project, project: Project) -> bool:
    if _TIMED_BY(project) != _TIMED_BY(before):
        return False
    presets = (name for clip in project.clips.values() for name in clip.presets().values())
    return all(project.presets[name] == before.presets.get(name) for name in presets)


def _retimed(last: _Layout, project: Project, take: Take) -> _Layout | None:
    director, before = Director(project, take), last.staging.director
    awaited = follow(last.directions, scene := set_scene(director))
    scene.strike()
    director.notices, director.faults = before.notices, before.faults
    return _Layout(director.finish(awaited), last.directions) if awaited else None


def _lay_out(project: Project, take: Take, is_seen: bool = True) -> _Layout:
    director = Director(project, take)
    director.is_seen = is_seen
    if take.clip:
        return _Layout(play_alone(director, take.clip))
    session = Session(director)
    try:
        session.play()
    except LogEnded as ended:
        session.strike()
        return _Layout(director.finish(ended.awaited), session.directions)
