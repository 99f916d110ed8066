"""What a rule is. To add one, write a function under `@rule` in a module of `studio.checks.rules`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import TypeAlias

from studio.base.errors import InputError
from studio.checks.finding import Finding, Fix, Moment, Severity
from studio.checks.finding import Findings as Findings
from studio.project.edits import ValuePath
from studio.project.media import Media
from studio.project.project import Project

Find: TypeAlias = Callable[[Project, Media], Findings]

FILES = "files"
"""Among a rule's inputs: what lies in the project's folder beside its JSON files."""
BRANCHES = ("settings", "flow", "modules", "symbols", "clips")
"""The inputs that decide which phases a game has."""
FLOW = (*BRANCHES, "timing", "scenarios", "animations", "document.popups")
"""The inputs that decide which phases a scenario plays, and when."""
STAGE = (*FLOW, "layout", "presets", "assets", "captions", FILES)


@dataclass(frozen=True)
class Rule:
    key: str
    many: str
    """What several of its findings are, after their count."""
    reads: tuple[str, ...]
    item: str
    """The item of the checklist that it decides, if any."""
    find: Find

    def inputs(self, project: Project, files_version: object) -> tuple[object, ...]:
        """While these stay equal, so do its findings."""
        parts = (files_version if part == FILES else attrgetter(part)(project) for part in self.reads)
        return (self.applies(project), *parts)

    def applies(self, project: Project) -> bool:
        return self.item not in project.document.out_of_scope

    def run(self, project: Project, media: Media) -> list[Finding]:
        try:
            found = list(self.find(project, media)) if self.applies(project) else []
        except InputError as error:
            found = [fault(("scenarios",), f"This could not be checked: {error}.")]
        return [each if each.rule else replace(each, rule=self.key) for each in found]


def rule(key: str, many: str, reads: tuple[str, ...], item: str = "") -> Callable[[Find], Rule]:
    return lambda find: Rule(key, many, reads, item, find)


def fault(
    path: ValuePath, message: str, *fixes: Fix, severity: Severity = "error", moment: Moment | None = None
) -> Finding:
    """A finding of the rule that yields it."""
    return Finding("", severity, path, message, fixes, moment)


def told(error: InputError, media: Media) -> str:
    """With its file named from the project's folder, so that it reads the same on every machine."""
    return str(error).removeprefix(str(media.root)).lstrip("/\\")
