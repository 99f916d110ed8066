"""Every rule, and running them."""

from studio.checks.finding import SEVERITIES, Finding
from studio.checks.rule import Rule
from studio.checks.rules import (
    anticipation,
    assets,
    clips,
    effects,
    fit,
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
        found = [finding for _, findings in self._latest.values() for finding in findings]
        return sorted(found, key=lambda finding: SEVERITIES.index(finding.severity))
