"""The timing table as plain rows, with normal and Fast Play times side by side."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, TypeAlias

from studio.base.durations import written_ms
from studio.base.spreadsheet import table_text
from studio.base.time import NEVER, from_ms, to_ms
from studio.play.lengths.phase_length import PhaseLength, phase_lengths
from studio.play.played_scenarios import showings
from studio.project.changes.timing_sheet import COLUMNS, DURATION, FADES
from studio.project.cue_words import arguments_text, condition_text, details_text, duration_title, spaced
from studio.project.project import Project
from studio.project.timing import CueRow, Root
from studio.timeline.clips.run import Run, Stage
from studio.timeline.phases import Mark, Phase


class Moment(NamedTuple):
    """An anchor's first coming, from the start of its phase, in the shortest scenario that has it."""

    scenario: str
    normal: Mark
    fast: Mark | None


Moments: TypeAlias = dict[tuple[str, str], Moment]
"""By phase and mark."""


class TimingRow(NamedTuple):
    """A phase, followed by its durations and its cue rows.

    `normal_ms` and `fast_ms` are the length of a phase or a duration, or when a cue first fires, from the
    start of its phase. They are None where no scenario gets there, or the time `varies`.
    """

    kind: Literal["phase", "duration", "cue"]
    phase: str
    key: str
    """The phase's name, the duration's key or the row's id."""
    title: str
    normal_ms: float | None
    fast_ms: float | None
    about: str
    scenario: str = ""
    """Where the times were read."""
    time_ms: float | None = None
    """As stored: a duration's length, or a cue's offset."""
    cue: CueRow | None = None
    depth: int | None = None
    varies: tuple[str, ...] = ()
    """How, if its time depends on the round or the player."""


def measure(project: Project) -> Moments:
    """Lays out every scenario twice. Cue rows have no part in the result."""
    moments: Moments = {}
    quick = showings(project, fast=True)
    for name, shown in showings(project).items():
        twins = {(each.scenario, each.phase.path): each.phase for each in quick.get(name, ())}
        for scenario, _, phase in shown:
            twin = twins.get((scenario, phase.path))
            for mark in phase.marks:
                if (name, mark) not in moments and (normal := _first(phase, mark)):
                    moments[name, mark] = Moment(scenario, normal, _first(twin, mark) if twin else None)
    return moments


def _first(phase: Phase, mark: str) -> Mark | None:
    first = min(phase.marks.get(mark, ()), default=None)
    if first is None or first.time == NEVER:
        return None
    return Mark(first.time - phase.start, first.known_at - phase.start)


def timing_rows(project: Project, moments: Moments | None = None) -> list[TimingRow]:
    """In the order of the flow. Pass `moments` to reuse an earlier `measure`."""
    return list(_rows(project, measure(project) if moments is None else moments))


