"""Something worth telling about a project."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias, get_args

from studio.base.plurals import abridged, counted
from studio.base.time import Ticks
from studio.project.edits import Changes, ValuePath
from studio.project.project import FOLDERS, SINGLE_FILES, file_of
from studio.project.settings import Orientation

Severity: TypeAlias = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
SEVERITY_WORDS: dict[Severity, str] = {"error": "error", "warning": "warning", "note": "reminder"}
"""For people, to whom a note is a reviewer's. Scripts get the severity itself."""


@dataclass(frozen=True)
class Fix:
    title: str
    changes: Changes


class Moment(NamedTuple):
    """Where a finding can be seen."""

    scenario: str
    time: Ticks
    orientation: Orientation = "landscape"
    fast: bool = False


@dataclass(frozen=True)
class Finding:
    rule: str
    severity: Severity
    path: ValuePath
    """The value that it is about."""
    message: str
    fixes: tuple[Fix, ...] = field(default=(), compare=False)
    moment: Moment | None = field(default=None, compare=False)

    @property
    def where(self) -> str:
        """The file, and the place in it."""
        part, *steps = map(str, self.path)
        if part in FOLDERS and steps:
            part = file_of(part, steps.pop(0))
        elif part in SINGLE_FILES:
            part = file_of(part)
        return f"{part}: {'.'.join(steps)}" if steps else part


Findings: TypeAlias = Iterator[Finding]


def listed(names: Sequence[object]) -> str:
    """As much of them as fits in a message."""
    return abridged([str(name)[:30] for name in names], 4)


def tally(findings: Iterable[Finding]) -> str:
    """Such as `1 error, 3 warnings`."""
    counts = Counter(each.severity for each in findings)
    parts = [counted(counts[name], SEVERITY_WORDS[name]) for name in SEVERITIES if counts[name]]
    return ", ".join(parts) or "No problems"
