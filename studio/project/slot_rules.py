"""What a slot sets about its presentation. None of it can change a result."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from studio.base.model import Model, Number
from studio.project.names import Name
from studio.rounds.slot import MAX_REELS

MOST_TIERS, MOST_BETS = 12, 10**6
BELOW_BIG_WIN = ("none", "small")
"""The tiers of no win, and of a win below the project's own tiers."""
_RESERVED = (*BELOW_BIG_WIN, "always", "landscape", "portrait")
"""The other words of a cue row's condition."""


class Anticipation(Model):
    enabled: bool = Field(True, title="On")
    source: Literal["rule", "server_hint"] = Field(
        "rule", title="Follows", description="The rule counts the visible BONUS symbols as each reel stops."
    )
    symbol: str = Field(
        "",
        max_length=40,
        title="Symbol",
        description="If empty, whichever symbol the round marks as its scatter.",
    )
    required: int = Field(3, ge=2, le=30, title="Required count")
    required_in_free_spins: int = Field(
        3, ge=0, le=30, title="In free spins", description="The count for a retrigger. 0 if there is none."
    )
    eligible_reels: tuple[Annotated[int, Field(ge=1, le=MAX_REELS)], ...] = Field(
        (), title="Eligible reels", description="Those that can hold the symbol, from 1. If empty, all."
    )
    starts_after_reel: int = Field(
        1,
        ge=1,
        le=MAX_REELS,
        title="Starts after reel",
        description="It never begins before this reel has stopped.",
    )


class WinTier(Model):
    title: str = Field(max_length=100)
    bets: Number = Field(ge=1, le=MOST_BETS, description="The least win, as a multiple of the bet.")


class BigWin(Model):
    enabled: bool = Field(True, title="On")
    tiers: dict[Name, WinTier] = Field(default_factory=dict, max_length=MOST_TIERS, title="Tiers")
    """From the lowest up, however the file has them."""

    @field_validator("tiers")
    @classmethod
    def _are_distinct(cls, tiers: dict[str, WinTier]) -> dict[str, WinTier]:
        taken = {*_RESERVED}
        for name in tiers:
            if name.casefold() in taken:
                raise ValueError(
                    f"{name!r} is taken: it is another tier's name, or one of {', '.join(_RESERVED)}"
                )
            taken.add(name.casefold())
        if len({tier.bets for tier in tiers.values()}) < len(tiers):
            raise ValueError("each tier must start above the one before")
        return dict(sorted(tiers.items(), key=lambda pair: pair[1].bets))

    @property
    def plays(self) -> bool:
        return self.enabled and bool(self.tiers)

    @property
    def least_bets(self) -> float:
        return min((tier.bets for tier in self.tiers.values()), default=MOST_BETS)

    def thresholds(self, bet: int) -> dict[str, int]:
        """The least win of each tier, in minor units."""
        # Rounded before the ceiling, since 1.1 × 100 is a hair over 110 in floats.
        return {name: -int(-round(tier.bets * bet, 6) // 1) for name, tier in self.tiers.items()}

    def tiers_reached(self, win: int, bet: int) -> dict[str, int]:
        return {tier: least for tier, least in self.thresholds(bet).items() if self.enabled and win >= least}


class SlotRules(Model):
    bonus: bool = Field(True, title="Free spins", description="Off for a game that has no BONUS trigger.")
    order: Literal["win_first", "trigger_first"] = Field(
        "win_first", title="Order", description="Where one spin both wins and triggers the bonus."
    )
    hold_and_win: bool = Field(True, title="Hold and Win")
    expanding_wild: bool = Field(True, title="Expanding Wild")
    cascade: bool = Field(True, title="Cascade")
    anticipation: Anticipation = Field(Anticipation(), title="Anticipation")
    big_win: BigWin = Field(BigWin(), title="Big win")
