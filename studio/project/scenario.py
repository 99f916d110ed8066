"""`scenarios/NAME.json`: a round and, in the card game, how the player bets on it."""

from typing import Annotated, Any, TypeAlias

from pydantic import Discriminator, Field, Tag

from studio.base.model import FileModel
from studio.project.names import Name
from studio.project.settings import Settings
from studio.rounds.cards import Bet, CardRound
from studio.rounds.slot import OwnRound, SlotRound, kind_of_round

MOST_FORMER_NAMES = 50


def _kind_of(given: Any) -> str:
    is_dealt = isinstance(given, dict) and "hands" in given and "payout" not in given
    return "cards" if is_dealt or isinstance(given, CardRound) else kind_of_round(given)


Round: TypeAlias = Annotated[
    Annotated[CardRound, Tag("cards")] | Annotated[SlotRound, Tag("slot")] | Annotated[OwnRound, Tag("own")],
    Discriminator(_kind_of),
]


class Scenario(FileModel):
    about: str = ""
    formerly: tuple[Name, ...] = Field(
        (),
        max_length=MOST_FORMER_NAMES,
        exclude_if=lambda names: not names,
        description="Its earlier names, by which references still find it.",
    )
    bets: tuple[Bet, ...] = Field((), max_length=100)
    round: Round

    def misfit(self, settings: Settings) -> str:
        """Why a project cannot play it. Empty if it can."""
        if (is_dealt := isinstance(self.round, CardRound)) == settings.bets_in_stages:
            return ""
        return f"is a round of the {'cards' if is_dealt else 'slot'} template"
