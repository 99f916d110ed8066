"""The nodes and particles of a frame that reach the eye. In doubt, a thing counts as visible."""

import cmath
import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from studio.approval.media_cache import MediaCache
from studio.art.picture import CENTRE
from studio.project.assets import Asset
from studio.project.settings import Size
from studio.skeletons.stance import Stance
from studio.timeline.nodes import Art, Fill, Label, Node, Particles, Still

_BLUR = 16
"""How far filtering may spread a thing in a small capture, in the game's pixels."""
_SLACK = 0.01


class Bounds(NamedTuple):
    """Of numbers, or of arrays of them."""

    left: Any
    top: Any
    right: Any
    bottom: Any

    @classmethod
    def around(cls, x: Any, y: Any, across: Any, down: Any) -> "Bounds":
        return cls(x - across, y - down, x + across, y + down)


class Visible(NamedTuple):
    node: Node
    particles: bytes = b""
    """The state of those that can be seen."""


class Visibility:
    def __init__(self, media: MediaCache, assets: Mapping[str, Asset], stage: Size) -> None:
        self._media, self._assets, self._stage = media, assets, stage
        self._extents: dict[Still, tuple[float, float, bool]] = {}

    def of(self, nodes: Sequence[Node]) -> list[Visible]:
        """Front to back."""
        visible, covers = [], list[Bounds]()
        for node in reversed(nodes):
            if isinstance(node.content, Particles):
                if state := self._particles(node, node.content, covers):
                    visible.append(Visible(node, state))
                continue
            if isinstance(node.content, Stance) or node.ride:  # Only a Spine runtime knows where it is.
                visible.append(Visible(node))
                continue
            across, down, opaque = self._extent(node.content)
            across, down = abs(across * node.zoom * node.scale_x), abs(down * node.zoom * node.scale_y)
            across += abs(node.shear) * down
            if node.angle:
                across = down = math.hypot(across, down)
            if not self._is_hidden(Bounds.around(node.x, node.y, across + _BLUR, down + _BLUR), covers):
                visible.append(Visible(node))
                if (
                    opaque
                    and node.alpha >= 1
                    and not (node.angle or node.window or node.shear or node.blend or node.stencils)
                ):
                    covers.append(Bounds.around(node.x, node.y, across + _SLACK, down + _SLACK))
        return visible

    def _is_hidden(self, box: Bounds, covers: Sequence[Bounds]) -> Any:
        width, height = self._stage.width, self._stage.height
        hidden = (box.right < 0) | (box.bottom < 0) | (box.left > width) | (box.top > height)
        for cover in covers:
            hidden = hidden | (
                ((cover.left <= 0) | (cover.left <= box.left))
                & ((cover.top <= 0) | (cover.top <= box.top))
                & ((cover.right >= width) | (cover.right >= box.right))
                & ((cover.bottom >= height) | (cover.bottom >= box.bottom))
            )
        return hidden

    def _extent(self, content: Still) -> tuple[float, float, bool]:
        """At most how far it reaches from its place. If it is opaque all over, exactly."""
        if content not in self._extents:
            self._extents[content] = self._measure(content)
        return self._extents[content]

    def _measure(self, content: Still) -> tuple[float, float, bool]:
        if isinstance(content, Fill):
            return content.width / 2, content.height / 2, not content.radius
        if isinstance(content, Label):
            return content.size * (len(content.text) + 1), 2 * content.size, False
        if not isinstance(content, Art):
            reach = max((max(map(abs, point)) for point in content.points), default=0) + 2 * content.width
            return reach, reach, False
        picture = self._media.picture(self._assets.get(content.key), content)
        across, down = content.width / picture.width, content.height / picture.height
        if content.fit != "stretch" and not content.border:
            across = down = max(across, down) if content.fit == "cover" else min(across, down)
        opaque = not content.blur and picture.pivot == CENTRE and self._media.is_opaque(picture)
        wide, high = (max(share, 1 - share) for share in picture.pivot)
        return (
            across * picture.width * wide,
            down * picture.height * high + content.blur * content.height,
            opaque,
        )

    def _particles(self, node: Node, particles: Particles, covers: Sequence[Bounds]) -> bytes:
        sheet = self._media.sheet(self._assets.get(particles.preset.texture))
        state, scale = self._media.particles(node, particles, sheet), node.zoom * node.scale_y
        places = (state.x + 1j * state.y) * cmath.rect(scale, math.radians(node.angle))
        if node.shear or node.ride or node.scale_x != node.scale_y:
            places *= np.nan  # Too distorted to tell where they are, so none counts as hidden.
        diagonal = max(math.hypot(frame.width, frame.height) for frame in sheet.frames.values())
        reach = np.maximum(abs(state.scale_x), abs(state.scale_y)) * abs(scale) * diagonal / 2 + _BLUR
        box = Bounds.around(node.x + places.real, node.y + places.imag, reach, reach)
        hidden = self._is_hidden(box, covers) | (state.alpha <= 0) | (state.scale_x * state.scale_y == 0)
        drawn = state.x, state.y, state.scale_x, state.scale_y, state.angle, state.alpha, state.tint
        return np.stack([*drawn, state.frame])[:, ~hidden].tobytes()
