"""How the stand-in server misbehaves, in play by hand and in a ready-made log."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from studio.base.time import MS, SECOND, Ticks
from studio.flow.build import build_timeline
from studio.project.project import Project
from studio.timeline.log import SESSION_TOKEN, Answer, Entry, Press, Take

LOST_AFTER = 400 * MS
"""How long a request has been waiting when its connection drops."""
OUTAGE = 1500 * MS
REPEAT_AFTER = 10 * SECOND
"""When a second answer comes, unless a newer request brings it sooner."""


@dataclass
class Faults:
    answer_delay: Ticks = 0
    answers_twice: bool = False


def with_faults(log: tuple[Entry, ...], lost: Collection[int], twice: bool) -> tuple[Entry, ...]:
    """The answers to `lost` are still on their way when their drops come. Repeats follow the next press."""
    faulty: list[Entry] = []
    repeats: list[Entry] = []
    for entry in log:
        if isinstance(entry, Answer) and entry.token in lost:
            entry = entry.model_copy(update={"delay": max(entry.delay, LOST_AFTER + 1)})
        faulty += [entry, *repeats]
        repeats = []
        if twice and isinstance(entry, Answer) and entry.token != SESSION_TOKEN:
            repeats = [entry.model_copy(update={"delay": entry.delay + REPEAT_AFTER})]
    return (*faulty, *repeats)


def request_times(project: Project, take: Take) -> Iterator[tuple[Ticks, int]]:
    """When each scripted press comes, with its token. A take that stops short of a press ends just then."""
    for token in (entry.token for entry in take.log if isinstance(entry, Press)):
        log = tuple(each for each in take.log if not (isinstance(each, Press) and each.token >= token))
        yield build_timeline(project, take.model_copy(update={"log": log})).end, token
