"""A report for a terminal, or for a script."""

from collections.abc import Iterator
from typing import Any

from studio.audit import words
from studio.audit.report import Bar, Finding, ModeReport, Report
from studio.project.project import Project

_IDS_PRINTED, _DETAILS_PRINTED, _BAR_WIDTH, _WIDEST_TITLE = 8, 3, 24, 40


def as_data(report: Report) -> dict[str, Any]:
    market = report.terms.market
    return {
        "rounds": report.rounds,
        "market": market and market.name,
        "findings": [_finding_data(each) for each in report.findings],
        "picks": [
            {"id": each.round.id, "why": each.why, "mode": each.round.mode, "name": each.name}
            for each in report.picks
        ],
        "modes": [_mode_data(each) for each in report.modes],
        "notes": report.notes,
    }


def _finding_data(finding: Finding) -> dict[str, Any]:
    return {
        "rule": finding.rule,
        "message": finding.message,
        "count": finding.count,
        "ids": [case.round.id for case in finding.cases],
        "mode": finding.mode,
        "chance": finding.chance,
        "details": {case.round.id: case.detail for case in finding.cases if case.detail},
    }


def _mode_data(mode: ModeReport) -> dict[str, Any]:
    def plot(bars: list[Bar]) -> list[dict[str, Any]]:
        return [
            {"name": name, "rounds": count, "chance": chance, "id": example and example.id}
            for name, _, count, chance, example in bars
        ]

    return {
        "name": mode.name,
        "rounds": mode.rounds,
        "weighted": mode.is_weighted,
        "shortest_ms": mode.shortest_ms,
        "average_ms": mode.average_ms,
        "longest_ms": mode.longest_ms,
        "lengths": plot(mode.lengths),
        **{f"{kind}s": plot(bars) for kind, bars in mode.seen.items()},
    }


def as_lines(report: Report) -> Iterator[str]:
    """The findings come last, where a terminal leaves them in view."""
    project = report.terms.project
    for mode in report.modes:
        yield from _mode_lines(mode, project)
    if report.picks:
        yield "Rounds to look at"
        width = max(len(each.round.title) for each in report.picks)
        yield from (f"  {each.round.title:{width}}  {each.why}" for each in report.picks)
        yield ""
    yield from [*report.notes, ""] if report.notes else ()
    for finding in report.findings:
        yield from _finding_lines(finding, project)
    yield words.summary(report)


def _mode_lines(mode: ModeReport, project: Project) -> Iterator[str]:
    def plot(bars: list[Bar], figures: list[str], logarithmic: bool) -> Iterator[str]:
        labels = [f"{bar.title[:_WIDEST_TITLE]}, {each}" for bar, each in zip(bars, figures, strict=True)]
        for bar, label in zip(bars, labels, strict=True):
            blocks = round(_BAR_WIDTH * words.bar_length(bar, every if logarithmic else bars, logarithmic))
            yield f"    {label:{max(44, *map(len, labels))}} {'█' * blocks}".rstrip()

    every = [bar for bars in mode.seen.values() for bar in bars]
    yield f"Mode {mode.name}: {words.mode_summary(mode)}" if mode.name else words.mode_summary(mode)
    yield f"  Length. {words.length_summary(mode)}"
    yield from plot(mode.lengths, [*map(words.share_words, mode.lengths)], False)
    for kind, bars in mode.seen.items():
        seen = [bar for bar in bars if bar.count_of_rounds]
        yield from [f"  {words.PLOT_TITLES[kind]}"] * bool(bars)
        yield from plot(seen, [words.how_often(bar, project) for bar in seen], True)
        if unseen := [bar.title for bar in bars if not bar.count_of_rounds]:
            yield f"    Never seen: {', '.join(unseen)}"
    yield ""


def _finding_lines(finding: Finding, project: Project) -> Iterator[str]:
    yield f"{finding.rule}: {finding.message}"
    ids = ", ".join(case.round.id[:80] for case in finding.cases[:_IDS_PRINTED])
    ids += "…" * (finding.count > _IDS_PRINTED)
    yield f"  {words.extent(finding, project)}{f': {ids}' if ids else ''}"
    for case in finding.cases[:_DETAILS_PRINTED]:
        if case.detail:
            yield f"  {words.case_words(case)}"
    yield ""
