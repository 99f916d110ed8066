"""What a slot sets about its presentation. None of it can change a result."""

from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from studio.base.model import Model, Number
from studio.rounds.slot import MAX_REELS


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


class BigWin(Model):
    enabled: bool = Field(True, title="On")
    big: Number = Field(15, ge=1, le=10**6, title="Big win from", json_schema_extra={"unit": "×"})
    super: Number = Field(30, ge=1, le=10**6, title="Super win from", json_schema_extra={"unit": "×"})
    mega: Number = Field(50, ge=1, le=10**6, title="Mega win from", json_schema_extra={"unit": "×"})
    epic: Number = Field(100, ge=1, le=10**6, title="Epic win from", json_schema_extra={"unit": "×"})

    @model_validator(mode="after")
    def _tiers_rise(self) -> Self:
        if any(low >= high for low, high in pairwise((self.big, self.super, self.mega, self.epic))):
            raise ValueError("each tier must start above the one before")
        return self

    def thresholds(self, bet: int) -> dict[str, int]:
        """The least win of each tier, in minor units."""
        # Rounded before the ceiling, since 1.1 × 100 is a hair over 110 in floats.
        return {tier: -int(-round(getattr(self, tier) * bet, 6) // 1) for tier in TIERS}

    def tiers_reached(self, win: int, bet: int) -> dict[str, int]:
        return {tier: least for tier, least in self.thresholds(bet).items() if self.enabled and win >= least}


TIERS = ("big", "super", "mega", "epic")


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
