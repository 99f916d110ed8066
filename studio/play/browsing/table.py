"""The listed rounds as columns, which filter and sort in a moment however many there are."""

from itertools import islice
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from studio.play.browsing.lister import Report
from studio.play.browsing.scratch_copy import ROW
from studio.play.browsing.wager import Wager
from studio.play.contents import MOST_CONTENTS, Content
from studio.rounds.summary import TRAIT_NAMES

Column: TypeAlias = Literal["id", "payout", "multiple", "features", "length"]
Numbers: TypeAlias = NDArray[np.intp]
"""Rounds, by their place in the file."""


class Query(NamedTuple):
    text: str = ""
    """A part of an id, or of a feature's name."""
    trait: int = 0
    least_payout: int | None = None
    most_payout: int | None = None
    sort_by: Column | None = None
    descending: bool = False
    content: Content | None = None
    """A round has no phase or tier until it is measured."""


class RoundTable:
    def __init__(self, wager: Wager | None = None) -> None:
        self.wager = wager
        """None for a slot."""
        self.ids: list[str] = []
        self.faults: dict[str, str] = {}
        """The cause at each broken place."""
        self._rows = np.empty(0, ROW)
        self.lengths_ms = np.empty(0)
        self.measured = np.empty(0, np.bool_)
        """False where a length is missing, or dates from before an edit."""
        self.events: set[Content] = set()
        """All that the rounds have so far, up to `MOST_CONTENTS`."""
        self._sets: dict[frozenset[Content], int] = {frozenset(): 0}
        """Few are different, so each has a number."""
        self._listed_sets, self._measured_sets = np.empty(0, np.intp), np.empty(0, np.intp)

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def rows(self) -> NDArray[np.void]:
        return self._rows[: len(self)]

    def add(self, report: Report) -> None:
        count, more = len(self), len(report.ids)
        if count + more > len(self._rows):
            # Doubling keeps the copying in proportion to the file.
            self._rows, earlier = np.empty(2 * (count + more), ROW), self.rows
            self._rows[:count] = earlier
        if more:
            self._rows[count : count + more] = report.rows
            self.lengths_ms = np.append(self.lengths_ms, np.full(more, np.nan))
            self.measured = np.append(self.measured, np.zeros(more, np.bool_))
            self._listed_sets = np.append(self._listed_sets, [*map(self._number_of, report.events)])
            self._measured_sets = np.append(self._measured_sets, np.zeros(more, np.intp))
            self.ids += report.ids
        for number, (length, contents) in report.measured.items():
            self.lengths_ms[number], self.measured[number] = length, True
            self._measured_sets[number] = self._number_of(contents)
        self.faults |= {fault.place: fault.cause for fault in report.faults}

    def _number_of(self, contents: frozenset[Content]) -> int:
        if contents not in self._sets:
            self._sets[contents] = len(self._sets)
            events = (each for each in sorted(contents - self.events) if each[0] == "event")
            self.events.update(islice(events, MOST_CONTENTS - len(self.events)))
        return self._sets[contents]

    def payouts(self, part: slice = slice(None)) -> NDArray[np.int64]:
        rows = self.rows[part]
        return self.wager.payouts(rows["winning_odds"]) if self.wager else rows["payout"].astype(np.int64)

    def multiples(self, part: slice = slice(None)) -> NDArray[np.float64]:
        return np.divide(self.payouts(part), self.wager.stake if self.wager else self.rows[part]["bet"])

    def select(self, query: Query) -> Numbers:
        traits, payouts = self.rows["traits"].astype(np.int64), self.payouts()
        kept = traits & query.trait == query.trait
        if query.least_payout is not None:
            kept &= payouts >= query.least_payout
        if query.most_payout is not None:
            kept &= payouts <= query.most_payout
        if query.content:
            has_it = np.array([query.content in each for each in self._sets])
            kept &= has_it[self._listed_sets] | has_it[self._measured_sets]
        if text := query.text.strip().casefold():
            named = sum(trait for trait, name in TRAIT_NAMES.items() if text in name.casefold())
            has_feature = traits & int(named) != 0
            kept &= has_feature | np.array([text in each.casefold() for each in self.ids], np.bool_)
        numbers = np.flatnonzero(kept)
        if query.sort_by is None:
            return numbers
        keys = self._sort_keys(query.sort_by)[numbers]
        # Lengths that are not yet known are NaN, which comes last both ways.
        ordered: Numbers = numbers[np.argsort(-keys if query.descending else keys, kind="stable")]
        return ordered

    def _sort_keys(self, column: Column) -> NDArray[np.float64] | NDArray[np.int64]:
        match column:
            case "payout":
                return self.payouts()
            case "multiple":
                return self.multiples()
            case "features":
                return self.rows["traits"].astype(np.int64)
            case "length":
                return self.lengths_ms
        numbers = self.rows["id_number"].astype(np.float64)
        if not np.isnan(numbers).any():
            return numbers
        # The shorter first, so that round-9 comes before round-10.
        ids = np.array(self.ids)
        return np.argsort(np.lexsort((ids, np.strings.str_len(ids))))
