"""Something worth telling about a project."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from studio.project.edits import Changes, ValuePath

Severity: TypeAlias = Literal["error", "warning", "note"]


@dataclass(frozen=True)
class Fix:
    title: str
    changes: Changes


@dataclass(frozen=True)
class Finding:
    rule: str
    severity: Severity
    path: ValuePath
    """The value that it is about."""
    message: str
    fixes: tuple[Fix, ...] = field(default=(), compare=False)
