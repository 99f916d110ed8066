"""The nodes of a clip at a time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from typing import Any, NamedTuple

from studio.base.time import SECOND, Ticks, frame_at
from studio.particles.changes import Change, aim
from studio.project.clips.layers import WHITE, ClipLayer, Mask, OwnLayer, Picture, Rest
from studio.project.clips.parameters import Bound, mentioned
from studio.project.clips.properties import rest_value
from studio.project.clips.timing import COUNT, TIER
from studio.skeletons.stance import Stance
from studio.timeline.clips.emitters import Emission
from studio.timeline.clips.run import Run
from studio.timeline.clips.transform import Transform
from studio.timeline.nodes import Art, Fill, Label, Node, Particles, Ride, Stencil, Still
from studio.timeline.spots import Spot

_POSE = tuple(Rest.model_fields)
_PLACING = {*_POSE, "place"} - {"alpha", "tint", "visible"}


def _bound_keys(layer: ClipLayer, portrait: bool) -> list[str]:
    """Of its pose, those that parameters decide. The rest are alike in every playing of the clip."""
    return [key for key in _POSE if isinstance(rest_value(layer, key, portrait), Bound)]


class Posed(NamedTuple):
    """A layer as it stands, with all that its children take over."""

    transform: Transform
    """Of its pivot's own pixels: its content lies at 0, 0."""
    parent: Transform
    """Of the pixels that its `x` and `y` are in."""
    spot: Spot
    """The stage layer that it belongs to, with the depth that it is drawn at."""
    alpha: float = 1
    tint: int = WHITE
    blend: str = ""
    stencils: tuple[Stencil, ...] = ()
    visible: bool = True
    rides: tuple[str, Transform] | None = None
    """The layer that sits on a skeleton, which is this one or is above it, and where that skeleton is."""


class OnStage(NamedTuple):
    drawing: "Drawing"
    time: Ticks
    """The clip's own."""


_watcher: ContextVar[list[OnStage] | None] = ContextVar("watcher", default=None)


@contextmanager
def watching() -> Iterator[list[OnStage]]:
    """Each drawing whose nodes are asked for meanwhile."""
    seen: list[OnStage] = []
    token = _watcher.set(seen)
    try:
        yield seen
    finally:
        _watcher.reset(token)


def is_watched() -> bool:
    """Whoever keeps a drawing's nodes must then ask for them again."""
    return _watcher.get() is not None


