"""Every rule, and running them."""

from collections.abc import Iterable

from studio.base.discovery import modules_of
from studio.checks.finding import SEVERITIES, Finding
from studio.checks.rule import Rule
from studio.checks.rules import flashes
from studio.project.media import Media
from studio.project.project import Project

_CAUSES = ("flow", "assets", "scenarios")
"""What these modules find often explains what the others do, so they come first. The rest go by name."""


def _find_rules() -> dict[str, Rule]:
    modules = {each.__name__.rpartition(".")[2]: each for each in modules_of("studio.checks.rules")}
    rules: dict[str, Rule] = {}
    for name in dict.fromkeys((*_CAUSES, *modules)):
        for each in vars(modules[name]).values():
            if isinstance(each, Rule) and rules.setdefault(each.key, each) is not each:
                raise ValueError(f"two rules have the key {each.key}")
    return rules


RULES = _find_rules()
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
