"""Lays out one round, and keeps only what an audit says of it."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from studio.audit.game_length import cycle_ms
from studio.audit.market_rules import breaches
from studio.audit.repeats import Repeats
from studio.audit.terms import Terms
from studio.audit.words import length_words
from studio.base.errors import InputError
from studio.flow.build import UnseenTimeline
from studio.play.contents import Content, events_in, presented_in
from studio.play.round_file import RoundFile
from studio.project.flow.steps import step_place
from studio.project.scenario import Scenario
from studio.rounds.entries import RoundEntry, identify
from studio.rounds.records import RawRound
from studio.rounds.slot import SlotRound, spins_of
from studio.rounds.summary import TRAIT_NAMES, Trait, summarise
from studio.timeline.timeline import Timeline

UNREADABLE, FLOW_FAULT, NOT_PRESENTED = "unreadable-round", "flow-fault", "not-presented"
_MOST_CAUSES = 3
_UNREADABLE = "These cannot be read or played, and are left out of everything else."


class Problem(NamedTuple):
    rule: str
    message: str
    """The same for every round that has it."""
    detail: str = ""
    """Of this round alone."""
    phase: str = ""
    """The name of the one in which it first shows."""


class Examined(NamedTuple):
    length_ms: float
    """From the press until the next game can start."""
    contents: frozenset[Content]
    problems: tuple[Problem, ...]
    payout: int = 0
    cost: int = 0
    tumbles: int = 0
    """The most in any one spin."""
    is_capped: bool = False
    has_feature: bool = False


class Examiner:
    def __init__(self, file: RoundFile, terms: Terms) -> None:
        self._file, self._terms = file, terms
        self._repeats = Repeats[Examined](terms.project, file)

    def __call__(self, record: RawRound) -> tuple[str, Examined | Problem]:
        """With its id, or its place if it has none. One that cannot be played gives only a `Problem`."""
        entry = identify(record, self._file.path)
        try:
            found: Examined | Problem = self._repeats.result_of(entry, self._examine)
        except InputError as error:
            found = Problem(UNREADABLE, _UNREADABLE, f"{error.place or record.place}: {error.cause}")
        return entry.id or record.place, found

    def _examine(self, entry: RoundEntry) -> Examined:
        scenario = self._terms.with_bets(self._file.scenario(entry))
        timeline = UnseenTimeline(self._terms.project, self._terms.take(scenario))
        features = _features(summarise(scenario.round).traits)
        contents = frozenset((*presented_in(timeline), *events_in(entry.outlines, scenario.round), *features))
        contents = _shared(contents)
        problems = {problem[:2]: problem for problem in reversed([*self._problems(timeline, scenario)])}
        return Examined(cycle_ms(timeline), contents, (*reversed(problems.values()),), *_result(scenario))

    def _problems(self, timeline: Timeline, scenario: Scenario) -> Iterator[Problem]:
        if market := self._terms.market:
            for breach in breaches(timeline, market):
                causes = (cause.words for cause in breach.causes[:_MOST_CAUSES] if cause.words)
                detail = "; ".join((_facts(timeline, scenario), *causes))
                phase = next((cause.phase for cause in breach.causes), "")
                yield Problem(breach.rule, breach.message, detail, phase)
        for fault in timeline.faults:
            yield Problem(FLOW_FAULT, f"The step at {step_place(fault.path)} cannot be played.", fault.cause)
        of_faults = {*map(str, timeline.faults)}
        for notice in timeline.notices:
            if notice not in of_faults:
                yield Problem(NOT_PRESENTED, f"{notice[:1].upper()}{notice[1:].removesuffix('.')}.")


@cache
def _features(traits: int) -> list[Content]:
    return [("feature", TRAIT_NAMES[trait]) for trait in Trait(traits) & ~Trait.UNKNOWN_EVENT]


@lru_cache(1024)
def _shared(contents: frozenset[Content]) -> frozenset[Content]:
    """Thousands of rounds are remembered, and few differ in these."""
    return contents


def _facts(timeline: Timeline, scenario: Scenario) -> str:
    lasts, show = f"lasts {length_words(cycle_ms(timeline))}", timeline.project.settings.currency.show
    if isinstance(result := scenario.round, SlotRound):
        return f"{lasts}, costs {show(result.cost)} and pays {show(result.payout)}"
    return lasts


def _result(scenario: Scenario) -> tuple[int, int, int, bool, bool]:
    if not isinstance(result := scenario.round, SlotRound):
        return 0, 0, 0, False, False
    tumbles = (sum(step.tumble is not None for step in spin.steps) for spin in spins_of(result))
    return result.payout, result.cost, max(tumbles, default=0), result.capped, bool(result.features)
