"""A preset: one Phaser emitter's config, with the animations and gravity wells that go with it."""

from typing import Any, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from studio.base.model import FileModel, Model, Number, SparseModel
from studio.particles import limits, validation
from studio.particles.first_places import PLACE_BY_DESCRIPTION
from studio.particles.keys import BLEND_MODES, setting

CHECKSUM_KEY = "export_checksum"


class ScreenPoint(Model):
    """Where a game made the emitter, whose config gives places on the screen from there."""

    x: Number = Field(ge=-10_000, le=10_000)
    y: Number = Field(ge=-10_000, le=10_000)


Place: TypeAlias = Literal["spill", "centre", "top", "bottom", "floor", "balance"] | ScreenPoint
"""Where the emitter belongs. `floor` and `balance` stand where `spill` does, and reach for those."""


class Preset(FileModel, SparseModel):
    """Its parts are kept exactly as given, since a key's mere presence can change what Phaser does."""

    always_saved = ("format", "texture", "about", "config", "anims", "gravity_wells", "accepted")

    texture: str = "coins"
    about: str = ""
    place: Place = "spill"
    config: dict[str, Any]
    anims: list[dict[str, Any]] = Field(default_factory=list)
    gravity_wells: list[dict[str, Any]] = Field(default_factory=list)
    accepted: list[str] = Field(default_factory=list, description="Findings answered with “it is meant”.")

    @model_validator(mode="before")
    @classmethod
    def _without_checksum(cls, data: Any) -> Any:
        """An exported file can serve as a project's own."""
        if isinstance(data, dict):
            return {key: value for key, value in data.items() if key != CHECKSUM_KEY}
        return data

    @model_validator(mode="before")
    @classmethod
    def _with_first_place(cls, data: Any) -> Any:
        if isinstance(data, dict) and (place := PLACE_BY_DESCRIPTION.get(str(data.get("about")))):
            return {"place": place} | data
        return data

    @model_validator(mode="after")
    def _runs_in_phaser(self) -> Self:
        validation.check_config(self.config, "config")
        validation.check_anims(self.anims, "anims")
        validation.check_wells(self.gravity_wells, "gravity_wells")
        validation.check_together(self.config, self.anims, self.texture)
        limits.check_load(self.config)
        return self

    @property
    def blend_mode(self) -> str:
        """The name of the blend mode, which the config may give as a number."""
        mode = setting(self.config, "blendMode")
        return mode if isinstance(mode, str) else BLEND_MODES[int(mode)]


def longest_life_ms(preset: Preset, rate: int = 30) -> float:
    """An upper bound, in real time, on how long a particle outlives the stop, at `rate` Hz or more."""
    return limits.longest_life_ms(preset.config, 1000 / rate)
