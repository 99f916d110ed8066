"""What the dock lists: each finding on a line, like ones folded into one, and the checklist."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from studio.checks.finding import Finding

if TYPE_CHECKING:
    from studio.checks.checklist import ChecklistItem

_FEWEST_FOLDED = 3


class Line(NamedTuple):
    key: str
    """Tells the same line again after an edit."""
    mark: str
    text: str
    aside: str = ""
    finding: Finding | None = None
    inside: tuple["Line", ...] = ()


def finding_lines(findings: Sequence[Finding]) -> list[Line]:
    from studio.checks.registry import MANY

    groups: dict[tuple[str, str], list[Line]] = {}
    for each in findings:
        line = Line(f"{each.rule} {each.where}", each.severity, each.message, each.where, each)
        groups.setdefault((each.rule, each.severity), []).append(line)
    lines: list[Line] = []
    for (rule, severity), group in groups.items():
        if len(group) < _FEWEST_FOLDED:
            lines += group
        else:
            many = MANY.get(rule, f"emitter findings of the kind {rule}")
            lines.append(Line(f"{rule} {severity}", severity, f"{len(group)} {many}", inside=tuple(group)))
    return lines


def checklist_line(items: Sequence["ChecklistItem"]) -> Line:
    counts: Counter[str] = Counter(item.state for item in items)
    words = {
        "failed": "failed",
        "needs sign-off": "awaiting sign-off",
        "to do": "to do",
        "passed": "passed",
        "not applicable": "not applicable",
    }
    states = [state for state in words if state in counts]
    text = ", ".join(f"{counts[state]} {words[state]}" for state in states)
    inside = tuple(
        Line(item.key, item.state, item.text, item.detail or item.state.capitalize()) for item in items
    )
    return Line("checklist", states[0], f"Checklist: {text}", inside=inside)
