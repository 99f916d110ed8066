"""Adds up one mode's rounds, in flat memory."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import get_args

from studio.audit.examiner import Examined, Problem
from studio.audit.report import MOST_IDS, Bar, Case, Finding, KeptRound, ModeReport
from studio.play.contents import MOST_CONTENTS, Content, ContentKind, presentable, title_of
from studio.project.project import Project
from studio.rounds.records import RawRound

MOST_FINDINGS_OF_A_RULE = 20
_EDGES_S = (1, 2, 2.5, 3, 5, 7.5, 10, 15, 20, 30, 45, 60, 120, 180, 300, 600)
"""Markets' least lengths are among them."""
_EDGES_MS = tuple(1000 * each for each in _EDGES_S)
_OTHERS = f"Others of this kind, past the first {MOST_FINDINGS_OF_A_RULE}."


class Listed:
    """A round, with its place in a mode."""

    def __init__(self, mode: str, round_id: str, record: RawRound, weight: float) -> None:
        self.mode, self.id, self.weight, self._record = mode, round_id, weight, record

    @cached_property
    def kept(self) -> KeptRound:
        return KeptRound(self.mode, self.id, self._record.packed())


class _Group:
    __slots__ = ("count", "least_ms", "shortest", "weight")

    def __init__(self) -> None:
        self.count, self.weight, self.least_ms = 0, 0.0, float("inf")
        self.shortest: KeptRound | None = None

    def add(self, listed: Listed, length_ms: float) -> None:
        self.count += 1
        self.weight += listed.weight
        if length_ms < self.least_ms:
            self.least_ms, self.shortest = length_ms, listed.kept


class Tally:
    def __init__(self, mode: str) -> None:
        self.mode, self.all = mode, _Group()
        self._weighted_ms = self._longest_ms = 0.0
        self._lengths: defaultdict[int, _Group] = defaultdict(_Group)
        self._seen: defaultdict[Content, _Group] = defaultdict(_Group)
        self._findings: defaultdict[str, dict[str, Finding]] = defaultdict(dict)
        """By rule and message. Until the end, a `chance` is a weight."""

    def add(self, listed: Listed, found: Examined) -> None:
        length_ms, seen = found.length_ms, self._seen
        self.all.add(listed, length_ms)
        self._weighted_ms += listed.weight * length_ms
        self._longest_ms = max(self._longest_ms, length_ms)
        self._lengths[bisect_right(_EDGES_MS, length_ms)].add(listed, length_ms)
        for content in found.contents:
            if content[0] != "event" or content in seen or len(seen) < MOST_CONTENTS:
                seen[content].add(listed, length_ms)
        if found.problems:
            self.note(listed, *found.problems)

    def note(self, listed: Listed, *problems: Problem) -> None:
        noted: list[Finding] = []
        for rule, message, detail, phase in problems:
            of_rule = self._findings[rule]
            if message not in of_rule and len(of_rule) >= MOST_FINDINGS_OF_A_RULE:
                message, detail = _OTHERS, f"{message} {detail}".strip()
            if (finding := of_rule.get(message)) is None:
                finding = of_rule[message] = Finding(rule, message, self.mode)
            if all(finding is not each for each in noted):
                noted.append(finding)
                finding.count += 1
                finding.chance += listed.weight
                if len(finding.cases) < MOST_IDS:
                    finding.cases.append(Case(listed.kept, detail, phase))

    def findings(self) -> list[Finding]:
        every = (each for of_rule in self._findings.values() for each in of_rule.values())
        return [replace(each, chance=each.chance / (self.all.weight or 1)) for each in every]

    def counts(self) -> Mapping[Content, int]:
        return {content: group.count for content, group in self._seen.items()}

    def report(self, project: Project, is_weighted: bool) -> ModeReport:
        spans = range(min(self._lengths), max(self._lengths) + 1)
        lengths = [self._bar(_span(number), _span(number), self._lengths[number]) for number in spans]
        seen: dict[ContentKind, list[Bar]] = {kind: [] for kind in get_args(ContentKind)}
        for content in dict.fromkeys((*presentable(project), *sorted(self._seen))):
            group = self._seen.get(content, _Group())
            seen[content[0]].append(self._bar(content[1], title_of(content, project), group))
        for kind in seen.keys() - {"tier"}:
            seen[kind].sort(key=lambda bar: (-bar.chance, -bar.count_of_rounds))
        times = self.all.least_ms, self._weighted_ms / self.all.weight, self._longest_ms
        return ModeReport(self.mode, self.all.count, is_weighted, *times, lengths, seen)

    def _bar(self, name: str, title: str, group: _Group) -> Bar:
        return Bar(name, title, group.count, group.weight / self.all.weight, group.shortest)


def _span(number: int) -> str:
    if number == len(_EDGES_S):
        return f"{_EDGES_S[-1] / 60:g} min or more"
    low, high = (0, *_EDGES_S)[number], _EDGES_S[number]
    if low >= 60:
        return f"{low / 60:g} to {high / 60:g} min"
    return f"{low:g} to {high:g} s" if low else f"Under {high:g} s"
