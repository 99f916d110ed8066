"""Clips that play at many places at once. Each is worked out once a frame, and its nodes are copied about."""

import zlib
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple, TypeAlias

from studio.base.time import NEVER, Ticks, from_ms
from studio.project.clips.clip import Clip
from studio.project.clips.parameters import Argument
from studio.project.clips.stretches import shared_out
from studio.project.symbols import CELL
from studio.timeline.clips.drawing import Drawing, is_watched
from studio.timeline.clips.run import Run, Stage
from studio.timeline.nodes import Node, Particles

Length: TypeAlias = Ticks | None
"""None for the clip's own, and `NEVER` to go round for good."""
Window: TypeAlias = tuple[float, float] | None


class Place(NamedTuple):
    """Where a copy goes, in its stage layer's pixels, and what tells its nodes from other copies'."""

    name: str = ""
    across: float = 0
    down: float = 0


MIDDLE = Place()


class Stamp:
    def __init__(self, run: Run, stage: Stage, length: Length) -> None:
        """`stage` is the real one: the run's may be scaled to a cell."""
        self.run, self.drawing, self._spots = run, Drawing(run), stage.spots
        self._period = max(run.length, 1) if length == NEVER else NEVER
        self._length = length
        self._last: tuple[Ticks, list[Node]] | None = None
        self._copies: dict[Place, list[Node]] = {}

    def nodes(self, time: Ticks) -> list[Node]:
        """In the middle of its stage layer."""
        time = 0 if self.drawing.is_still else time % self._period
        if (last := self._last) is None or last[0] != time:
            last = self._last = time, self.drawing.unwatched_nodes(time)
        return last[1]

    def at(self, time: Ticks, place: Place) -> list[Node]:
        self.show_watcher(time, place)
        if not self.drawing.is_still:
            return self.copied(self.nodes(time), place)
        if place not in self._copies:
            self._copies[place] = self.copied(self.nodes(0), place)
        return self._copies[place]

    def show_watcher(self, time: Ticks, place: Place) -> None:
        """The editor works on a drawing that is really at that place."""
        if is_watched():
            run, spots = self.run, {}
            for name, spot in run.stage.spots.items():
                moved = self._spots[name].moved(place.across, place.down)
                spots[name] = moved._replace(scale=spot.scale)
            stage, lengths = run.stage._replace(spots=spots), _lengths(run.clip, self._length)
            there = Run(stage, run.name, run.arguments, spots[run.at.layer], lengths=lengths, seed=run.seed)
            Drawing(there, place.name).nodes(time % self._period)

    def copied(
        self, nodes: Iterable[Node], place: Place, window: Window = None, ending: str = ""
    ) -> list[Node]:
        """`ending` goes after each id."""
        name, across, down = place
        copies = []
        for node in nodes:
            layer, content, scale = node.layer, node.content, self._spots[node.layer].scale
            right, lower, stencils = across * scale, down * scale, node.stencils
            if stencils:
                stencils = tuple(each._replace(x=each.x + right, y=each.y + lower) for each in stencils)
            if name and isinstance(content, Particles):
                content = content._replace(seed=zlib.crc32(name.encode(), content.seed))
            node_id = f"{layer}.{name}{node.id[len(layer) :]}{ending}" if name else node.id
            # Several times as quick as `_replace`, for each of 256 cells in every frame.
            start = node_id, layer, node.depth, content, node.x + right, node.y + lower
            own: tuple[object, ...] = node
            copies.append(Node._make((*start, *own[_POSE], window, *own[_LOOK], stencils, *own[_REST])))
        return copies


_Y, _WINDOW, _STENCILS = map(Node._fields.index, ("y", "window", "stencils"))
_POSE, _LOOK, _REST = slice(_Y + 1, _WINDOW), slice(_WINDOW + 1, _STENCILS), slice(_STENCILS + 1, None)


class Stamps:
    """Those of one layout. Each is made when it is first drawn: most shots of a layout never are."""

    def __init__(self, stage: Stage, seed: int) -> None:
        self._stage, self._seed = stage, seed
        self._made: dict[tuple[object, ...], Stamp] = {}

    def of(
        self, clip: str, layer: str, arguments: Mapping[str, Argument], length: Length = NEVER, cell: int = 0
    ) -> Stamp:
        """With a `cell` height, a clip that does not ask for `size` is scaled to it."""
        asked = self._stage.project.clips[clip].parameters
        key = (clip, layer, length, cell, *map(arguments.get, asked))
        if (stamp := self._made.get(key)) is None:
            stage = self._stage
            if cell and "size" not in asked:
                fit = cell / CELL
                spots = {name: each._replace(scale=each.scale * fit) for name, each in stage.spots.items()}
                stage = stage._replace(spots=spots)
                if isinstance(width := arguments.get("cell_width"), int | float):
                    arguments = {**arguments, "cell_width": width / fit}
            lengths = _lengths(stage.project.clips[clip], length)
            run = Run(stage, clip, arguments, stage.spots[layer], lengths=lengths, seed=self._seed)
            stamp = self._made[key] = Stamp(run, self._stage, length)
        return stamp

    @cached_property
    def sounding(self) -> frozenset[str]:
        """The clips that the reels may play, and that have sounds."""
        project = self._stage.project
        return frozenset(name for name in project.reel_clips() if project.clips[name].sounds)


def _lengths(clip: Clip, length: Length) -> dict[str, Ticks]:
    if length is None:
        return {}
    if length == NEVER:
        return {each.name: NEVER for each in clip.sections if each.fill == "loop"}
    own = {number: from_ms(each.ms) for number, each in enumerate(clip.sections)}
    return {
        clip.sections[number].name: each
        for number, each in shared_out(clip, range(len(own)), length, own).items()
    }
