"""What an expression comes to: plain data, in which any part may be unknown."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from studio.exchange.script.syntax import Syntax


@dataclass(frozen=True)
class Unknown:
    """A value that only running the game would give."""

    cause: str
    line: int
    names: tuple[str, ...] = ()
    """What the user could give values to, to make it known."""


class ScriptObject(dict[str, Any]):
    """An object, with the line of each of its keys."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: dict[str, int] = {}

    def put(self, key: str, value: Any, line: int) -> None:
        self[key], self.lines[key] = value, line

    def merge(self, other: dict[str, Any], line: int) -> "ScriptObject":
        lines = other.lines if isinstance(other, ScriptObject) else {}
        for key, value in other.items():
            self.put(key, value, lines.get(key, line))
        return self


def asked_for(node: Syntax, why: str = "is not known from this text") -> Unknown:
    name = node.brief
    askable = "=" not in name and not name.endswith("…")
    return Unknown(f"{name} {why}", node.line, (name,) if askable else ())


def unknown_among(values: Iterable[Any]) -> Unknown | None:
    """One unknown that stands for all those in `values`."""
    found = [value for value in values if isinstance(value, Unknown)]
    if not found:
        return None
    names = tuple(dict.fromkeys(name for each in found for name in each.names))[:8]
    several = len(names) > 1 and len(found) > 1
    cause = f"{', '.join(names)} are not known from this text" if several else found[0].cause
    return Unknown(cause, found[0].line, names)


def tidy(number: float) -> float:
    """JavaScript has one kind of number. A whole one is saved without a point."""
    return int(number) if abs(number) < 2**53 and number == int(number) else float(number)


def as_text(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise TypeError("only text and numbers are joined")
    return str(value)
