"""Flashing in a project's scenarios."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from studio.base.time import Ticks
from studio.flashes.hazard import Hazard
from studio.flashes.novelty import Seen, whole
from studio.flashes.stretches import Stretch
from studio.play.played_scenarios import playable_timelines
from studio.project.project import Project
from studio.project.settings import Orientation
from studio.timeline.timeline import Timeline

if TYPE_CHECKING:
    from studio.flashes.viewer import Viewer


class Playing(NamedTuple):
    """A scenario, played in one way."""

    scenario: str
    orientation: Orientation = "landscape"
    fast: bool = False

    @property
    def title(self) -> str:
        ways = ["in portrait"] * (self.orientation == "portrait") + ["with Fast Play"] * self.fast
        return " ".join([self.scenario, *ways])

    def timeline(self, project: Project) -> Timeline:
        return playable_timelines(project, self.fast, self.orientation)[self.scenario]


class Look(NamedTuple):
    playing: Playing
    stretch: Stretch

    @property
    def length(self) -> Ticks:
        return self.stretch.end - self.stretch.start


def looks_at(project: Project, every_frame: bool = False) -> list[Look]:
    """What is worth drawing of the scenarios that can be played. `every_frame` is of their usual way."""
    seen, looks = Seen(), []
    ways: tuple[tuple[Orientation, bool], ...] = (
        ("landscape", False),
        ("landscape", True),
        ("portrait", False),
    )
    for orientation, fast in ways:
        played = playable_timelines(project, fast, orientation)
        for name in sorted(played, key=lambda name: -played[name].end):
            playing, news = Playing(name, orientation, fast), seen.news_in(played[name])
            is_whole = every_frame and playing == Playing(name)
            looks += [Look(playing, each) for each in ([whole(played[name])] if is_whole else news)]
    return looks


def hazards_seen(project: Project, viewer: "Viewer", looks: Iterable[Look]) -> list[tuple[Playing, Hazard]]:
    return [
        (playing, hazard)
        for playing, stretch in looks
        for hazard in viewer.quickly(playing.timeline(project), stretch)
    ]
