"""A market's rules on presentation, each with its source. Field titles label the settings panel."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from studio.base.model import Model
from studio.project.names import Name

Sourcing: TypeAlias = Literal["first_hand", "as_quoted", "one_secondary_source", "unchecked"]
SOURCINGS: dict[Sourcing, str] = {
    "first_hand": "read in the regulator's own text",
    "as_quoted": "read only as others quote it",
    "one_secondary_source": "taken from one secondary source",
    "unchecked": "not checked",
}
CAUTION = "A profile is not legal advice. Check each rule against the regulator's own text."
Returns: TypeAlias = Literal["above_stake", "at_or_below_stake", "celebrated", "subdued"]
"""A return is subdued if it is at or below the stake and the project's market bars celebrating it."""

Milliseconds = Annotated[int, Field(ge=0, le=60_000, json_schema_extra={"unit": "ms"})]


class Clause(Model):
    source: str = Field("", max_length=200, title="Source", description="The clause that says so.")
    sourcing: Sourcing = Field("unchecked", title="Read", description="How well the rule is sourced.")

    @property
    def citation(self) -> str:
        return f"{self.source}, {SOURCINGS[self.sourcing]}" if self.source else "no source is given"


class GameLength(Clause):
    slot_ms: Milliseconds = Field(
        0, title="A slot", description="The least time from one game's start to the next. 0 for no rule."
    )
    other_ms: Milliseconds = Field(0, title="Other games", description="The same, for other casino games.")
    is_average: bool = Field(
        False, title="On average", description="A single game may be shorter, if the average is not."
    )


class Speed(Clause):
    bars_fast_play: bool = Field(
        False, title="Bars Fast Play", description="Also called turbo or quick spin."
    )
    bars_slam_stop: bool = Field(
        False,
        title="Bars slam stop",
        description="A skip before the result is shown. Features with no further stake are exempt.",
    )


class Losses(Clause):
    bars_celebration: bool = Field(
        False,
        title="Bars celebration",
        description="No win's sound or effect for a return at or below the total stake.",
    )
    brief_sound_ms: Milliseconds = Field(
        1000,
        title="A brief sound",
        description="The longest that such a return's own sound may be. The figure is yours to judge.",
    )
    brief_lines_ms: Milliseconds = Field(
        3000,
        title="Brief win lines",
        description="The longest that its win lines may be shown. The figure is yours to judge.",
    )


class Market(Model):
    name: Name = Field(title="Short name", description="What `audit --market` calls it.")
    title: str = Field(min_length=1, max_length=80, title="Title")
    about: str = Field("", max_length=500, title="About")
    length: GameLength = Field(GameLength(), title="Least game length")
    speed: Speed = Field(Speed(), title="Speeding up")
    losses: Losses = Field(Losses(), title="Returns at or below the stake")

    def least_ms(self, is_slot: bool) -> int:
        return self.length.slot_ms if is_slot else self.length.other_ms
