"""`layout.json`: the layers of the stage, each with its depth and its place in either orientation."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from studio.base.accents import composed
from studio.base.model import FileModel, Model, Number, SparseModel
from studio.project.names import Name
from studio.project.settings import Orientation
from studio.project.underlay import Underlay

MAX_DEPTH = 9999
MAX_OFFSET = 20_000
MAX_RATE = 240
MIN_SCALE, MAX_SCALE = 0.02, 16.0


class Placement(Model):
    x: Number = Field(0, ge=-MAX_OFFSET, le=MAX_OFFSET)
    y: Number = Field(0, ge=-MAX_OFFSET, le=MAX_OFFSET)
    scale: Number = Field(1, ge=MIN_SCALE, le=MAX_SCALE)


class Layer(SparseModel):
    always_saved = ("anchor", "preset", "hidden", "solo", "landscape", "portrait")

    depth: int = Field(ge=-MAX_DEPTH, le=MAX_DEPTH)
    anchor: Name | None = Field(None, description="The layer that this one is placed from.")
    preset: Annotated[Name, AfterValidator(composed)] | None = Field(
        None, description="Makes the layer an emitter that plays this preset."
    )
    holds_clips: bool = Field(False, description="It shows nothing but the clips that cue rows play on it.")
    fly_to: Name | None = Field(None, description="The layer where an emitter's particles end their lives.")
    hidden: bool = False
    solo: bool = False
    landscape: Placement = Placement()
    portrait: Placement = Placement()

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if self.preset and self.holds_clips:
            raise ValueError("a layer is an emitter or holds clips, not both")
        return self

    @property
    def cued(self) -> bool:
        """Whether cue rows bring it on, and not the game's flow."""
        return bool(self.preset or self.holds_clips)

    def placement(self, orientation: Orientation) -> Placement:
        return self.portrait if orientation == "portrait" else self.landscape


class Layout(FileModel):
    layers: dict[Name, Layer] = Field(max_length=1000)
    underlays: dict[Orientation, Underlay] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _anchors_lead_to_the_stage(self) -> Self:
        for name, layer in self.layers.items():
            if layer.fly_to and (layer.fly_to == name or layer.fly_to not in self.layers):
                raise ValueError(f"layers.{name}: it flies to {layer.fly_to!r}, which is no other layer")
            seen, anchor = {name}, layer.anchor
            while anchor is not None:
                if anchor not in self.layers:
                    raise ValueError(f"layers.{name}: its anchor {anchor!r} is not a layer")
                if anchor in seen:
                    raise ValueError(f"layers.{name}: its anchors go round in a circle")
                seen.add(anchor)
                anchor = self.layers[anchor].anchor
        return self

    def lineage(self, name: str) -> Iterator[str]:
        """The layer, its anchor, that one's anchor, and so on."""
        link: str | None = name
        while link is not None:
            yield link
            link = self.layers[link].anchor

    def places(self, orientation: Orientation) -> dict[str, tuple[float, float, float]]:
        """Each one's x, y and scale on the stage. An emitter follows only its anchor's place."""
        places: dict[str, tuple[float, float, float]] = {}
        for wanted in self.layers:
            for name in reversed([*takewhile(lambda each: each not in places, self.lineage(wanted))]):
                layer = self.layers[name]
                x, y, scale = places[layer.anchor] if layer.anchor else (0, 0, 1)
                own, scale = layer.placement(orientation), 1 if layer.preset else scale
                places[name] = x + own.x * scale, y + own.y * scale, own.scale * scale
        return places

    def placers(self, name: str) -> Iterator[str]:
        """The layers whose places decide where this one is seen: its lineage, and that of its target."""
        yield from self.lineage(name)
        if target := self.layers[name].fly_to:
            yield from self.lineage(target)

    def unseen(self) -> frozenset[str]:
        """The layers that hide and solo keep off the stage."""
        soloing = any(layer.solo for layer in self.layers.values())
        return frozenset(
            name for name, layer in self.layers.items() if (not layer.solo if soloing else layer.hidden)
        )
