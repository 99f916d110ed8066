"""One phase's length, as the cases that a round can give it."""

from collections.abc import Mapping
from typing import NamedTuple

from studio.base.time import Ticks


class Case(NamedTuple):
    ticks: Ticks
    when: str = ""
    """Follows the length in a sentence: `for 3 hands`."""
    added: bool = False
    """It comes on top of the others, once for each of something that the round counts."""


class Length(NamedTuple):
    cases: tuple[Case, ...]
    leave: Ticks = 0
    """The end of a popup, which comes after the press that dismisses it."""
    moving_marks: tuple[str, ...] = ()
    """Besides the end, the marks whose first coming depends on the round."""
    sure_marks: Mapping[str, Ticks] = {}
    """Besides the start and the end, the marks that come exactly once in every round."""
