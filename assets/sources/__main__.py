"""Rebuild every sample asset in place."""

from pathlib import Path

from assets.sources.cards.build import build_art, build_sounds
from assets.sources.icon import icon
from assets.sources.particles.textures import build_textures

if __name__ == "__main__":
    assets = Path(__file__).parent.parent
    build_sounds(assets / "cards" / "sounds")
    build_art(assets / "cards" / "art")
    build_textures(assets / "particles")
    icon().save(assets / "icon.png")
