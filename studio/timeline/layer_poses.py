"""Moves nodes as clips drive their layers. A layer takes along the layers that are anchored on it."""

import cmath
import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from studio.base.time import NEVER, Ticks
from studio.project.cue_terms import AT_REST, Channel
from studio.project.layout import Layout
from studio.timeline.clips.cued import Drive
from studio.timeline.nodes import Node, Particles, Stencil
from studio.timeline.spots import Spot


class Pose(NamedTuple):
    x: float = 0
    y: float = 0
    scale: float = 1
    angle: float = 0
    alpha: float = 1


class _Leg(NamedTuple):
    start: Ticks
    drive: Drive
    first: float


_REST = Pose()
_START = attrgetter("start")


class _Drives:
    """On each channel of a layer, the drive that started last is in charge."""

    def __init__(self, drives: Iterable[Drive], fresh_at: Callable[[str, Ticks], Ticks]) -> None:
        """`fresh_at` gives the last time, up to a given one, at which a layer went back to its layout."""
        self._legs: dict[tuple[str, Channel], list[_Leg]] = defaultdict(list)
        self.layers: set[str] = set()
        for drive in drives:
            self.layers.add(drive.name)
            for channel, first in drive.firsts().items():
                if first is None:
                    first = self._value(drive.name, channel, drive.start, fresh_at(drive.name, drive.start))
                self._legs[drive.name, channel].append(_Leg(drive.start, drive, first))

    def at(self, layer: str, time: Ticks, since: Ticks = -NEVER) -> Pose:
        """Drives that were over by `since` are forgotten."""
        return Pose(*(self._value(layer, channel, time, since) for channel in AT_REST))

    def in_charge(self, time: Ticks) -> dict[int, dict[Channel, float]]:
        """The drives in charge just before `time`, by `id`, with the values that they set out from."""
        found: dict[int, dict[Channel, float]] = defaultdict(dict)
        for (_, channel), legs in self._legs.items():
            if count := bisect_right(legs, time - 1, key=_START):
                found[id(legs[count - 1].drive)][channel] = legs[count - 1].first
        return dict(found)

    def _value(self, layer: str, channel: Channel, time: Ticks, since: Ticks) -> float:
        legs = self._legs.get((layer, channel), ())
        if not (count := bisect_right(legs, time, key=_START)):
            return AT_REST[channel]
        start, drive, first = legs[count - 1]
        is_forgotten = start < since and drive.end <= min(since, time)
        return AT_REST[channel] if is_forgotten else drive.value(channel, time, first)


class LayerPoses:
    def __init__(
        self,
        layout: Layout,
        spots: Mapping[str, Spot],
        drives: Sequence[Drive],
        entrances: Iterable[tuple[str, Ticks]],
        wagers: Sequence[Ticks],
    ) -> None:
        """A cued layer goes back to its layout at each entrance, and the others at each wager."""
        self._layout, self._spots, self._wagers = layout, spots, wagers
        self._entrances: dict[str, list[Ticks]] = defaultdict(list)
        for layer, time in entrances:
            self._entrances[layer].append(time)
        self.drives = _Drives(drives, self._fresh_at)
        self._movers = {
            name: movers
            for name in (layout.layers if drives else ())
            if (movers := [each for each in layout.lineage(name) if each in self.drives.layers])
        }

    def posed(
        self, nodes: Iterable[Node], time: Ticks, since: Ticks | None = None, shift: complex = 0
    ) -> Iterable[Node]:
        """`since` and `shift` are a cue's own entrance, and how far the focus has taken it."""
        if not self._movers:
            return nodes
        poses: dict[str, Pose] = {}
        moved = []
        for node in nodes:
            for mover in self._movers.get(node.layer, ()):
                if mover not in poses:
                    own = since if mover == node.layer else None
                    poses[mover] = self.drives.at(
                        mover, time, self._fresh_at(mover, time) if own is None else own
                    )
                if poses[mover] != _REST:
                    spot = self._spots[mover]
                    node = _moved(node, poses[mover], complex(spot.x, spot.y) + shift, mover == node.layer)
            moved.append(node)
        return moved

    def _fresh_at(self, layer: str, time: Ticks) -> Ticks:
        times = self._entrances.get(layer, ()) if self._layout.layers[layer].cued else self._wagers
        count = bisect_right(times, time)
        return times[count - 1] if count else -NEVER


def _moved(node: Node, pose: Pose, pivot: complex, own: bool) -> Node:
    scale, origin = max(pose.scale, 0), pivot + complex(pose.x, pose.y)
    place = origin + (complex(node.x, node.y) - pivot) * cmath.rect(scale, math.radians(pose.angle))
    if isinstance(content := node.content, Particles):
        node = node._replace(content=content._replace(home=content.home or (node.x, node.y)))
        if not own:
            return node._replace(x=place.real, y=place.imag)
    window = None
    if node.window:
        top, bottom = (place.imag + (edge - node.y) * scale for edge in node.window)
        window = (top, bottom)
    return node._replace(
        x=place.real,
        y=place.imag,
        scale_x=node.scale_x * scale,
        scale_y=node.scale_y * scale,
        angle=node.angle + pose.angle,
        alpha=node.alpha * min(max(pose.alpha, 0), 1),
        window=window,
        stencils=tuple(_moved_stencil(each, pose, pivot) for each in node.stencils),
    )


def _moved_stencil(stencil: Stencil, pose: Pose, pivot: complex) -> Stencil:
    scale = max(pose.scale, 0)
    offset = (complex(stencil.x, stencil.y) - pivot) * cmath.rect(scale, math.radians(pose.angle))
    place = pivot + complex(pose.x, pose.y) + offset
    sizes = stencil.scale_x * scale, stencil.scale_y * scale
    return Stencil(
        stencil.shape, place.real, place.imag, stencil.zoom, *sizes, stencil.angle + pose.angle, stencil.shear
    )
