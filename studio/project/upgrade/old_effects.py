"""Format 1 had tween rows, and layers with a picture that rows showed and hid. Both become clips."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Self

from pydantic import Field, model_validator

from studio.art.limits import MOST_SHOWN_FRAMES
from studio.base.errors import InputError
from studio.base.model import Model, Number, validate
from studio.project.clips.clip import Clip
from studio.project.clips.parameters import mentioned
from studio.project.clips.simple import motion_clip, picture_clip
from studio.project.cue_terms import AT_REST, Channel, Duration
from studio.project.flow.parts.fields import Ease
from studio.project.layout import MAX_OFFSET, MAX_RATE, MAX_SCALE
from studio.project.names import Name, unused_name
from studio.project.project import file_of, part_of
from studio.project.upgrade.files import Files
from studio.project.upgrade.frozen_look import frozen_clips

IMAGE_ACTIONS = {"show_image": "play_clip", "hide_image": "stop_clip"}
_LAYOUT, _TIMING = file_of("layout"), file_of("timing")
_RANGES: dict[Channel, tuple[float, float]] = {
    "x": (-MAX_OFFSET, MAX_OFFSET),
    "y": (-MAX_OFFSET, MAX_OFFSET),
    "scale": (0, MAX_SCALE),
    "angle": (-36_000, 36_000),
    "alpha": (0, 1),
}


class _Change(Model):
    start: Number | None = None
    end: Number


class Tween(Model):
    duration_ms: Duration
    ease: Ease = "Linear"
    x: _Change | None = None
    y: _Change | None = None
    scale: _Change | None = None
    angle: _Change | None = None
    alpha: _Change | None = None

    @model_validator(mode="after")
    def _within_range(self) -> Self:
        for channel, (low, high) in _RANGES.items():
            for value in self._ways().get(channel, ()):
                if value is not None and not low <= value <= high:
                    raise ValueError(f"{channel} {value:g} is not between {low:g} and {high:g}")
        return self

    def _ways(self) -> dict[Channel, tuple[float | None, float]]:
        return {channel: (each.start, each.end) for channel in AT_REST if (each := getattr(self, channel))}

    def clip(self) -> Clip:
        keys = {
            channel: [(0, start, "Linear"), (self.duration_ms, end, self.ease)]
            for channel, (start, end) in self._ways().items()
        }
        return motion_clip(self.duration_ms, keys).model_copy(update={"fast": False})


class _Picture(Model):
    asset: Name
    width: Number = Field(gt=0, le=4096)
    height: Number = Field(gt=0, le=4096)
    frames: tuple[str, ...] = Field((), max_length=MOST_SHOWN_FRAMES)
    rate: Number = Field(24, gt=0, le=MAX_RATE)
    loop: bool = True

    def clip(self, layer: str) -> Clip:
        # In a clip, braces mention a parameter. One that stands for its own mention keeps the frame's name.
        braced = (name for frame in self.frames for name in mentioned(frame))
        parameters = {name: {"type": "text", "sample": f"{{{name}}}"} for name in braced}
        return picture_clip(layer, self.model_dump(mode="json"), parameters)


def pictures_to_clips(files: Files) -> Files:
    changed: dict[str, Any] = {}
    layers = dict(files[_LAYOUT]["layers"])
    for name, layer in files[_LAYOUT]["layers"].items():
        if "picture" in layer:
            layers[name] = {key: value for key, value in layer.items() if key != "picture"}
            if layer["picture"] is not None:
                picture = validate(_Picture, layer["picture"], _LAYOUT, f"layers.{name}.picture")
                _add(picture.clip(name), name, files, changed)
                layers[name]["holds_clips"] = True
    return changed | {_LAYOUT: files[_LAYOUT] | {"layers": layers}}


def rows_to_clips(files: Files) -> Files:
    changed: dict[str, Any] = {}
    rows = []
    for old in files[_TIMING]["cues"]:
        row = {key: value for key, value in old.items() if key != "tween" or value is not None}
        if row["action"] == "tween":
            tween = validate(Tween, row.pop("tween", {}), _TIMING, f"cue {row['id']}.tween")
            row |= {"action": "play_clip", "clip": _add(tween.clip(), row["id"], files, changed)}
        elif row["action"] in IMAGE_ACTIONS:
            clips = {part_of(file)[1]: data for file, data in files.items() if part_of(file)[0] == "clips"}
            if not (clip := clip_of_picture(row["target"], clips)):
                raise InputError(f"there is no image {row['target']!r}", _TIMING, f"cue {row['id']}")
            row |= {"action": IMAGE_ACTIONS[row["action"]], "clip": clip}
        rows.append(row)
    return changed | {_TIMING: files[_TIMING] | {"cues": rows}}


def clip_of_picture(layer: str, clips: Mapping[str, Any]) -> str | None:
    """What the picture of that stage layer has become. After a merge there may be two: the later one."""
    own = (name for name in clips if name.startswith(layer[:60]))
    return max(
        (name for name in own if "picture" in clips[name].get("layers", {}).get(layer, {})), default=None
    )


def _add(clip: Clip, wanted: str, files: Files, changed: dict[str, Any]) -> str:
    """Its name. Where half of the folder has been upgraded, it is there already."""
    every = {**files, **changed}
    taken = frozen_clips()
    others = {name.casefold(): name for part, name in map(part_of, every) if part == "clips"}
    while (name := unused_name(wanted, taken)).casefold() in others:
        with suppress(InputError):
            if file_of("clips", name) in files and validate(Clip, files[file_of("clips", name)]) == clip:
                return name
        taken.append(name)
    changed[file_of("clips", name)] = clip.model_dump(mode="json")
    return name
