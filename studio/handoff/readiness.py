"""What a pack would hold if it were exported now, and what would make it whole."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from studio.approval.agreement import Progress, version_name
from studio.approval.objections import overlap
from studio.approval.remedies import Remedy, remedies
from studio.approval.shown_values import approvable
from studio.approval.value_names import in_lines, named
from studio.handoff.manifest import LeftOut
from studio.handoff.pack_contents import PackContents, choose_approved
from studio.handoff.unshipped import unshipped
from studio.project.project import Project
from studio.references.project_values import Place
from studio.references.stale_reasons import Change
from studio.references.staleness import Judge


class Closable(NamedTuple):
    remedy: Remedy
    lines: list[str]
    """What approving that capture would bring into the pack."""
    has_changes: bool


class Readiness(NamedTuple):
    approved: list[tuple[str, str]]
    """Each capture, and who approved it."""
    approved_values: int
    values: int
    left_out: list[LeftOut]
    """Of the captures."""
    gaps: list[Closable]
    with_any_capture: list[str]
    """Changes to rules, prose and the like, which come with the newest approved capture."""
    never_shown: list[str]


def readiness(root: Path, project: Project, progress: Progress) -> Readiness:
    judge = Judge(root, project)
    choice = choose_approved(judge, lambda done, total: progress(done, 2 * total))
    every, changes = approvable(project), unshipped(judge, choice)
    changed = {place: own for place in every if (own := [c for c in changes if overlap(place, c.path)])}
    wanted = [
        place for place in every if not choice.project or place in changed or place in choice.unapproved
    ]
    found = remedies(judge, choice.references, wanted, lambda done, total: progress(total + done, 2 * total))
    judge.cache.save()
    closed = {place for _, places in found for place in places}
    gaps = [
        Closable(each, _lines(own, changed, choice), not changed.keys().isdisjoint(own))
        for each, own in found
    ]
    placed = {change for own in changed.values() for change in own}
    return Readiness(
        approved=[
            (
                version_name(reference, version),
                f"by {decision.by}" + (version.played and f"; {version.played}"),
            )
            for reference, version, decision in choice.captures
        ],
        approved_values=len(every) - len(wanted),
        values=len(every),
        left_out=[each for each in choice.left_out if each.reason != "unapproved"],
        gaps=sorted(gaps, key=lambda gap: not gap.has_changes),
        with_any_capture=[str(change) for change in changes if change not in placed],
        never_shown=_lines([place for place in wanted if place not in closed], changed, choice),
    )


def _lines(places: Sequence[Place], changed: dict[Place, list[Change]], choice: PackContents) -> list[str]:
    changes = dict.fromkeys(str(change) for place in places for change in changed.get(place, ()))
    names = (named(each).sent_back(choice.unapproved.get(each, "")) for each in places if each not in changed)
    return [*changes, *in_lines(names)]
