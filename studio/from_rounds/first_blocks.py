"""A first draft of each animation block, from what the flow does with the project's scenarios."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from studio.play.played_scenarios import showings
from studio.project.branches import active_phases
from studio.project.project import Project
from studio.project.written_blocks import WrittenBlock, WrittenBlocks


def first_blocks(project: Project) -> WrittenBlocks:
    before, after = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    timelines = {id(each.timeline): each.timeline for shown in showings(project).values() for each in shown}
    for timeline in timelines.values():
        for first, second in pairwise(timeline.phases):
            after[first.name].add(second.name)
            before[second.name].add(first.name)
    blocks = {}
    for name in active_phases(project):
        spec, can_skip = (
            project.vocabulary.phases[name],
            project.timing.of(name).skippable_after_ms is not None,
        )
        blocks[name] = WrittenBlock(
            trigger=f"After {_any_of(before[name])}." if before[name] else "Where the flowchart shows it.",
            sequence=spec.about,
            final_state=f"Ready for {_any_of(after[name]) or 'what the flowchart shows next'}.",
            interaction="The game waits."
            if spec.waits
            else f"A press {'skips' if can_skip and not spec.awaits_result else 'does not skip'} it.",
        )
    return WrittenBlocks(phases=blocks)


def _any_of(names: Iterable[str]) -> str:
    *most, last = sorted(names) or [""]
    return f"{', '.join(most)} or {last}" if most else last
