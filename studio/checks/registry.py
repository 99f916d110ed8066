"""Every rule, and running them."""

from collections.abc import Iterable

from studio.checks.finding import SEVERITIES, Finding
from studio.checks.rule import Rule
from studio.checks.rules import (
    anticipation,
    assets,
    clips,
    effects,
    fit,
    flashes,
    flow,
    market,
    references,
    scenarios,
    settlement,
    skeletons,
    visibility,
    writing,
)
from studio.project.media import Media
from studio.project.project import Project

_MODULES = (
    flow,
    assets,
    scenarios,
    anticipation,
    settlement,
    market,
    writing,
    visibility,
    effects,
    clips,
    skeletons,
    fit,
    references,
)
RULES = {each.key: each for module in _MODULES for each in vars(module).values() if isinstance(each, Rule)}
MANY = {key: each.many for key, each in RULES.items()} | {flashes.KEY: flashes.MANY}
"""With the rule that only a caller who can draw is able to make."""


class Checker:
    """Checks a project again and again, running only the rules whose inputs have changed."""

    def __init__(self) -> None:
        self._latest: dict[str, tuple[object, list[Finding]]] = {}

    def findings(self, project: Project, media: Media, files_version: object = None) -> list[Finding]:
        """The gravest first. `files_version` must change when anything but the project's JSON does."""
        for key, rule in RULES.items():
            inputs = rule.inputs(project, files_version)
            if key not in self._latest or self._latest[key][0] != inputs:
                self._latest[key] = inputs, rule.run(project, media)
        return gravest_first(finding for _, findings in self._latest.values() for finding in findings)


def gravest_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: SEVERITIES.index(finding.severity))
