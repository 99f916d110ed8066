"""Stretches of time to look through."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

from studio.base.time import Ticks

Advance: TypeAlias = Callable[[Ticks], None]
"""Hears how much more has been looked at, with every frame. It may raise to cancel."""


class Stretch(NamedTuple):
    start: Ticks
    end: Ticks


def joined(stretches: Iterable[Stretch]) -> list[Stretch]:
    found: list[Stretch] = []
    for each in sorted(stretches):
        if found and each.start <= found[-1].end:
            found[-1] = Stretch(found[-1].start, max(found[-1].end, each.end))
        else:
            found.append(each)
    return found