def _rows(project: Project, moments: Moments) -> Iterator[TimingRow]:
    roots, cues = project.timing.roots(), defaultdict(list)
    lengths = phase_lengths(project)
    for row in project.timing.cues:
        cues[roots[row.id].phase].append(row)
    for name, spec in project.vocabulary.phases.items():
        length = lengths[name]
        normal, fast, scenario = _times(moments, Root(name, "end", 0), length)
        varies = tuple(length.lines()) if length.varies else ()
        yield TimingRow("phase", name, name, name, normal, fast, spec.about, scenario, varies=varies)
        for key, duration in spec.durations.items():
            ms = to_ms(from_ms(project.timing.phases[name].durations[key]))
            fast = to_ms(from_ms(ms) // 2) if duration.fast else ms
            yield TimingRow("duration", name, key, duration_title(key), ms, fast, duration.about, time_ms=ms)
        for row in cues[name]:
            normal, fast, scenario, how = _row_times(project, moments, roots, roots[row.id], length)
            depth = project.layout.layers[row.layer].depth if row.layer and row.begins else None
            about = details_text(row, project)
            yield TimingRow(
                "cue", name, row.id, row.id, normal, fast, about, scenario, row.offset_ms, row, depth, how
            )


def _row_times(
    project: Project, moments: Moments, roots: dict[str, Root], root: Root, length: PhaseLength
) -> tuple[float | None, float | None, str, tuple[str, ...]]:
    if not root.clip_mark:
        how = length.lines() if root.mark == "end" else [f"when the round brings {root.mark}"]
        return *_times(moments, root, length), tuple(how) if length.moves(root.mark) else ()
    row = next(row for row in project.timing.cues if row.id == root.clip_row)
    clip, stage = project.clips[name := row.clip or ""], Stage.of(project, "landscape")
    loop_ms = clip.mark_ms(clip.looping) if clip.looping else None
    waits = any(
        ms is not None and clip.mark_ms(root.clip_mark) >= ms
        for ms in (clip.mark_ms(clip.tiers.section) if clip.tiers else None, loop_ms)
    )
    normal, fast, scenario, varies = _row_times(project, moments, roots, roots[row.id], length)
    if waits or varies:
        return None, None, "", (f"when the clip {name} comes to {root.clip_mark}",)

    def later(start: float | None, is_fast: bool) -> float | None:
        comings = Run(stage, name, row.arguments, fast=is_fast).marks.get(root.clip_mark)
        return None if start is None or not comings else start + max(to_ms(comings[0]) + root.offset_ms, 0)

    return later(normal, False), later(fast, True), scenario, ()


def _times(moments: Moments, root: Root, length: PhaseLength) -> tuple[float | None, float | None, str]:
    if length.moves(root.mark):
        return None, None, ""
    if not (moment := moments.get((root.phase, root.mark))):
        if root.mark == "start":
            return max(root.offset_ms, 0), max(root.offset_ms, 0), ""
        if root.mark == "end" and root.offset_ms >= 0:
            ends = (to_ms(each.cases[0].ticks) + root.offset_ms for each in (length.normal, length.fast))
            return next(ends), next(ends), ""
        return None, None, ""
    normal, fast = (
        to_ms(max(mark.time + from_ms(root.offset_ms), mark.known_at)) if mark else None
        for mark in moment[1:]
    )
    return normal, fast, moment.scenario


def sheet_text(rows: Iterable[TimingRow]) -> str:
    """Tab-separated, under a header, as `pasted_table` reads it."""
    lines = [_cells(row) for row in rows if row.kind != "phase"]
    return table_text([COLUMNS, *([_cell(column, line.get(column)) for column in COLUMNS] for line in lines)])


def _cell(column: str, value: str | float | None) -> str | float | None:
    if not isinstance(value, float):
        return value
    if " ms" in column and written_ms(value) != repr(value) and value != int(value):
        return f"{written_ms(value)} ms"  # As a number, 1.125 would come back ambiguous.
    return int(value) if value == int(value) else value


def _cells(row: TimingRow) -> dict[str, str | float | None]:
    cells: dict[str, str | float | None] = {
        "Phase": row.phase,
        "Row": row.title,
        "Action": DURATION,
        "Time ms": row.time_ms,
        "Normal ms (computed)": "varies" if row.varies else row.normal_ms and round(row.normal_ms, 1),
        "Fast Play ms (computed)": "varies" if row.varies else row.fast_ms and round(row.fast_ms, 1),
        "Depth": row.depth,
    }
    if cue := row.cue:
        cells["Action"], cells["Target"] = spaced(cue.action), cue.target
        cells["Anchor"] = cue.anchor.removeprefix(f"{row.phase}.")
        cells["When"], cells["On skip"] = condition_text(cue.when), spaced(cue.on_skip)
        if cue.starts_sound:
            cells |= {column: getattr(cue, field) for column, field in {"Gain": "gain", **FADES}.items()}
        if cue.clip:
            cells["Clip"], cells["Arguments"] = cue.clip, arguments_text(cue.arguments)
    return cells
