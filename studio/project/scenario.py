"""`scenarios/NAME.json`: a round, and how the player bets on it."""

from pydantic import Field

from studio.base.model import FileModel
from studio.rounds.cards import Bet, CardRound


class Scenario(FileModel):
    about: str = ""
    bets: tuple[Bet, ...] = Field((), max_length=100)
    round: CardRound
