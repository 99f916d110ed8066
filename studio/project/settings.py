"""`winstage.json`: what a project sets for the whole game. Field titles label the settings panel."""

from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import Field, field_validator

from studio.base.model import FileModel, Model
from studio.base.money import Currency
from studio.project.market import Market
from studio.project.win_tiers import BigWin

Template: TypeAlias = Literal["cards", "slot", "wheel"]
TEMPLATES: tuple[Template, ...] = get_args(Template)
Origin: TypeAlias = Template | Literal["own", "own_cards"]
"""A project made from a studio's own rounds has no template. `own_cards` takes bets in stages."""
Orientation: TypeAlias = Literal["landscape", "portrait"]
ORIENTATIONS: tuple[Orientation, ...] = get_args(Orientation)
GameType: TypeAlias = Literal["auto", "slot", "other"]
MAX_STAGE_SIDE = 4096

Money = Annotated[int, Field(ge=0, le=10**15, json_schema_extra={"unit": "money"})]


class Size(Model):
    width: int = Field(ge=160, le=MAX_STAGE_SIDE, title="Width", json_schema_extra={"unit": "px"})
    height: int = Field(ge=160, le=MAX_STAGE_SIDE, title="Height", json_schema_extra={"unit": "px"})


class Settings(FileModel):
    template: Origin
    name: str = Field(min_length=1, max_length=80, title="Name")
    game_code: str = Field(title="Game code", description="The game's short name in IDs and file names.")
    display_hz: int = Field(
        60,
        ge=10,
        le=360,
        title="Display rate",
        description="The screen that particles are simulated for. A capture's frame rate does not change it.",
        json_schema_extra={"unit": "Hz"},
    )
    start_balance: Money = Field(100_000, title="Starting balance")
    stakes: tuple[Annotated[int, Field(gt=0, le=10**12)], ...] = Field(
        (10, 50, 100, 200, 500, 1000),
        min_length=1,
        max_length=50,
        title="Stakes",
        description="What the − and + buttons step through in play by hand.",
        json_schema_extra={"unit": "money"},
    )
    currency: Currency = Field(Currency(), title="Currency")
    landscape: Size = Field(title="Landscape stage")
    portrait: Size = Field(title="Portrait stage")
    big_win: BigWin = Field(BigWin(), title="Big win")
    market: Market | None = Field(None, exclude_if=lambda market: market is None)
    """The one whose rules the game obeys."""
    game_type: GameType = Field("auto", exclude_if=lambda kind: kind == "auto")
    """For a market's least length. With `auto`, a game with reels is a slot."""

    @property
    def bars_fast_play(self) -> bool:
        return self.market is not None and self.market.speed.bars_fast_play

    @property
    def bars_slam_stop(self) -> bool:
        return self.market is not None and self.market.speed.bars_slam_stop

    @property
    def subdues_losses(self) -> bool:
        """Whether its market bars celebrating a return at or below the stake."""
        return self.market is not None and self.market.losses.bars_celebration

    @property
    def bets_in_stages(self) -> bool:
        """As the card sample's server does. Any other game's answers a wager with the whole round."""
        return self.template in ("cards", "own_cards")

    @property
    def is_own(self) -> bool:
        """Made from a studio's rounds, so nothing that it lacks is filled in from a sample."""
        return self.template not in TEMPLATES

    @property
    def stock(self) -> Template:
        """The template that its stock clips came from, and that lends a substitute for a broken file."""
        match self.template:
            case "own":
                return "slot"
            case "own_cards":
                return "cards"
        return self.template

    @field_validator("game_code")
    @classmethod
    def _is_a_code(cls, code: str) -> str:
        if not (code.isascii() and code.isalnum() and len(code) <= 16):
            raise ValueError(f"{code!r} is not a game code: use 1 to 16 letters and digits")
        return code.upper()

    def stage(self, orientation: Orientation) -> Size:
        return self.portrait if orientation == "portrait" else self.landscape

    def next_stake(self, stake: int, up: bool) -> int:
        """One step along `stakes`, staying put at either end."""
        if up:
            return min((each for each in self.stakes if each > stake), default=stake)
        return max((each for each in self.stakes if each < stake), default=stake)
