"""`scenarios/NAME.json`: a round and, in the card game, how the player bets on it."""

from typing import Annotated, Any, TypeAlias

from pydantic import Discriminator, Field, Tag

from studio.base.model import FileModel
from studio.project.settings import Template
from studio.rounds.cards import Bet, CardRound
from studio.rounds.slot import SlotRound


def _template_of(given: Any) -> Template:
    return (
        "cards" if isinstance(given, CardRound) or (isinstance(given, dict) and "hands" in given) else "slot"
    )


Round: TypeAlias = Annotated[
    Annotated[CardRound, Tag("cards")] | Annotated[SlotRound, Tag("slot")], Discriminator(_template_of)
]


class Scenario(FileModel):
    about: str = ""
    bets: tuple[Bet, ...] = Field((), max_length=100)
    round: Round

    @property
    def template(self) -> Template:
        return _template_of(self.round)
