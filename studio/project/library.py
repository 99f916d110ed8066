"""The presets that come with Winstage. They are drawn for a stage of 1280×720."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Literal, TypeAlias

from studio.base.files import read_json
from studio.base.model import validate
from studio.particles.preset import Preset

COINS = "coins"
Place: TypeAlias = Literal["spill", "centre", "top", "bottom", "floor", "balance"]
"""Where the emitter belongs. `floor` and `balance` stand where `spill` does, and reach for those."""

_CONTENTS: dict[str, tuple[str, Place]] = {
    "f048_table": ("F048 Table", "spill"),
    "f048_fade": ("F048 with Fade", "spill"),
    "spinning_coins": ("Spinning Coins", "spill"),
    "floor_bounce": ("Floor Bounce", "floor"),
    "fountain": ("Fountain", "bottom"),
    "coin_rain": ("Coin Rain", "top"),
    "fly_to_balance": ("Fly to Balance", "balance"),
    "coin_burst": ("Coin Burst", "centre"),
    "coin_storm": ("Coin Storm", "bottom"),
    "confetti": ("Confetti", "spill"),
    "sparkles": ("Sparkles", "centre"),
    "fireworks": ("Fireworks", "centre"),
    "embers": ("Embers", "bottom"),
    "gem_shower": ("Gem Shower", "top"),
    "star_burst": ("Star Burst", "centre"),
    "golden_halo": ("Golden Halo", "centre"),
    "reel_sparks": ("Reel Sparks", "centre"),
}


@dataclass(frozen=True)
class LibraryPreset:
    name: str
    title: str
    place: Place
    preset: Preset

    @property
    def texture_file(self) -> Path:
        """A TexturePacker atlas, with its image beside it."""
        folder = "common/art" if self.preset.texture == COINS else "particles"
        return Path(str(files("assets"))) / folder / f"{self.preset.texture}.json"


@cache
def library() -> dict[str, LibraryPreset]:
    """By name, in the order that they are offered."""
    found = {}
    for name, (title, place) in _CONTENTS.items():
        path = Path(str(files("presets"))) / "library" / f"{name}.json"
        found[name] = LibraryPreset(name, title, place, validate(Preset, read_json(path), path))
    return found
