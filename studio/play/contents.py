"""What a round contains, by which rounds are counted and found: its events, phases, tiers and features."""

from collections.abc import Iterable, Iterator
from typing import Literal, TypeAlias

from studio.flow.trace import round_phases
from studio.project.flow.common import BUILT_IN_PHASES
from studio.project.project import Project
from studio.project.scenario import Round
from studio.rounds.slot import SlotRound
from studio.rounds.stake.events import Outline
from studio.rounds.summary import own_events
from studio.timeline.timeline import Timeline

ContentKind: TypeAlias = Literal["tier", "feature", "phase", "event"]
Content: TypeAlias = tuple[ContentKind, str]
MOST_CONTENTS = 500
"""Of one file. Others are not told apart."""
_LONGEST_NAME = 100


def events_in(outlines: Iterable[Outline] = (), result: Round | None = None) -> set[Content]:
    """A book's are all in its `outlines`. Other rounds may hold some deep in their `result`."""
    names = {each.type for each in outlines}
    if isinstance(result, SlotRound):
        names.update(event["type"] for event in own_events(result))
    return {("event", name[:_LONGEST_NAME]) for name in names}


def presentable(project: Project) -> list[Content]:
    """Its tiers, and its flow's own phases."""
    big_win = project.settings.big_win
    tiers: list[Content] = [("tier", name) for name in big_win.tiers if big_win.plays]
    return tiers + [("phase", name) for name in project.vocabulary.phases if name not in BUILT_IN_PHASES]


def presented_in(timeline: Timeline) -> Iterator[Content]:
    """Its phases, and the tiers that they say they present."""
    tiers = timeline.project.settings.big_win.tiers
    for phase in round_phases(timeline):
        yield "phase", phase.name
        if (tier := phase.details.get("tier")) in tiers:
            yield "tier", str(tier)


def title_of(content: Content, project: Project) -> str:
    kind, name = content
    tier = project.settings.big_win.tiers.get(name) if kind == "tier" else None
    return tier.title.title() if tier and tier.title else name
