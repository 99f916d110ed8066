"""Every scenario of a project, laid out once, and where to look for each phase."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from studio.base.errors import InputError
from studio.base.time import SECOND
from studio.flow.build import build_timeline
from studio.play.scripts import scripted_log
from studio.project.project import Project, file_of
from studio.project.scenario import Scenario
from studio.project.settings import Orientation
from studio.timeline.log import Drop, Switches, Take
from studio.timeline.phases import Phase
from studio.timeline.timeline import Timeline

SLOW_ANSWER = SECOND


class Showing(NamedTuple):
    """One playing of a phase."""

    scenario: str
    timeline: Timeline
    phase: Phase


@dataclass(frozen=True, eq=False)
class _Same:
    """A cache's key: a project never changes, so the same object has the same timelines."""

    project: Project

    def __hash__(self) -> int:
        return id(self.project)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.project is self.project


def scenario_timelines(project: Project, orientation: Orientation = "landscape") -> dict[str, Timeline]:
    """By scenario, and remembered, so never to be changed. One that cannot be played raises `InputError`."""
    timelines, errors = _timelines(_Same(project), False, orientation)
    if errors:
        raise errors[0]
    return timelines


def playable_timelines(project: Project, fast: bool, orientation: Orientation) -> dict[str, Timeline]:
    """As `scenario_timelines`, without those that cannot be played."""
    return _timelines(_Same(project), fast, orientation)[0]


def shortest_scenario(
    project: Project, orientation: Orientation, shows: Callable[[Timeline], object]
) -> str | None:
    """Of those that can be played, and for which `shows` holds."""
    timelines = playable_timelines(project, False, orientation)
    by_length = sorted(timelines, key=lambda name: timelines[name].end)
    return next((name for name in by_length if shows(timelines[name])), None)


def showings(project: Project, fast: bool = False) -> dict[str, list[Showing]]:
    """Each playing of each phase, by name, the shortest scenario's first.

    No scenario waits for the server or loses it, so those phases come from one with that fault added.
    A scenario that cannot be played is left out.
    """
    return _showings(_Same(project), fast)


def showing_of(project: Project, phase: str) -> Showing | None:
    """The shortest scenario that shows the phase. Its `timeline.take` plays it again."""
    return next(iter(showings(project).get(phase, ())), None)


@lru_cache(maxsize=6)
def _timelines(
    same: _Same, fast: bool, orientation: Orientation
) -> tuple[dict[str, Timeline], list[InputError]]:
    project, options = same.project, {"switches": Switches(fast=fast), "orientation": orientation}
    timelines, errors = {}, []
    for name, scenario in project.scenarios.items():
        try:
            timelines[name] = build_timeline(project, _take(project, scenario).model_copy(update=options))
        except InputError as error:
            errors.append(InputError(error.cause, file_of("scenarios", name)))
    return timelines, errors


def _take(project: Project, scenario: Scenario, answer_delay: int = 0) -> Take:
    return Take(log=scripted_log(project, scenario, answer_delay, lambda _declined: None))


@lru_cache(maxsize=4)
def _showings(same: _Same, fast: bool) -> dict[str, list[Showing]]:
    project, found = same.project, dict[str, list[Showing]]()
    played = sorted(_timelines(same, fast, "landscape")[0].items(), key=lambda pair: pair[1].end)
    for name, timeline in played:
        for phase in timeline.phases:
            found.setdefault(phase.name, []).append(Showing(name, timeline, phase))
    for name, timeline in played[:1]:
        slow = timeline.take.model_copy(
            update={"log": _take(project, project.scenarios[name], SLOW_ANSWER).log}
        )
        for take in (slow, slow.with_entries(Drop(at=timeline.wagers[0] + SLOW_ANSWER // 2))):
            faulty = build_timeline(project, take)
            for phase in faulty.phases:
                found.setdefault(phase.name, [Showing(name, faulty, phase)])
    return found
