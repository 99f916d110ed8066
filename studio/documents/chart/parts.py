"""What a flowchart is made of. The parts nest, so they lay out with no line crossing another."""

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class State:
    phase: str
    title: str = ""
    repeats: bool = False
    """It may follow itself."""
    within: str = ""
    """Where a phase is on the chart twice, what its path holds in this second place."""

    @property
    def id(self) -> str:
        return self.phase + ("_again" if self.within else "")

    @property
    def label(self) -> str:
        return self.title or self.phase.replace("_", " ").capitalize()


@dataclass(frozen=True)
class Branch:
    question: str
    arms: tuple["Parts", ...]


@dataclass(frozen=True)
class Loop:
    body: "Parts"
    question: str
    again: str


@dataclass(frozen=True)
class Jump:
    target: str
    """A lane's or a state's id. Empty for anywhere."""
    title: str


Part: TypeAlias = State | Branch | Loop | Jump | str
"""A string is the condition on which play goes on to the next part."""
Parts: TypeAlias = tuple[Part, ...]


@dataclass(frozen=True)
class Lane:
    id: str
    title: str
    parts: Parts


def optional(question: str, when: str, *parts: Part) -> Branch:
    return Branch(question, ((when, *parts), ()))


def given(used: object, *parts: Part) -> Parts:
    """The parts, if the game uses them."""
    return parts if used else ()
