"""Layers resolved to places on the stage, and the way that a flow puts nodes there."""

from typing import NamedTuple

from studio.project.layout import Layout
from studio.project.settings import Orientation
from studio.timeline.nodes import Node, Particles, Still


class Spot(NamedTuple):
    layer: str
    depth: int
    x: float
    y: float
    scale: float

    def moved(self, across: float, down: float) -> "Spot":
        """By an offset in the layer's own pixels."""
        return Spot(
            self.layer, self.depth, self.x + across * self.scale, self.y + down * self.scale, self.scale
        )

    def towards(self, other: "Spot") -> complex:
        """Where the other is, in this one's own pixels."""
        return complex(other.x - self.x, other.y - self.y) / self.scale

    def node(
        self,
        name: str,
        content: Still | Particles,
        *,
        scale: float = 1,
        squash: float = 1,
        angle: float = 0,
        alpha: float = 1,
        press: str = "",
        window: tuple[float, float] | None = None,
    ) -> Node:
        """A node here, whose id is the layer's name and `name`. `squash` scales its width alone."""
        return Node(
            f"{self.layer}.{name}",
            self.layer,
            self.depth,
            content,
            self.x,
            self.y,
            self.scale,
            scale * squash,
            scale,
            angle,
            alpha,
            press,
            window,
        )


def resolve_spots(layout: Layout, orientation: Orientation) -> dict[str, Spot]:
    places = layout.places(orientation)
    return {name: Spot(name, layer.depth, *places[name]) for name, layer in layout.layers.items()}
