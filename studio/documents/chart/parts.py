"""What a flowchart is made of. The parts nest, so they lay out with no line crossing another."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class State:
    phase: str
    repeats: bool = False
    """It may follow itself."""
    within: str = ""
    """What the phase's path holds in this place."""
    number: int = 1
    """Among the places of its phase."""

    @property
    def id(self) -> str:
        return self.phase + (f"/{self.number}" if self.number > 1 else "")

    @property
    def label(self) -> str:
        return self.phase.replace("_", " ").capitalize()


@dataclass(frozen=True)
class Branch:
    question: str
    arms: tuple["Parts", ...]


@dataclass(frozen=True)
class Loop:
    """Its body comes any number of times, or not at all."""

    body: "Parts"
    question: str
    again: str


@dataclass(frozen=True)
class Jump:
    target: str
    """A state's id. Empty for wherever play came from."""
    title: str


@dataclass(frozen=True)
class Call:
    """Play goes through another lane, and comes back."""

    target: str
    title: str


Part: TypeAlias = State | Branch | Loop | Jump | Call | str
"""A string is the condition on which play goes on to the next part."""
Parts: TypeAlias = tuple[Part, ...]


@dataclass(frozen=True)
class Lane:
    id: str
    title: str
    parts: Parts


def every_part(parts: Parts) -> Iterator[Part]:
    for part in parts:
        yield part
        inside = part.arms if isinstance(part, Branch) else (part.body,) if isinstance(part, Loop) else ()
        for each in inside:
            yield from every_part(each)
