"""When the timing table's rows take effect on the flow's phases."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from studio.base.time import NEVER, Ticks, from_ms
from studio.project.cue_terms import ANY_RETURN, returns_allowed
from studio.project.project import Project
from studio.project.settings import Orientation
from studio.project.timing import PLAYS_AT_SKIP, CueRow, Root
from studio.timeline.phases import Phase

SEEN, HEARD = ("emitter", "clip"), ("sound",)


class Firing(NamedTuple):
    """A row taking effect, for the `repeat`th time in a phase."""

    time: Ticks
    row: CueRow
    phase: Phase
    repeat: int
    overtaken_by: Ticks = 0
    """For a clip that moves a layer and that a skip came before: one more than how much later it was due."""


class Wanted(NamedTuple):
    """What a row's conditions ask of its phase's result."""

    tiers: list[tuple[str, ...]]
    returns: frozenset[bool | None]

    def holds(self, phase: Phase) -> bool:
        return phase.at_or_below_stake in self.returns and all(phase.tier in each for each in self.tiers)


def wanted_by(root: Root, project: Project) -> Wanted | None:
    """None for a row that fires whatever the result."""
    tiers = [each.tiers for each in root.conditions if each.tiers]
    returns = returns_allowed(root.conditions, project.settings.subdues_losses)
    return Wanted(tiers, returns) if tiers or returns != ANY_RETURN else None


def firings(
    project: Project,
    phases: Sequence[Phase],
    orientation: Orientation | None = None,
    subjects: Collection[str] = SEEN + HEARD,
) -> list[Firing]:
    """In order of time, then of phase, then of the table. With no `orientation`, the rows of both fire."""
    key = f"rows {orientation} {subjects} {project.settings.subdues_losses}"
    rows_by_phase = project.timing.derived(key, project.clips, _rows_by_phase, project, orientation, subjects)
    found = [
        firing
        for phase in phases
        for row, mark, offset, wanted, moves in rows_by_phase.get(phase.name, ())
        if wanted is None or wanted.holds(phase)
        for firing in _fire(row, phase, mark, offset, phase.tier_known_at if wanted else -NEVER, moves)
    ]
    return sorted(found, key=turn)


def _rows_by_phase(
    project: Project, orientation: Orientation | None, subjects: Collection[str]
) -> dict[str, list[tuple[CueRow, str, Ticks, Wanted | None, bool]]]:
    roots, rows_by_phase = project.timing.roots(), defaultdict(list)
    for row in (row for row in project.timing.cues if row.subject in subjects):
        root = roots[row.id]
        if fits(root, orientation) and not root.clip_mark:
            wanted = wanted_by(root, project)
            moves = row.action == "play_clip" and project.clips[row.clip or ""].moves
            rows_by_phase[root.phase].append((row, root.mark, from_ms(root.offset_ms), wanted, moves))
    return rows_by_phase


def turn(firing: Firing) -> tuple[Ticks, Ticks, Ticks]:
    return firing.time, firing.phase.start, firing.overtaken_by


def fits(root: Root, orientation: Orientation | None) -> bool:
    return not orientation or all(each.orientation in (None, orientation) for each in root.conditions)


def _fire(
    row: CueRow, phase: Phase, anchor: str, offset: Ticks, known_at: Ticks, moves: bool
) -> Iterator[Firing]:
    plays_at_skip = row.on_skip in PLAYS_AT_SKIP and not (phase.interrupted or phase.passed_over)
    for count, mark in enumerate(phase.marks.get(anchor, ())):
        time, overtaken_by = max(mark.time + offset, mark.known_at, known_at), 0
        if phase.skipped_at is not None and time >= phase.skipped_at:
            if anchor == "end" and offset >= 0 and not phase.passed_over:
                time = max(phase.end + offset, known_at)
            elif moves:
                time, overtaken_by = max(phase.skipped_at, known_at), time - phase.skipped_at + 1
            elif plays_at_skip:
                time, plays_at_skip = max(phase.skipped_at, known_at), row.on_skip == "play_each"
            elif row.begins:
                continue
        yield Firing(time, row, phase, count, overtaken_by)
