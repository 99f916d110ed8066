"""The card game's rounds, and what its server and client say to each other."""

from collections import Counter
from typing import Annotated, ClassVar, Literal, Self, TypeAlias, get_args

from pydantic import Field, model_validator

from studio.base.model import Model

Stage: TypeAlias = Literal["hole", "flop", "turn", "river"]
STAGES: tuple[Stage, ...] = get_args(Stage)
BOARD_SIZE: dict[Stage, int] = {"hole": 0, "flop": 3, "turn": 4, "river": 5}
HAND_COUNTS = (3, 4)

Card = Annotated[str, Field(pattern=r"^[2-9TJQKA][shdc]$")]
Hand = Annotated[str, Field(pattern=r"^([2-9TJQKA][shdc]){2}$")]


def cards_of(hand: str) -> tuple[str, str]:
    return hand[:2], hand[2:]


class HandStatus(Model):
    description: str = Field(max_length=80)
    odds: int = Field(ge=0, description="In hundredths, stake included. 0 when no bet is offered.")


class CardRound(Model):
    """A whole deal, which only the server sees."""

    id: str
    hands: tuple[Hand, ...] = Field(min_length=min(HAND_COUNTS), max_length=max(HAND_COUNTS))
    board: tuple[Card, ...] = Field(min_length=5, max_length=5)
    stages: dict[Stage, tuple[HandStatus, ...]]
    winners: tuple[int, ...] = Field(description="The hands that win at the river, counted from 0.")

    @model_validator(mode="after")
    def _is_a_possible_deal(self) -> Self:
        dealt = Counter([*self.board, *(card for hand in self.hands for card in cards_of(hand))])
        if twice := [card for card, count in dealt.items() if count > 1]:
            raise ValueError(f"the card {twice[0]} is dealt twice")
        for stage in STAGES:
            if len(self.stages.get(stage, ())) != len(self.hands):
                raise ValueError(f"the {stage} stage needs one entry for each of the {len(self.hands)} hands")
        if not self.winners or not set(self.winners) <= set(range(len(self.hands))):
            raise ValueError("at least one of the hands must win at the river")
        return self


class Bet(Model):
    hand: int = Field(ge=0, description="Counted from 0.")
    stage: Literal["hole", "flop", "turn"]
    stake: int = Field(gt=0, description="In minor units.")


class TableState(Model):
    """The server's answer to every request: all that the player may know so far."""

    readable: ClassVar = ("takes_bets",)

    balance: int
    round_id: str = ""
    stage: Stage | None = None
    hands: tuple[Hand, ...] = ()
    board: tuple[Card, ...] = ()
    statuses: tuple[HandStatus, ...] = ()
    bets: tuple[Bet, ...] = ()
    winners: tuple[int, ...] = ()
    win: int = 0

    @property
    def takes_bets(self) -> bool:
        return self.stage not in (None, "river")
