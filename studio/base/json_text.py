"""Where each value stands in a JSON text, for naming a line and for changing nothing but that value."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[{}\[\]]|[^\s,:{}\[\]"]+')
_LONGEST_SEARCHED = 2 * 2**20
"""A file far past a limit is refused at once, by its key alone: finding the line would take seconds."""


@dataclass
class Extent:
    key: str | int
    lead: int
    """Where its key starts, if it has one."""
    start: int
    end: int
    members: list["Extent"] = field(default_factory=list)


def outline(text: str) -> Extent:
    """`text` must be valid JSON."""
    unclosed = [Extent("", 0, -1, 0)]
    key: re.Match[str] | None = None
    for token in _TOKEN.finditer(text):
        parent = unclosed[-1]
        if token[0] in ("}", "]"):
            unclosed.pop().end = token.end()
        elif key is None and parent.start >= 0 and text[parent.start] == "{":
            key = token
        else:
            name = json.loads(key[0]) if key else len(parent.members)
            parent.members.append(span := Extent(name, (key or token).start(), *token.span()))
            key = None
            if token[0] in ("{", "["):
                unclosed.append(span)
    return unclosed[0].members[0]


def line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def line_of(text: str, path: Iterable[str | int]) -> int | None:
    """The line of as much of `path` as is there. A step that names nothing is passed over."""
    if len(text) > _LONGEST_SEARCHED:
        return None
    span = whole = outline(text)
    for step in path:
        span = next((each for each in span.members if step in _names(text, each)), span)
    return None if span is whole else line_at(text, span.lead)


def repeated_keys(text: str) -> Iterator[tuple[Extent, Extent]]:
    """Each key that its object already has, after the first of that name."""
    waiting = [outline(text)]
    while waiting:
        firsts: dict[str | int, Extent] = {}
        for member in waiting.pop().members:
            waiting.append(member)
            if (first := firsts.setdefault(member.key, member)) is not member:
                yield first, member


def _names(text: str, span: Extent) -> list[str | int]:
    """A row also goes by its id."""
    ids = (each for each in span.members if each.key == "id" and isinstance(span.key, int))
    return [span.key, str(span.key), *(text[each.start : each.end].strip('"') for each in ids)]
