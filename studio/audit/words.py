"""An audit's numbers, as people say them."""

import math

from studio.audit.report import Bar, Case, Finding, ModeReport, Report
from studio.base.plurals import counted
from studio.play.contents import ContentKind
from studio.project.project import Project

PLOT_TITLES: dict[ContentKind, str] = {
    "tier": "Tiers",
    "feature": "Features",
    "phase": "Phases",
    "event": "Events",
}
_RULE_TITLES = {
    "short-cycle": "Too short a game",
    "hurried-cycle": "Too short if hurried",
    "fast-play": "Fast Play",
}


def rule_title(rule: str) -> str:
    return _RULE_TITLES.get(rule, rule.replace("-", " ").capitalize())


def length_words(ms: float) -> str:
    if ms < 59_950:
        return f"{ms / 1000:.{2 if ms < 10_000 else 1}f} s"
    minutes, seconds = divmod(round(ms / 1000), 60)
    return f"{minutes} min {seconds} s" if seconds else f"{minutes} min"


def one_in(chance: float, project: Project) -> str:
    """To two figures, or three below 1,000: `1 in 41,000 spins`."""
    noun = "spin" if project.reels else "round"
    if chance <= 0:
        return "never dealt"
    if chance > 1 - 1e-12:
        return f"every {noun}"
    if (odds := 1 / chance) < 2:
        return f"{min(round(100 * chance), 99)}% of {noun}s"
    if odds < 10:
        return f"1 in {round(odds, 1):g} {noun}s"
    return f"1 in {round(odds, 1 - int(math.log10(odds)) if odds >= 1000 else 0):,.0f} {noun}s"


def how_often(bar: Bar, project: Project) -> str:
    return one_in(bar.chance, project) if bar.count_of_rounds else "never seen"


def share_words(bar: Bar) -> str:
    if not bar.count_of_rounds:
        return "none"
    return f"{100 * bar.chance:.1f}%" if bar.chance >= 0.001 else "under 0.1%"


def bar_length(bar: Bar, bars: list[Bar], logarithmic: bool) -> float:
    """From 0 to 1. On a logarithmic scale, the rarest of `bars` can still be seen."""
    if bar.chance <= 0:
        return 0
    if not logarithmic:
        return bar.chance / max(each.chance for each in bars)
    floor = min(each.chance for each in bars if each.chance > 0) / 4
    return min(1 - math.log(bar.chance) / math.log(floor), 1)


def summary(report: Report) -> str:
    modes = f" in {len(report.modes)} modes" * (len(report.modes) > 1)
    market = f", against {report.terms.market.title}" if report.terms.market else ", against no market"
    market = " with Fast Play" * report.terms.fast + market
    found = counted(len(report.findings), "finding") if report.findings else "no findings"
    return f"{counted(report.rounds, 'round')}{modes}{market}: {found}."


def mode_summary(mode: ModeReport) -> str:
    weighed = "by the lookup table's weights" if mode.is_weighted else "each counted once"
    return f"{counted(mode.rounds, 'round')}, {weighed}."


def length_summary(mode: ModeReport) -> str:
    if length_words(mode.shortest_ms) == length_words(mode.longest_ms):
        return f"Always {length_words(mode.longest_ms)}."
    times = mode.shortest_ms, mode.longest_ms, mode.average_ms
    return "From {} to {}, and {} on average.".format(*map(length_words, times))


def extent(finding: Finding, project: Project) -> str:
    """Which rounds have it."""
    if not finding.count:
        return f"The mode {finding.mode}" if finding.mode else "The whole game"
    rounds = counted(finding.count, "round") + (f" of {finding.mode}" if finding.mode else "")
    return f"{rounds}, {one_in(finding.chance, project)}" if finding.chance else rounds


def case_words(case: Case) -> str:
    """A record with no id goes by its place, which its detail gives too."""
    if case.detail and case.round.id == case.round.packed.place:
        return case.detail
    return f"{case.round.title}: {case.detail}" if case.detail else case.round.title
