"""The presets that come with Winstage. They are drawn for a stage of 1280×720."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

from studio.base.files import read_json
from studio.base.model import validate
from studio.particles.preset import Preset

COINS = "coins"

_TITLES = {
    "f048_table": "F048 Table",
    "f048_fade": "F048 with Fade",
    "spinning_coins": "Spinning Coins",
    "floor_bounce": "Floor Bounce",
    "fountain": "Fountain",
    "coin_rain": "Coin Rain",
    "fly_to_balance": "Fly to Balance",
    "coin_burst": "Coin Burst",
    "coin_storm": "Coin Storm",
    "confetti": "Confetti",
    "sparkles": "Sparkles",
    "fireworks": "Fireworks",
    "embers": "Embers",
    "gem_shower": "Gem Shower",
    "star_burst": "Star Burst",
    "golden_halo": "Golden Halo",
    "reel_sparks": "Reel Sparks",
}


@dataclass(frozen=True)
class LibraryPreset:
    name: str
    title: str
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
    for name, title in _TITLES.items():
        path = Path(str(files("presets"))) / "library" / f"{name}.json"
        found[name] = LibraryPreset(name, title, validate(Preset, read_json(path), path))
    return found
