"""A preset as the runtime hands it to Phaser."""

from typing import Any

from studio.handoff.show.values import Data, present
from studio.particles.preset import Preset, longest_life_ms
from studio.particles.raster.blend import blend_name

_ANIMATION = "winstage-animation/"
"""The runtime puts a prefix of each emitter's own in its place."""


def preset_data(preset: Preset, rate: int) -> Data:
    config = {
        key: each for key, each in preset.config.items() if key not in ("advance", "texture", "visible")
    }
    # Inactive, it is stepped by no scene.
    config |= {"emitting": False, "active": False}
    if "anim" in config:
        config["anim"] = _prefixed(config["anim"])
    if config.get("tintFill"):
        config["tintMode"] = 1  # Phaser 4's spelling.
    if 0 < config.get("maxParticles", 0) < config.get("reserve", 0):
        config["reserve"] = 0  # Phaser 3 would ignore it, and Phaser 4 would never emit.
    return present(
        texture=preset.texture,
        config=config,
        advance=preset.config.get("advance", 0),
        blend=blend_name(preset.blend_mode).lower(),
        anims=[
            anim
            | {"key": _prefixed(anim["key"]), "frames": [{"frame": str(each)} for each in anim["frames"]]}
            for anim in preset.anims
        ],
        gravity_wells=preset.gravity_wells,
        longest_life_ms=longest_life_ms(preset, rate),
    )


def _prefixed(anim: Any) -> Any:
    if isinstance(anim, dict):
        return anim | {"anims": _prefixed(anim["anims"])}
    return [*map(_prefixed, anim)] if isinstance(anim, list) else f"{_ANIMATION}{anim}"
