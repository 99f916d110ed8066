"""Each reference in a line: for lists, checks and documents."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from studio.project.project import Project
from studio.references.record import Reference, ReferenceType, Status, reference_id
from studio.references.staleness import Judge
from studio.references.store import load_references


@dataclass(frozen=True)
class ReferenceSummary:
    """Of the current version, except where a name says otherwise."""

    id: str
    state: str
    """A phase's name, or `round`."""
    link: str
    """A path within the project, or an address. Empty for a placeholder."""
    type: ReferenceType
    proves: str
    status: Status
    stale: bool
    file: str | None = None
    version: int | None = None
    waits: bool = False
    open_notes: int = 0
    approved_version: int | None = None
    approved_link: str = ""
    approved_stale: bool = False
    disputed: bool = False
    """An approval and an objection stand against each other, on any version."""
    evidence: tuple[str, ...] = ()
    """The links of what has come from outside, beside the studio's captures."""


def summaries(root: Path, project: Project) -> list[ReferenceSummary]:
    """Without the broken records, which `load_references` names."""
    return summarise(Judge(root, project), load_references(root, timing=project.timing).references)


def summarise(judge: Judge, references: Iterable[Reference]) -> list[ReferenceSummary]:
    found = [_summary(judge, reference) for reference in references]
    judge.cache.save()
    return found


def placeholder_id(project: Project, state: str) -> str:
    """The ID that a state's first reference will have."""
    return reference_id(project.settings.game_code, state, 1)


def _summary(judge: Judge, reference: Reference) -> ReferenceSummary:
    current, approved = reference.current, reference.approved
    if current is None:
        return ReferenceSummary(
            reference.id, reference.state, "", "video", reference.proves, reference.status, stale=False
        )
    stale = judge.is_stale(current)
    return ReferenceSummary(
        reference.id,
        reference.state,
        current.link,
        current.type,
        reference.proves,
        reference.status,
        stale,
        file=current.file,
        version=current.number,
        waits=reference.waits,
        open_notes=len(reference.open_notes),
        approved_version=approved.number if approved else None,
        approved_link=approved.link if approved else "",
        approved_stale=stale if approved is current else judge.is_stale(approved),
        disputed=bool(reference.disputes),
        evidence=tuple(each.link for each in reference.evidence),
    )
