"""What a game has, and what a round is meant to show. The reels then decide what it pays."""

from dataclasses import dataclass
from random import Random
from typing import Literal, TypeAlias

from studio.rounds.server.slot.paytable import REELS

PRIZES_TO_TRIGGER = 6
FreeSpinStyle: TypeAlias = Literal["plain", "held_wilds", "cascades"]


@dataclass(frozen=True)
class Game:
    """The branches and modules that a project has on."""

    bonus: bool = True
    hold_and_win: bool = True
    expanding_wild: bool = True
    cascade: bool = True
    scatters_to_trigger: int = 3
    scatters_to_retrigger: int = 3
    """0 if free spins cannot be retriggered."""
    scatter_reels: tuple[int, ...] = tuple(range(REELS))

    @property
    def retriggers(self) -> bool:
        return self.bonus and self.scatters_to_retrigger > 0


@dataclass(frozen=True)
class SpinPlan:
    lines: int = 0
    """Paylines that are given a run."""
    rich: bool = False
    """Those runs are five of a high symbol."""
    scatters: Literal["none", "one", "one_short", "enough"] = "none"
    early: bool = False
    """All but the deciding scatter land on the first reels."""
    prizes: int = 0
    wilds: int = 0
    cascades: bool = False
    boosted: bool = False


@dataclass(frozen=True)
class Plan:
    spin: SpinPlan = SpinPlan()
    free_spins: FreeSpinStyle = "plain"
    retriggers: int = 0
    jackpot: bool = False
    """The first symbol that lands in Hold and Win is a jackpot."""


def lively_plan(dice: Random) -> Plan:
    """Far livelier than a real game, so that a few minutes' play shows everything."""
    spin = SpinPlan(
        lines=dice.choices((0, 1, 2, 3), (50, 32, 12, 6))[0],
        rich=dice.random() < 0.12,
        scatters=dice.choices(("none", "one", "one_short", "enough"), (54, 25, 14, 7))[0],
        early=dice.random() < 0.4,
        prizes=dice.choices((0, 1, 3, PRIZES_TO_TRIGGER), (70, 15, 10, 5))[0],
        wilds=dice.choices((0, 1, 2), (86, 11, 3))[0],
        cascades=dice.random() < 0.35,
        boosted=dice.random() < 0.2,
    )
    styles: tuple[FreeSpinStyle, ...] = ("plain", "held_wilds", "cascades")
    return Plan(spin, dice.choice(styles), retriggers=dice.choices((0, 1, 2), (65, 30, 5))[0])
