"""The same effect with another texture."""

import json
import zlib
from collections.abc import Sequence
from typing import Any

from studio.art.frame_runs import animations_among
from studio.base.model import validate
from studio.particles.keys import choices_of
from studio.particles.preset import Preset

_PHASER_FRAME_RATE = 24
_NEW_LOOP_MS = 500
_SLOWEST_RATE, _FASTEST_RATE = 8, 60


def is_animated(preset: Preset) -> bool:
    """Phaser ignores `anim` beside `frame`."""
    return "anim" in preset.config and "frame" not in preset.config


def with_texture(preset: Preset, key: str, frame_names: Sequence[str], spin: bool | None = None) -> Preset:
    """The preset on the texture `key`, whose frames are given in the order that they play.

    With `spin`, particles loop through the frames from a random one; without, each keeps one at random.
    None keeps what the preset did. A texture of one frame needs neither. Each numbered run of frames is an
    animation of its own, and a particle plays one of them.
    """
    config = {name: value for name, value in preset.config.items() if name not in ("anim", "texture")}
    frames, anims = list(frame_names), []
    if len(frames) < 2:
        config.pop("frame", None)
    elif spin or (spin is None and is_animated(preset)):
        anims = [_animation(preset, key, run, loop=bool(spin)) for run in animations_among(frames)]
        config.pop("frame", None)
        config["anim"] = [anim["key"] for anim in anims] if len(anims) > 1 else anims[0]["key"]
    elif spin is False:
        config["frame"] = frames
    elif "frame" in config:
        config["frame"] = _remapped(config["frame"], frames)
    return validate(Preset, preset.model_dump() | {"texture": key, "config": config, "anims": anims})


def with_anims_named_after(preset: Preset, name: str) -> Preset:
    """Animation keys are global in a game, so each of a project's presets needs its own."""
    keys = {
        anim["key"]: f"{name}_spin" + (f"_{number}" if number > 1 else "")
        for number, anim in enumerate(preset.anims, 1)
    }

    def renamed(value: Any) -> Any:
        if isinstance(value, dict):
            return value | {"anims": renamed(value["anims"])}
        return [renamed(each) for each in value] if isinstance(value, list) else keys.get(value, value)

    config = {key: renamed(value) if key == "anim" else value for key, value in preset.config.items()}
    anims = [anim | {"key": keys[anim["key"]]} for anim in preset.anims]
    return preset.model_copy(update={"config": config, "anims": anims})


def _remapped(frame: Any, frames: list[str]) -> Any:
    if isinstance(frame, dict):
        return frame | {"frames": frames}
    chosen = choices_of(frame, "frames")
    if len(chosen) > 1:
        return frames
    return frame if str(chosen[0]) in frames else frames[0]


def _animation(preset: Preset, texture: str, frames: list[str], *, loop: bool) -> dict[str, Any]:
    """It takes as long as the preset's own animation did, however many frames it now has."""
    anim: dict[str, Any] = {}
    loop_ms: float = _NEW_LOOP_MS
    if is_animated(preset):
        first = choices_of(preset.config["anim"], "anims")[0]
        anim = next(each for each in preset.anims if each["key"] == first)
        loop_ms = 1000 * len(anim["frames"]) / anim.get("frameRate", _PHASER_FRAME_RATE)
    rate = 1000 * len(frames) / loop_ms
    rate = round(rate, 3) if anim else min(max(round(rate), _SLOWEST_RATE), _FASTEST_RATE)
    anim = {"key": ""} | anim | {"frames": frames, "frameRate": max(rate, 0.001)}
    if loop:
        anim |= {"repeat": -1, "randomFrame": True}
    # A digest of the whole effect, so that two presets on one texture do not claim one global key.
    digest = zlib.crc32(json.dumps([preset.config, anim], sort_keys=True).encode())
    return anim | {"key": f"{texture}_spin_{digest:08x}"}
