"""The two simplest clips: a picture that stays until it is stopped, and a move of a stage layer."""

from collections.abc import Mapping, Sequence
from typing import Any

from studio.base.model import validate
from studio.project.clips.clip import Clip
from studio.project.cue_terms import MAX_MS, Channel

MOVED = "layer"


def picture_clip(layer: str, picture: Mapping[str, Any], parameters: Mapping[str, Any] | None = None) -> Clip:
    count = len(picture.get("frames", ()))
    ms = min(round(1000 * count / picture.get("rate", 24), 3), MAX_MS) if count > 1 else 1000
    return validate(
        Clip,
        {
            "parameters": parameters or {},
            "sections": [{"name": "shown", "ms": ms, "fill": "loop"}],
            "fast": False,
            "layers": {layer: {"picture": picture}},
        },
    )


def motion_clip(ms: float, keys: Mapping[Channel, Sequence[tuple[float, float | None, str]]]) -> Clip:
    """It moves the layer that it is played on. A key is a time, a value and an ease."""
    tracks = {
        f"{MOVED}.{channel}": {"keys": [{"ms": at, "value": value, "ease": ease} for at, value, ease in own]}
        for channel, own in keys.items()
    }
    sections = [{"name": "main", "ms": ms}]
    return validate(Clip, {"sections": sections, "layers": {MOVED: {"drives": ""}}, "tracks": tracks})
