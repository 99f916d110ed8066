"""A clip: a pure function of its parameters and its own time."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Any, Self

from pydantic import Field, model_validator

from studio.base.model import FileModel, SparseModel
from studio.project.clips.faults import faults
from studio.project.clips.layers import ClipLayer
from studio.project.clips.parameters import Parameter, Words, mentioned
from studio.project.clips.skeletons import Skeleton
from studio.project.clips.timing import END, START, Section, Sound, Tiers
from studio.project.clips.tracks import Track, TrackName
from studio.project.cue_terms import Duration
from studio.project.names import Name

MAX_LAYERS = 500
MAX_TRACKS = 5000
LAYER_ORDER = "layer_order"
"""Beside `layers`, in plain data that is hashed or compared without regard to the order of keys."""


class Clip(FileModel, SparseModel):
    always_saved = ("format", "sections")

    about: Words = ""
    parameters: dict[Name, Parameter] = Field(default_factory=dict, max_length=50)
    sections: tuple[Section, ...] = Field((Section(name="main", ms=1000),), min_length=1, max_length=50)
    skip_to: Name | None = Field(
        None, description="The section that a skip goes to; null for the clip's end."
    )
    fast: bool = Field(True, description="Fast Play halves its sections.")
    tiers: Tiers | None = None
    marks: dict[Name, Duration] = Field(default_factory=dict, max_length=200)
    sounds: dict[Name, Sound] = Field(default_factory=dict, max_length=200)
    layers: dict[Name, ClipLayer] = Field(default_factory=dict, max_length=MAX_LAYERS)
    """From back to front. A child is drawn with its parent, in front of it."""
    tracks: dict[str, Track] = Field(default_factory=dict, max_length=MAX_TRACKS)

    @model_validator(mode="before")
    @classmethod
    def _in_their_order(cls, given: Any) -> Any:
        if isinstance(given, dict) and LAYER_ORDER in given:
            given = dict(given)
            order, layers = given.pop(LAYER_ORDER), given.get("layers", {})
            given["layers"] = {name: layers[name] for name in (*order, *layers) if name in layers}
        return given

    def __eq__(self, other: object) -> bool:
        """Equal dictionaries may differ in order, and here that shows."""
        return self is other or (
            isinstance(other, Clip) and [*self.layers] == [*other.layers] and super().__eq__(other)
        )

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        for place, cause in faults(self):
            raise ValueError(f"{place}: {cause}")
        return self

    @property
    def duration_ms(self) -> float:
        return sum(section.ms for section in self.sections)

    @property
    def draws(self) -> bool:
        return any(layer.kind not in ("group", "stage") for layer in self.layers.values())

    @property
    def moves(self) -> bool:
        """Whether it drives a stage layer."""
        return any(layer.drives is not None for layer in self.layers.values())

    @property
    def looping(self) -> str | None:
        """The section that goes on until a row stops the clip."""
        return next((each.name for each in self.sections if each.fill == "loop"), None)

    def mark_ms(self, mark: str) -> float:
        """Its time among the keys. The count's marks, which have none, give that of the count's section."""
        starts = dict(zip((*(each.name for each in self.sections), END), self.section_starts(), strict=True))
        times = {START: 0, **starts, **self.marks}
        return times.get(mark, starts[self.tiers.section] if self.tiers else 0)

    def section_starts(self) -> list[float]:
        """And then the clip's end."""
        return [*accumulate((each.ms for each in self.sections), initial=0.0)]

    def back_to_front(self) -> list[str]:
        children: dict[str | None, list[str]] = {}
        for name, layer in self.layers.items():
            children.setdefault(layer.parent, []).append(name)
        order, waiting = [], children.get(None, [])[::-1]
        while waiting:
            order.append(name := waiting.pop())
            waiting += children.get(name, [])[::-1]
        return order

    def presets(self) -> dict[str, str]:
        """Each emitter layer's."""
        return {name: layer.emitter.preset for name, layer in self.layers.items() if layer.emitter}

    def skeletons(self) -> dict[str, Skeleton]:
        """By layer."""
        return self.derived("skeletons", None, _skeletons, self)

    def assets(self) -> Iterator[tuple[str, str]]:
        """Each key with its kind. One that a parameter names is the caller's."""
        for layer in self.layers.values():
            if layer.picture and not mentioned(layer.picture.asset):
                yield layer.picture.asset, "picture"
            if layer.mask and layer.mask.asset:
                yield layer.mask.asset, "picture"
            if layer.skeleton:
                yield layer.skeleton.asset, "skeleton"
            if layer.text and layer.text.font:
                yield layer.text.font, "font"
        yield from ((sound.key, "sound") for sound in self.sounds.values())

    def stage_layers(self) -> Iterator[tuple[str, str]]:
        """Those that it stands on, drives or goes to, each after the place in the file that names it."""
        for name, layer in self.layers.items():
            named = layer.on, layer.drives, layer.emitter and layer.emitter.fly_to
            yield from ((f"layers.{name}", each) for each in named if each and isinstance(each, str))
        for name, parameter in self.parameters.items():
            if parameter.type == "place" and isinstance(parameter.sample, str):
                yield f"parameters.{name}", parameter.sample
        for name, track in self.tracks.items():
            if TrackName.of(name).property == "place":
                keys = (*track.keys, *track.portrait)
                yield from ((f"tracks.{name}", key.value) for key in keys if isinstance(key.value, str))


def _skeletons(clip: Clip) -> dict[str, Skeleton]:
    return {name: layer.skeleton for name, layer in clip.layers.items() if layer.skeleton}
