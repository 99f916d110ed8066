"""Rebuild every sample asset in place."""

from pathlib import Path

from assets.sources.cards import build as cards
from assets.sources.common import build as common
from assets.sources.icon import icon
from assets.sources.particles.textures import build_textures
from assets.sources.props.build import build_props
from assets.sources.samples import build_thumbnails
from assets.sources.slot import build as slot
from assets.sources.wheel import build as wheel

if __name__ == "__main__":
    assets = Path(__file__).parent.parent
    for name, game in {"common": common, "cards": cards, "slot": slot, "wheel": wheel}.items():
        game.build_sounds(assets / name / "sounds")
        game.build_art(assets / name / "art")
    build_textures(assets / "particles")
    build_props(assets / "props")
    icon().save(assets / "icon.png")
    build_thumbnails(assets / "samples")
