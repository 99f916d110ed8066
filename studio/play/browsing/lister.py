"""The slow half of the round browser, in short turns: it lists a file's rounds and measures their lengths."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from studio.base.errors import InputError
from studio.base.files import naming
from studio.base.time import to_ms
from studio.flow.build import UnseenTimeline
from studio.play.browsing.scratch_copy import ROW, ScratchWriter, fetch
from studio.play.browsing.wager import Wager
from studio.play.contents import Content, events_in, presented_in
from studio.play.round_file import RoundFile
from studio.play.scripts import scripted_log
from studio.project.project import Project
from studio.project.settings import Orientation
from studio.rounds.entries import RoundEntry
from studio.timeline.log import Switches, Take

TURN_SECONDS = 0.15
FIRST_ROWS = 64
MOST_ROWS_A_TURN = 10_000
LONGEST_LISTED_ID = 80


class Conditions(NamedTuple):
    """All that a round's length depends on, with a server that answers at once."""

    project: Project
    switches: Switches
    orientation: Orientation
    wager: Wager


class Turn(NamedTuple):
    lists: bool
    measures: dict[int, np.void]
    """Rows by their number, the most wanted first."""
    conditions: Conditions | None
    """None while they stay the same."""


class Measure(NamedTuple):
    """What is known of a round only once it is laid out."""

    length_ms: float = np.nan
    """NaN for a round that cannot be played."""
    contents: frozenset[Content] = frozenset()


@dataclass
class Report:
    ids: list[str] = field(default_factory=list)
    rows: NDArray[np.void] = field(default_factory=lambda: np.empty(0, ROW))
    events: list[frozenset[Content]] = field(default_factory=list)
    """Of each of those rows."""
    measured: dict[int, Measure] = field(default_factory=dict)
    faults: list[InputError] = field(default_factory=list)
    part_read: float = 0
    all_read: bool = False


class Lister:
    def __init__(self, file: RoundFile, scratch: Path) -> None:
        self._file, self._scratch, self._part_read = file, scratch, 0.0
        self._entries: Iterator[RoundEntry] = file.entries(self._note_progress)
        self._most_rows = FIRST_ROWS
        self._conditions: Conditions | None = None

    def take(self, turn: Turn) -> Report:
        report, self._conditions = Report(), turn.conditions or self._conditions
        if self._conditions:
            self._measure(turn.measures, self._conditions, report)
        if turn.lists:
            self._list(report)
        report.part_read = self._part_read
        return report

    def _note_progress(self, part: float) -> None:
        self._part_read = part

    def _list(self, report: Report) -> None:
        rows, deadline = [], monotonic() + TURN_SECONDS
        events: dict[frozenset[str], frozenset[Content]] = {}  # Those that are shared are sent once.
        with naming(self._scratch, "written"), self._scratch.open("ab") as packed:
            scratch = ScratchWriter(packed)
            for entry in self._entries:
                try:
                    rows.append(scratch.put(entry, self._file.summary(entry)))
                    report.ids.append(entry.id[:LONGEST_LISTED_ID])
                    kinds = frozenset([each.type for each in entry.outlines])
                    if kinds not in events:
                        events[kinds] = frozenset(events_in(entry.outlines))
                    report.events.append(events[kinds])
                except InputError as error:
                    report.faults.append(error)
                if len(rows) >= self._most_rows or monotonic() > deadline:
                    break
            else:
                report.all_read = True
        report.rows, self._most_rows = np.array(rows, ROW), MOST_ROWS_A_TURN

    def _measure(self, rows: dict[int, np.void], conditions: Conditions, report: Report) -> None:
        deadline = monotonic() + TURN_SECONDS
        for number, row in rows.items():
            try:
                report.measured[number] = self._laid_out(row, conditions)
            except InputError as error:
                report.measured[number] = Measure()
                report.faults.append(InputError(error.cause, place=error.place or f"line {row['line']}"))
            if monotonic() > deadline:
                return

    def _laid_out(self, row: np.void, given: Conditions) -> Measure:
        scenario = given.wager.placed_on(fetch(self._file, self._scratch, row))
        log = scripted_log(given.project, scenario, 0, lambda _declined: None)
        take = Take(log=log, switches=given.switches, orientation=given.orientation)
        timeline = UnseenTimeline(given.project, take)
        contents = frozenset((*presented_in(timeline), *events_in(result=scenario.round)))
        return Measure(to_ms(timeline.end - timeline.wagers[0]), contents)
