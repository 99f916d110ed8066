"""For each phase, its durations and what happens when."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from math import inf

from studio.blocks.cue_phrases import moment_words
from studio.blocks.field_words import ms_text
from studio.documents.model import Cell, Heading, Item, Paragraph, Points, Table
from studio.play.timing_rows import TimingRow, timing_rows
from studio.project.branches import active_phases
from studio.project.cue_words import ALWAYS, condition_text, spaced
from studio.project.project import Project
from studio.project.timing import Root

_FAST = "Fast Play"


def timing(project: Project) -> Iterator[Item]:
    yield Paragraph(
        "Times count from the start of the phase, in landscape. An event on a moment that recurs is listed "
        "at its first. Where the round decides a time, the table names the moment, and says how it varies."
    )
    active, roots = active_phases(project), project.timing.roots()
    for name, group in groupby(timing_rows(project), lambda row: row.phase):
        phase, *rows = group
        if name not in active or not rows:
            continue
        yield Heading(name)
        if durations := [(row.key, *_times(row), row.about) for row in rows if row.cue is None]:
            yield _table(project, ("Duration", "Normal", _FAST, "Meaning"), durations)
        if cues := [row for row in rows if row.cue]:
            events = sorted([*cues, phase], key=lambda row: inf if row.normal_ms is None else row.normal_ms)
            columns = ("Time", _FAST, "Event", "Anchor", "On a skip")
            yield _table(project, columns, [(*_when(row, roots), *_event(row)) for row in events])
        elif phase.varies:
            yield Paragraph(f"The phase lasts {'; '.join(phase.varies)}.")


def _table(project: Project, columns: Sequence[str], rows: Sequence[Sequence[Cell]]) -> Table:
    """Without Fast Play, where the market bars it."""
    kept = [n for n, title in enumerate(columns) if title != _FAST or not project.settings.bars_fast_play]
    return Table(tuple(columns[n] for n in kept), [tuple(row[n] for n in kept) for row in rows])


def _times(row: TimingRow) -> list[str]:
    return ["" if ms is None else ms_text(round(ms, 1)) for ms in (row.normal_ms, row.fast_ms)]


def _when(row: TimingRow, roots: Mapping[str, Root]) -> list[str]:
    if row.normal_ms is not None:
        return _times(row)
    return [f"at {moment_words(roots[row.key])}" if row.cue else "varies"] * 2


def _event(row: TimingRow) -> tuple[Cell, str, str]:
    if not (cue := row.cue):
        return Points(row.varies, "The phase ends:") if row.varies else "The phase ends", "", ""
    condition = condition_text(cue.when)
    details = "; ".join(filter(None, (row.about, "" if condition == ALWAYS else f"only when {condition}")))
    event = f"{spaced(cue.action).capitalize()}{' on' * bool(cue.clip)} {cue.target}" + (
        f" ({details})" if details else ""
    )
    return event, cue.anchor + (f" {cue.offset_ms:+g} ms" if cue.offset_ms else ""), spaced(cue.on_skip)
