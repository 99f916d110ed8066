"""What a round contains, by which rounds are counted and found: its events, phases, tiers and features."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from studio.flow.trace import round_phases
from studio.project.project import Project
from studio.project.scenario import Round
from studio.rounds.entries import RoundEntry
from studio.rounds.slot import SlotRound
from studio.rounds.summary import own_events
from studio.timeline.timeline import Timeline

ContentKind: TypeAlias = Literal["tier", "feature", "phase", "event"]
Content: TypeAlias = tuple[ContentKind, str]
MOST_CONTENTS = 500
"""Of one file. Others are not told apart."""
_LONGEST_NAME = 100


def events_in(entry: RoundEntry, result: Round | None = None) -> set[Content]:
    """All that its file gives it. A book's need no `result`."""
    names = {each.type for each in entry.outlines}
    if isinstance(result, SlotRound):
        names.update(event["type"] for event in own_events(result))
    return {("event", name[:_LONGEST_NAME]) for name in names}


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
