"""All that the board and the queue show, gathered in one go. Not for the GUI thread."""

from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from studio.base.errors import InputError
from studio.blocks.block import Block, blocks
from studio.project.project import Project
from studio.references.missing_and_stale import Gap, State, board, gaps
from studio.references.record import Reference, Version
from studio.references.stale_reasons import Cause, Change, changes_between, stale_by_cause
from studio.references.staleness import Judge


class StateRow(NamedTuple):
    state: State
    about: str
    exempt: str
    """Why it needs no reference, if it needs none."""
    assets: dict[str, str]
    """The status of each runtime asset."""


class Survey(NamedTuple):
    rows: list[StateRow]
    stale: set[tuple[str, int]]
    """IDs and version numbers, of current versions alone."""
    causes: list[Cause]
    since_approval: dict[str, tuple[Change, ...]]
    """For each waiting reference, how it differs from its last approved version."""
    gaps: list[Gap]
    problem: str = ""


def survey(root: Path, project: Project, references: list[Reference]) -> Survey:
    try:
        return _survey(root, project, references)
    except InputError as error:
        return Survey([], set(), [], {}, [], f"The references cannot be checked: {error}")


@cached(LRUCache(512), lambda root, older, newer: (root, older.sha256, newer.sha256), Lock())
def _between(root: Path, older: Version, newer: Version) -> tuple[Change, ...]:
    return tuple(changes_between(root, older, newer))


def _survey(root: Path, project: Project, references: list[Reference]) -> Survey:
    judge, by_phase = Judge(root, project), {block.phase: block for block in blocks(project)}
    rows = [_row(project, state, by_phase.get(state.name)) for state in board(project, references)]
    exempt = {row.state.name for row in rows if row.exempt}
    causes = stale_by_cause(judge, references)
    since_approval = {}
    for reference in references:
        if reference.waits and (approved := reference.approved):
            with suppress(InputError):
                since_approval[reference.id] = _between(root, approved, reference.version())
    found = Survey(
        rows,
        {(each.id, each.version().number) for cause in causes for each in cause.references},
        causes,
        since_approval,
        [gap for gap in gaps(judge, references) if gap.reference or gap.state not in exempt],
    )
    judge.cache.save()
    return found


def _row(project: Project, state: State, block: Block | None) -> StateRow:
    if block:
        return StateRow(state, block.about, block.exemption, block.assets)
    return StateRow(
        state, "", "Switched off in this game" if state.name in project.vocabulary.phases else "", {}
    )
