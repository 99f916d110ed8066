"""Phases, and the shots that they are drawn from.

What a layout makes by the thousand is a `Struct`, which takes a fifth of a named tuple's time to make.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from studio.base.time import NEVER, Ticks
from studio.project.flow.steps import StepPath, step_place
from studio.timeline.nodes import Node

Draw: TypeAlias = Callable[[Ticks], Iterable[Node]]
"""The nodes on the stage, given the time since the shot began."""


class Shot(Struct, frozen=True):
    """A stretch of a phase with one way of drawing. It lasts until the next shot starts."""

    start: Ticks
    draw: Draw


def repeating(shots: Sequence[Shot], end: Ticks) -> Draw:
    """The shots, the last of which lasts until `end`, over and over."""

    def draw(elapsed: Ticks) -> Iterable[Node]:
        time = shots[0].start + elapsed % (end - shots[0].start)
        shot = shots[bisect_right(shots, time, key=lambda shot: shot.start) - 1]
        return shot.draw(time - shot.start)

    return draw


class Completion(NamedTuple):
    """A phase's animation has reached its final state, whether or not it was skipped."""

    time: Ticks
    event: str
    path: str


class FlowFault(NamedTuple):
    """A step that could not be played."""

    path: StepPath
    cause: str
    round_id: str = ""

    def __str__(self) -> str:
        where = f"{step_place(self.path)}{f', in round {self.round_id}' if self.round_id else ''}"
        return f"{where}: {self.cause}"


class Mark(Struct, frozen=True, order=True, gc=False):
    """A moment that cues can be anchored on."""

    time: Ticks
    known_at: Ticks
    """No cue may come before this, or appending to the log could change an earlier frame."""


@dataclass(slots=True)
class Phase:
    name: str
    path: str
    start: Ticks
    end: Ticks = NEVER
    details: Mapping[str, int | str] = field(default_factory=dict)
    marks: dict[str, list[Mark]] = field(default_factory=dict)
    """As planned, before any skip."""
    skipped_at: Ticks | None = None
    """When a skip or a lost connection cut it short."""
    interrupted: bool = False
    """It was a lost connection that cut it short."""
    passed_over: bool = False
    """A recovery finalised it unseen. Its cue rows may stop things, and start none."""
    focus: tuple[float, float] | None = None
    """The point of the stage that it is about, if it has one."""
    tier: str | None = None
    """The win tier of the spin or hand that it belongs to."""
    tier_known_at: Ticks = -NEVER
    at_or_below_stake: bool | None = None
    """Of the round's return so far. None until the server has settled it. It is known when the tier is."""
    in_feature: bool = False
    """It is part of one of the round's features, which take no further stake."""
    amounts: Mapping[str, int] = field(default_factory=dict)
    """The `amount` won and the `bet`, as they were known at its start, for the clips that its rows play."""
