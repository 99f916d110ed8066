"""The eleven things that must hold before a game's presentation is complete, and whether they do."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from studio.checks.finding import Finding
from studio.checks.registry import RULES
from studio.checks.rules.references import awaited, awaited_among, stale
from studio.project.branches import active_popups, modules_on, phases_doing
from studio.project.flow.parts.reels import ANTICIPATE
from studio.project.media import Media
from studio.project.project import Project
from studio.references.summary import ReferenceSummary

State: TypeAlias = Literal["passed", "failed", "needs sign-off", "to do", "not applicable"]

TEXTS = {
    "todos": "Nothing is left to write, except what is out of scope.",
    "diagram": "The flowchart agrees with the game's design document and with the server's states.",
    "modules": "Each feature module that is on is described and shown, and no other is used.",
    "popups": "Each popup says how it opens, is dismissed, is skipped and fails.",
    "animations": "Each animation says what starts it and which event ends it.",
    "references": "Each state with behaviour of its own has an approved, current reference.",
    "motion": "Whatever moves has a reference that moves.",
    "anticipation": "A reel anticipates only when it could complete the trigger.",
    "scenarios": "Each main result has a repeatable scenario that shows it.",
    "recovery": "No skip or reconnection adds a wager or alters the payout.",
    "totals": "The last win and balance on show are the server's.",
}


class ChecklistItem(NamedTuple):
    key: str
    text: str
    state: State
    detail: str


def checklist(
    root: Path, project: Project, references: Sequence[ReferenceSummary] | None = None
) -> list[ChecklistItem]:
    """Plays the scenarios many times, so keep it off the GUI thread. A pack gives its own `references`."""
    media, rules = Media(root, project.assets.assets), dict(RULES)
    if references is not None:
        rules[awaited.key] = replace(awaited, find=lambda *_: awaited_among(project, references))
        del rules[stale.key]
    found = [each for rule in rules.values() if rule.item for each in rule.run(project, media)]
    return checklist_from(found, project)


def checklist_from(findings: Sequence[Finding], project: Project) -> list[ChecklistItem]:
    return [
        ChecklistItem(key, text, *_verdict(key, [each for each in findings if _bears(each, key)], project))
        for key, text in TEXTS.items()
    ]


def _bears(finding: Finding, key: str) -> bool:
    # Nobody can tell whether a reference moves until there is one.
    undecided = (key, finding.rule) == ("motion", "reference-awaited")
    return undecided or (finding.rule in RULES and RULES[finding.rule].item == key)


def _verdict(key: str, findings: list[Finding], project: Project) -> tuple[State, str]:
    if key in project.document.out_of_scope:
        return "not applicable", "Marked out of scope."
    if errors := [each for each in findings if each.severity == "error"]:
        return "failed", _told(errors)
    if any(each.severity == "warning" for each in findings):
        return "needs sign-off", _told(findings)
    if findings:
        return "to do", " ".join(_told([*alike]) for _, alike in groupby(findings, attrgetter("rule")))
    if key == "motion" and "references" in project.document.out_of_scope:
        return "not applicable", "References are out of scope."
    if key == "modules" and not modules_on(project):
        return "not applicable", "The game has no feature module."
    if key == "popups" and not active_popups(project):
        return "not applicable", "The game has no popup."
    if key in ("scenarios", "recovery", "totals") and not project.scenarios:
        return "to do", "The project has no scenario to play."
    if key == "anticipation" and not phases_doing(project, ANTICIPATE):
        return "not applicable", "The game has no anticipation."
    return "passed", _EVIDENCE[key](project) if key in _EVIDENCE else ""


def _told(findings: list[Finding]) -> str:
    first, others = findings[0], len(findings) - 1
    if others and all(each.rule == first.rule for each in findings):
        return f"{len(findings)} {RULES[first.rule].many}."
    return first.message + (f" There {'is' if others == 1 else 'are'} {others} more." if others else "")


def _signature(project: Project) -> str:
    signed = project.document.sign_offs["diagram"]
    return f"Signed off by {signed.name} on {signed.date}."


_EVIDENCE: dict[str, Callable[[Project], str]] = {
    "diagram": _signature,
    "modules": lambda project: f"{', '.join(modules_on(project).values())}.",
    "popups": lambda project: f"{', '.join(spec.title for spec in active_popups(project).values())}.",
    "anticipation": lambda _: "Each anticipating reel of each scenario was held against its round.",
    "scenarios": lambda project: f"Played: {', '.join(project.scenarios)}.",
    "recovery": lambda _: "Each scenario was skipped and cut off throughout, and in single phases.",
    "totals": lambda _: "Read from the last frame of each scenario.",
}
