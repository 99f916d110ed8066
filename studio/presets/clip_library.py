"""The clips that come with Winstage, and their art and sounds."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

from studio.base.model import read_model
from studio.project.assets import Asset
from studio.project.clips.clip import Clip
from studio.project.preset_library import library

SUBJECT = "subject"
"""The layer of a motion that stands for whichever layer it is applied to."""

_SOUNDS = ("cascade_pop", "drop", "lock", "popup", "tick", "tier_up")
_TITLES = {
    "pop": "Pop",
    "pulse": "Pulse",
    "shake": "Shake",
    "shine": "Shine",
    "fade_in": "Fade In",
    "fade_out": "Fade Out",
    "drop_in": "Drop In",
    "jelly": "Jelly",
    "turn": "Turn",
    "hover": "Hover",
    "dim": "Dim",
    "rays": "Rays",
    "roll_up": "Roll-up",
    "tier_count": "Tier Count",
    "fly_to_meter": "Fly to a Meter",
    "coins_to_balance": "Coins to Balance",
    "fountain": "Fountain",
    "star_burst": "Star Burst",
    "box_closed": "Closed Box",
    "box_open": "Opening Box",
    "reveal_flash": "Reveal Flash",
    "fly": "Flying Value",
    "banner": "Banner",
    "coin_flip": "Coin Flip",
    "badge": "Score Badge",
}


@dataclass(frozen=True)
class LibraryClip:
    name: str
    title: str
    clip: Clip

    @property
    def is_motion(self) -> bool:
        return SUBJECT in self.clip.layers


@cache
def clip_library() -> dict[str, LibraryClip]:
    """By name, in the order that they are offered. Their emitters play the preset library's presets."""
    folder = Path(str(files("presets"))) / "clips"
    return {
        name: LibraryClip(name, title, read_model(Clip, folder / f"{name}.json"))
        for name, title in _TITLES.items()
    }


def art_folder() -> Path:
    return Path(str(files("assets")))


@cache
def library_art() -> dict[str, Asset]:
    """By the keys that the two libraries use, with files within `art_folder`."""
    textures = {
        entry.preset.texture: Asset(
            kind="picture", file=entry.texture_file.relative_to(art_folder()).as_posix()
        )
        for entry in library().values()
    }
    sounds = {key: Asset(kind="sound", file=f"slot/sounds/{key}.wav") for key in _SOUNDS}
    return {
        **textures,
        **sounds,
        "display_font": Asset(kind="font", file="common/art/gold_font.xml"),
        "meter": Asset(kind="picture", file="common/art/meter.png"),
        "win_rays": Asset(kind="picture", file="common/art/win_rays.png"),
        "chest": Asset(kind="picture", file="props/chest.json"),
        "medal": Asset(kind="picture", file="props/medal.json"),
        "ribbon": Asset(kind="picture", file="props/ribbon.png"),
        "badge": Asset(kind="picture", file="props/badge.png"),
    }
