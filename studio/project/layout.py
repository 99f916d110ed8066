"""`layout.json`: the layers of the stage, each with its depth and its place in either orientation."""

from typing import Self

from pydantic import Field, model_validator

from studio.base.model import FileModel, Model, Number
from studio.project.names import Name
from studio.project.settings import Orientation
from studio.project.underlay import Underlay

MAX_DEPTH = 9999
MAX_OFFSET = 20_000
MIN_SCALE, MAX_SCALE = 0.02, 16.0


class Placement(Model):
    x: Number = Field(0, ge=-MAX_OFFSET, le=MAX_OFFSET)
    y: Number = Field(0, ge=-MAX_OFFSET, le=MAX_OFFSET)
    scale: Number = Field(1, ge=MIN_SCALE, le=MAX_SCALE)


class Layer(Model):
    depth: int = Field(ge=-MAX_DEPTH, le=MAX_DEPTH)
    anchor: Name | None = Field(None, description="The layer that this one is placed from.")
    preset: Name | None = Field(None, description="Makes the layer an emitter that plays this preset.")
    hidden: bool = False
    solo: bool = False
    landscape: Placement = Placement()
    portrait: Placement = Placement()

    def placement(self, orientation: Orientation) -> Placement:
        return self.portrait if orientation == "portrait" else self.landscape


class Layout(FileModel):
    layers: dict[Name, Layer] = Field(max_length=1000)
    underlays: dict[Orientation, Underlay] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _anchors_lead_to_the_stage(self) -> Self:
        for name, layer in self.layers.items():
            seen, anchor = {name}, layer.anchor
            while anchor is not None:
                if anchor not in self.layers:
                    raise ValueError(f"layers.{name}: its anchor {anchor!r} is not a layer")
                if anchor in seen:
                    raise ValueError(f"layers.{name}: its anchors go round in a circle")
                seen.add(anchor)
                anchor = self.layers[anchor].anchor
        return self

    def unseen(self) -> frozenset[str]:
        """The layers that hide and solo keep off the stage."""
        soloing = any(layer.solo for layer in self.layers.values())
        return frozenset(
            name for name, layer in self.layers.items() if (not layer.solo if soloing else layer.hidden)
        )
