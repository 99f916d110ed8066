"""For each phase, its durations and what happens when."""

from collections.abc import Iterator
from itertools import groupby
from math import inf

from studio.blocks.wording import ms_text
from studio.documents.model import Heading, Item, Paragraph, Table
from studio.play.timing_rows import TimingRow, timing_rows
from studio.project.branches import active_phases
from studio.project.cue_words import ALWAYS, condition_text, spaced
from studio.project.project import Project


def timing(project: Project) -> Iterator[Item]:
    yield Paragraph(
        "Times count from the start of the phase, in the shortest scenario that has it. "
        "An event on a moment that recurs is listed at its first."
    )
    active = active_phases(project)
    for name, group in groupby(timing_rows(project), lambda row: row.phase):
        phase, *rows = group
        if name not in active or not rows:
            continue
        yield Heading(name)
        if durations := [(row.key, *_times(row), row.about) for row in rows if row.cue is None]:
            yield Table(("Duration", "Normal", "Fast Play", "Meaning"), durations)
        if cues := [row for row in rows if row.cue]:
            ends = [] if project.vocabulary.phases[name].waits else [phase]
            events = sorted([*cues, *ends], key=lambda row: inf if row.normal_ms is None else row.normal_ms)
            columns = ("Time", "Fast Play", "Event", "Anchor", "On a skip")
            yield Table(columns, [(*_times(row), *_event(row)) for row in events])


def _times(row: TimingRow) -> list[str]:
    return ["not reached" if ms is None else ms_text(round(ms, 1)) for ms in (row.normal_ms, row.fast_ms)]


def _event(row: TimingRow) -> tuple[str, str, str]:
    if not (cue := row.cue):
        return "The phase ends", "", ""
    condition = condition_text(cue.when)
    details = "; ".join(filter(None, (row.about, "" if condition == ALWAYS else f"only when {condition}")))
    event = f"{spaced(cue.action).capitalize()} {cue.target}" + (f" ({details})" if details else "")
    return event, cue.anchor + (f" {cue.offset_ms:+g} ms" if cue.offset_ms else ""), spaced(cue.on_skip)
