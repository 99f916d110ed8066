"""How big a win is, in multiples of the bet. A tier changes how it is shown, and adds nothing to it."""

from typing import get_args

from pydantic import Field, field_validator

from studio.base.model import Model, Number
from studio.project.market import Returns
from studio.project.names import Name

MOST_TIERS, MOST_BETS = 12, 10**6
BELOW_BIG_WIN = ("none", "small")
"""The tiers of no win, and of a win below the project's own tiers."""
_RESERVED = (*BELOW_BIG_WIN, "always", "landscape", "portrait", *get_args(Returns))
"""The other words of a cue row's condition."""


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

    def tier_of(self, win: int, bet: int) -> str:
        found = "small" if win else "none"
        if win and self.enabled:
            for tier, least in self.derived("thresholds", bet, self.thresholds, bet).items():
                found = tier if win >= least else found
        return found
