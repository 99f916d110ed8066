"""For values that no approved capture shows, the captures that would."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from studio.approval.agreement import Progress, version_name
from studio.approval.media_cache import MediaCache
from studio.approval.shown_values import SKIP, shown
from studio.approval.viewing import Viewing
from studio.base.errors import InputError
from studio.base.time import MS
from studio.play.played_scenarios import showings
from studio.project.project import Project
from studio.project.settings import ORIENTATIONS
from studio.references.project_values import Place, Values
from studio.references.record import Recipe, Reference
from studio.references.replay import Replay, Span
from studio.references.staleness import Judge
from studio.timeline.log import Skip


class Remedy(NamedTuple):
    words: str
    recipe: Recipe
    ref_id: str | None = None
    is_captured: bool = False
    """It only waits for approval."""


def remedies(
    judge: Judge, references: Sequence[Reference], places: Collection[Place], progress: Progress
) -> list[tuple[Remedy, list[Place]]]:
    """Of today's project. A place that no scenario can show is with none of them."""
    media, values, left = MediaCache(judge.root), Values.of(judge.project), list(places)
    found, tried = [], [*_of_references(judge, references), *_of_scenarios(judge.project, places)]
    for done, remedy in enumerate(tried):
        progress(done, len(tried))
        with suppress(InputError):
            if left and (closed := shown(Viewing(media, judge.project, remedy.recipe), values, left)):
                found.append((remedy, closed))
                left = [place for place in left if place not in closed]
    return found


def _of_references(judge: Judge, references: Sequence[Reference]) -> Iterator[Remedy]:
    """Those that wait come first, since they cost no capture."""
    for reference in sorted(references, key=lambda each: not each.waits):
        if (version := reference.current) and (recipe := reference.recipe):
            if judge.is_stale(version):
                yield Remedy(f"Capture {reference.id} again", recipe, reference.id)
            elif reference.waits:
                yield Remedy(f"Approve {version_name(reference, version)}", recipe, reference.id, True)


def _of_scenarios(project: Project, places: Collection[Place]) -> Iterator[Remedy]:
    """Single phases before whole rounds, and each in both orientations."""
    firsts = {name: own[0] for name, own in showings(project).items()}
    phases = [(name, firsts[name]) for name in project.vocabulary.phases if name in firsts]
    # Every scenario waits at `ready`.
    rounds = {each.scenario: each.timeline for each in showings(project).get("ready", ())}
    for side in ORIENTATIONS:
        turned = "" if side == "landscape" else f", {side}"
        for name, (scenario, timeline, phase) in phases:
            replay = Replay.of(project, timeline.take.model_copy(update={"orientation": side}), scenario)
            recipe = Recipe(replay=replay, span=Span.of_phase(phase.path))
            yield Remedy(f"Capture {name}, in scenario {scenario}{turned}", recipe)
        for scenario, timeline in rounds.items():
            replay = Replay.of(project, timeline.take.model_copy(update={"orientation": side}), scenario)
            yield Remedy(f"Capture the whole of scenario {scenario}{turned}", Recipe(replay=replay))
    for name, (scenario, timeline, phase) in phases:
        if ("timing", "phases", name, SKIP) in places:
            earliest = phase.start + round((project.timing.phases[name].skippable_after_ms or 0) * MS)
            at = (earliest + phase.end) // 2
            replay = Replay.of(project, timeline.take.with_entries(Skip(at=at)), scenario)
            recipe = Recipe(replay=replay, span=Span.of_phase(phase.path, last=phase.end - phase.start))
            yield Remedy(f"Capture {name} with a skip, in scenario {scenario}", recipe)
