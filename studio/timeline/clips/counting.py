"""A count from 0 through the win tiers."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from studio.base.time import Ticks
from studio.project.clips.timing import COUNTED, REACHED, TIER_UP
from studio.project.project import Project
from studio.timeline.motion import between, progress


class Tier(NamedTuple):
    name: str
    title: str
    least: int


def tiers_of(project: Project, bet: int) -> list[Tier]:
    least = project.settings.big_win.thresholds(bet)
    return [Tier(name, tier.title, least[name]) for name, tier in project.settings.big_win.tiers.items()]


class Count:
    """Times are from its own start. Until the first tier is reached, that tier's title shows."""

    def __init__(
        self, tiers: Sequence[Tier], amount: int, lengths: tuple[Ticks, Ticks, Ticks], ease: str
    ) -> None:
        """`lengths` are to the first tier, to each further one, and for a landing exactly on one."""
        first, each, landing = lengths
        self._reached, self._ease = [tier for tier in tiers if tier.least <= amount], ease
        self._amounts = [0, *(tier.least for tier in self._reached), amount]
        self._titles = [tier.title for tier in (*tiers[:1], *self._reached)] or [""]
        legs = [first, *[each] * len(self._reached)]
        if self._reached and self._amounts[-2] == amount:
            legs[-1] = min(each, landing)
        self._starts = [*accumulate(legs, initial=0)]
        self.length = self._starts[-1]

    def marks(self) -> dict[str, list[Ticks]]:
        reached = {
            REACHED + tier.name: [time] for tier, time in zip(self._reached, self._starts[1:], strict=False)
        }
        return reached | {TIER_UP: self._starts[2:-1], COUNTED: [self.length]}

    def at(self, time: Ticks) -> tuple[int, str]:
        leg = min(max(bisect_right(self._starts, time), 1), len(self._starts) - 1) - 1
        start, end = self._starts[leg : leg + 2]
        share = min(max(progress(time - start, end - start, self._ease), 0), 1)
        return int(between(self._amounts[leg], self._amounts[leg + 1], share)), self._titles[leg]
