"""Working out a step's lengths with no round, at normal speed, in Fast Play and in portrait at once."""

import ast
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, Self

from studio.base.time import MS, Ticks
from studio.flow.arguments import as_length
from studio.flow.functions import FUNCTIONS
from studio.project.flow.expression import compiled, evaluate, parsed
from studio.project.flow.facts import Facts
from studio.project.flow.values import Named, StepFault
from studio.project.project import Project
from studio.project.settings import Orientation
from studio.timeline.director import Director
from studio.timeline.log import Switches, Take

VARIANTS: tuple[tuple[bool, Orientation], ...] = (
    (False, "landscape"),
    (True, "landscape"),
    (False, "portrait"),
)
"""Whether it is Fast Play, and the orientation."""
_ROUNDLESS = {name: FUNCTIONS[name] for name in ("ms", "min", "max", "round", "len", "range", "sum")}


class Times(NamedTuple):
    """One for each of `VARIANTS`."""

    normal: Ticks = 0
    fast: Ticks = 0
    portrait: Ticks = 0

    def plus(self, other: Self, times: int = 1) -> "Times":
        return Times(*(own + times * added for own, added in zip(self, other, strict=True)))


NO_TIME = Times()
Known = Mapping[str, tuple[Any, ...]]
"""Values that steps have set from durations, each in every variant."""
_NOTHING: Known = {}


class _Context(Facts):
    def __init__(self, show: Director, phase: str, known: Mapping[str, Any]) -> None:
        super().__init__(known)
        self.functions, self._show, self._phase = Named("function", _ROUNDLESS), show, phase

    def duration_ms(self, name: str, phase: str = "") -> float:
        try:
            return self._show.duration(name, phase or self._phase) / MS
        except KeyError:
            raise StepFault(f"there is no duration {name}") from None


class Reckoner:
    """Whatever takes a round to work out raises `StepFault`."""

    def __init__(self, project: Project) -> None:
        self.project, self._facts = project, project.facts()
        self.verdict = Facts(self._facts).verdict
        takes = (Take(log=(), switches=Switches(fast=fast), orientation=side) for fast, side in VARIANTS)
        self.shows = [Director(project, take) for take in takes]

    def values(self, expression: object, phase: str, known: Known = _NOTHING) -> tuple[Any, ...]:
        return tuple(
            evaluate(_Context(show, phase, self._facts | {k: v[n] for k, v in known.items()}), expression)
            for n, show in enumerate(self.shows)
        )

    def times(self, expression: object, phase: str, known: Known = _NOTHING) -> Times:
        return Times(*map(as_length, self.values(expression, phase, known)))


def alternatives(expression: object) -> Iterator[tuple[object, tuple[tuple[str, bool], ...]]]:
    """Each side of `a if b else c`, with the conditions that lead to it."""
    may_fork = isinstance(expression, str) and "else" in expression and not compiled(expression).mistake
    if not (may_fork and isinstance(node := parsed(str(expression)), ast.IfExp)):
        yield expression, ()
        return
    for side, holds in ((node.body, True), (node.orelse, False)):
        for inner, conditions in alternatives(ast.unparse(side)):
            yield inner, ((ast.unparse(node.test), holds), *conditions)