class Drawing:
    """Node ids are the stage layer's name, then `name` if there is one, and then the clip layer's name."""

    def __init__(self, run: Run, name: str = "") -> None:
        self.run, self._name = run, f"{name}." if name else ""
        self._order = run.clip.back_to_front()
        self._root = Posed(Transform.of(run.at), Transform.of(run.at), run.at)
        self._rests: dict[str, dict[str, Any]] = {}
        self._changes: dict[tuple[str, Emission, int], tuple[Change, ...]] = {}
        self._still: dict[str, tuple[Posed, list[Node]]] = {}
        self._last: tuple[Ticks | None, dict[str, tuple[Posed, list[Node]]]] = None, {}

    def nodes(self, time: Ticks) -> list[Node]:
        """From back to front. A layer that no key moves is worked out once."""
        if (seen := _watcher.get()) is not None:
            seen.append(OnStage(self, time))
        return self.unwatched_nodes(time)

    def looped(self, time: Ticks) -> list[Node]:
        """As it plays over and over."""
        return self.nodes(time % max(self.run.length, 1))

    def unwatched_nodes(self, time: Ticks) -> list[Node]:
        """For a drawing that is not on the stage itself, but whose nodes are copied there."""
        return self._all_nodes(time) if self._moving else self._all_still.copy()

    def _all_nodes(self, time: Ticks) -> list[Node]:
        return [node for _, nodes in self._layers(time).values() for node in nodes]

    @cached_property
    def _all_still(self) -> list[Node]:
        return self._all_nodes(0)

    def posed(self, time: Ticks) -> dict[str, Posed]:
        return {name: posed for name, (posed, _) in self._layers(time).items()}

    def pose_of(self, name: str, time: Ticks) -> Posed:
        """One layer's, without the work of all the others."""
        layer = self.run.clip.layers[name]
        parent = self.pose_of(layer.parent, time) if layer.parent else self._root
        return self._pose(name, layer, parent, self._values(name, time))

    @cached_property
    def is_still(self) -> bool:
        return not self._moving

    def layer_of(self, node: Node) -> str | None:
        """The clip's layer that made a node, if this drawing did."""
        name = node.id.removeprefix(f"{node.layer}.{self._name}").removesuffix(".backing").partition("[")[0]
        return (
            name
            if name in self.run.clip.layers and node.id.startswith(f"{node.layer}.{self._name}")
            else None
        )

    def _layers(self, time: Ticks) -> dict[str, tuple[Posed, list[Node]]]:
        """The stage, its tools and the panels all ask for one moment in turn."""
        if (last := self._last)[0] != time:
            last = self._last = time, self._worked_out(time)
        return last[1]

    def _worked_out(self, time: Ticks) -> dict[str, tuple[Posed, list[Node]]]:
        found: dict[str, tuple[Posed, list[Node]]] = {}
        for name in self._order:
            if (made := self._still.get(name)) is None:
                if (layer := self.run.clip.layers[name]).kind == "stage":
                    continue
                values = self._values(name, time)
                posed = self._pose(
                    name, layer, found[layer.parent][0] if layer.parent else self._root, values
                )
                shown = posed.visible and posed.alpha > 0
                made = posed, list(self._nodes(name, layer, posed, time)) if shown else []
                if name not in self._moving:
                    self._still[name] = made
            found[name] = made
        return found

    @cached_property
    def _moving(self) -> set[str]:
        moving = set(self.run.curves)
        for name in self._order:
            layer = self.run.clip.layers[name]
            counts = layer.text and self.run.clip.tiers and {COUNT, TIER} & {*mentioned(layer.text.words)}
            if (
                layer.parent in moving
                or layer.emitter
                or counts
                or (layer.text and layer.text.rolls_with)
                or (layer.picture and layer.picture.frames[1:])
                or (layer.skeleton and not self.run.skeleton(name).is_still)
            ):
                moving.add(name)
        return moving

    def _values(self, name: str, time: Ticks) -> dict[str, Any]:
        run = self.run
        if name not in self._rests:
            layer = run.clip.layers[name]
            portrait, _ = run.given
            bound = layer.derived("bound", portrait, _bound_keys, layer, portrait)
            fixed = layer.derived("rest", portrait, lambda: {key: run.rest(name, key) for key in _POSE})
            self._rests[name] = fixed | {key: run.rest(name, key) for key in bound}
        keyed = run.curves.get(name, ())
        return self._rests[name] | {
            key: run.value(name, key, time) for key in keyed if key in (*_POSE, "place")
        }

    def _pose(self, name: str, layer: ClipLayer, parent: Posed, values: dict[str, Any]) -> Posed:
        run, outer, spot = self.run, parent.transform, parent.spot
        if layer.on:
            # The parent carries it only by as much as the parent has left its own stage layer.
            rest, spot = spot, run.stage.spots[layer.on]
            offset = complex(spot.x - rest.x, spot.y - rest.y) / rest.scale
            outer = outer.child(offset, spot.scale / rest.scale, 1, 1, 0)
        if values.get("place") is not None:  # A path that starts on a mark gives none before it.
            outer = outer._replace(place=values["place"])
        keyed = "scale" in run.curves.get(name, ())
        zoom, scale = (1, values["scale"]) if keyed or values["scale"] <= 0 else (values["scale"], 1)
        across = scale * values["scale_x"] * (-1 if values["flip_x"] else 1)
        down = scale * values["scale_y"] * (-1 if values["flip_y"] else 1)
        own = outer.child(complex(values["x"], values["y"]), zoom, across, down, values["angle"])
        if pivot := complex(values["pivot_x"], values["pivot_y"]):
            own = own._replace(place=own.carried(-pivot))
        mask = layer.portrait.get("mask", layer.mask) if run.stage.orientation == "portrait" else layer.mask
        return Posed(
            own,
            outer,
            spot if layer.depth is None else spot._replace(depth=layer.depth),
            parent.alpha * min(max(values["alpha"], 0), 1),
            _multiplied(parent.tint, values["tint"]),
            layer.blend or parent.blend,
            (*parent.stencils, self._stencil(mask, outer)) if isinstance(mask, Mask) else parent.stencils,
            parent.visible and not layer.hidden and bool(values["visible"]),
            (name, parent.transform) if layer.seat else parent.rides,
        )

    def ride_of(self, posed: Posed, at: Transform, time: Ticks) -> Ride | None:
        if posed.rides is None:
            return None
        name, skeleton = posed.rides
        layer = self.run.clip.layers[name]
        assert layer.seat and layer.parent
        stance, local = self.run.skeleton(layer.parent).stance(time), skeleton.affine.undone.after(at.affine)
        return Ride(stance, layer.seat.name, layer.seat.kind == "slot", local.numbers)

    def _stencil(self, mask: Mask, outer: Transform) -> Stencil:
        width, height = self.run.filled(mask.width), self.run.filled(mask.height)
        shape = (
            Art(mask.asset, width, height, self.run.worded(mask.frame, 0), mask.fit)
            if mask.asset
            else Fill(width, height, WHITE)
        )
        place = outer.carried(complex(mask.x, mask.y))
        return Stencil(shape, place.real, place.imag, *outer[1:])

    def _nodes(self, name: str, layer: ClipLayer, posed: Posed, time: Ticks) -> Iterator[Node]:
        run = self.run

        def value(key: str) -> Any:
            return run.value(name, key, time)

        def node(
            part: str, content: Still | Particles | Stance, alpha: float = 1, at: Transform = posed.transform
        ) -> Node:
            spot, press = posed.spot, run.worded(layer.press, time)
            # An emitter has a blend of its own, which only a blend that is set replaces.
            blend = "" if posed.blend == "normal" and not layer.emitter else posed.blend
            where = at.place.real, at.place.imag, at.zoom, at.scale_x, at.scale_y, at.angle
            look = at.shear, posed.tint, "" if layer.skeleton else blend, posed.stencils, (run.name, name)
            node_id = f"{spot.layer}.{self._name}{name}{part}"
            ride = self.ride_of(posed, at, time) if posed.rides and at is posed.transform else None
            return Node(
                node_id,
                spot.layer,
                spot.depth,
                content,
                *where,
                posed.alpha * alpha,
                press,
                None,
                *look,
                (),
                ride,
            )

        if picture := layer.picture:
            frame = run.worded(self._frame(picture, time) or value("frame"), time)
            width, height = value("width"), value("height")
            if (key := run.worded(picture.asset, time)) and width > 0 and height > 0:
                yield node("", Art(key, width, height, frame, picture.fit, picture.border, picture.blur))
        elif text := layer.text:
            written, roll = value("words"), min(max(value("roll"), 0), 1)
            if text.rolls_with:
                roll *= run.emitter(text.rolls_with).arrived(time)
            size, words = value("size"), run.worded(written, time, roll, run.filled(text.roll_from))
            if words and size > 0:
                if pill := text.backing:
                    width = size * (pill.per_character * len(words) + pill.padding)
                    colour = run.filled(pill.color, "colour")
                    yield node(".backing", Fill(width, size * pill.height, colour, size / 2), pill.alpha)
                label = Label(words, size, value("color"), text.bold, text.font, run.filled(text.max_width))
                yield node("", label)._replace(roles=run.roles_in(written, time, roll))
        elif (solid := layer.solid) and solid.width is None:
            width, height = run.stage.size.width, run.stage.size.height
            yield node("", Fill(width, height, value("color")), at=Transform(complex(width, height) / 2))
        elif solid and (width := value("width")) > 0 and (height := value("height")) > 0:
            yield node("", Fill(width, height, value("color"), solid.radius))
        elif layer.skeleton:
            yield node("", run.skeleton(name).stance(time))
        elif layer.emitter:
            yield from self._emitters(name, time, node)

    def _frame(self, picture: Picture, time: Ticks) -> str:
        if not (frames := picture.frames):
            return ""
        if picture.rate is None:
            count = int(time / max(self.run.length, 1) * len(frames))
        else:
            count = int(time * picture.rate / SECOND)
        return frames[count % len(frames) if picture.loop and picture.rate else min(count, len(frames) - 1)]

    def _emitters(self, name: str, time: Ticks, node: Callable[..., Node]) -> Iterator[Node]:
        """Each stretch of emitting is a fresh emitter, whose particles go wherever the layer goes."""
        layer, source = self.run.emitter(name), f"{self.run.name}/{name}"
        for number, each in enumerate(layer.emissions):
            if each.start <= time < each.stop + layer.coasting:
                step, home = (
                    frame_at(time - each.start, layer.rate),
                    self.pose_of(name, each.start).transform.place,
                )
                changes = self._changes_of(name, each, layer.horizon(each, step))
                started = layer.preset, each.seed, layer.rate, each.stop_step
                yield node(f"[{number}]", Particles(*started, step, (home.real, home.imag), source, changes))

    def _changes_of(self, name: str, emission: Emission, steps: int) -> tuple[Change, ...]:
        if (key := (name, emission, steps)) not in self._changes:
            changes = *self.run.emitter(name).changes(emission, steps), *self._aims(name, emission, steps)
            self._changes[key] = tuple(sorted(changes))
        return self._changes[key]

    def _aims(self, name: str, emission: Emission, steps: int) -> Iterator[Change]:
        """Its particles follow the target, however that or the emitter moves."""
        run, emitter = self.run, self.run.clip.layers[name].emitter
        if not (emitter and (target := emitter.fly_to)):
            return
        own = target.layer if isinstance(target, OwnLayer) else None
        lineage = *self._lineage(name), *self._lineage(own)
        moves = any(key in _PLACING for each in lineage for key in run.curves.get(each, ()))
        latest = None
        for step, time in run.emitter(name).times(emission, steps if moves else 1):
            place = self.pose_of(own, time).transform.place if own else run.filled(target, "place")
            if (local := self.pose_of(name, time).transform.local(place)) != latest:
                yield from aim(step, latest := local)

    def _lineage(self, name: str | None) -> Iterator[str]:
        while name:
            yield name
            name = self.run.clip.layers[name].parent

    def emitting(self, name: str) -> list[tuple[Ticks, Ticks]]:
        """When an emitter layer starts and stops."""
        return [(each.start, each.stop) for each in self.run.emitter(name).emissions]


def _multiplied(one: int, other: int) -> int:
    if WHITE in (one, other):
        return one & other
    return sum(round((one >> shift & 255) * (other >> shift & 255) / 255) << shift for shift in (16, 8, 0))
