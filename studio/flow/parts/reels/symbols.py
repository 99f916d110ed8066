"""Plays the symbol table: a symbol's clip for its state, with its value on top."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any, NamedTuple

from msgspec import Struct

from studio.base.time import NEVER, Ticks
from studio.flow.parts.reels.stamps import Length, Place, Stamp, Stamps, Window
from studio.project.clips.parameters import Argument
from studio.project.project import Project
from studio.project.symbols import USUAL_PREFIX, State
from studio.rounds.slot import Cell, Symbol
from studio.timeline.motion import progress
from studio.timeline.nodes import Art, Label, Node

LAYER = "symbols"
_AT_ITS_CELL = re.compile(r"[^.]*\.cell\[(\d+)\]\[(\d+)\]\.[^=]*\[=(.*)\]", re.DOTALL)


class Rest(Struct, frozen=True):
    """What the symbols do while no phase asks anything of them: they land, and then they idle."""

    since: Ticks = 0
    landings: Mapping[int, Ticks] = MappingProxyType({})
    """By reel."""
    cells: Collection[Cell] | None = None
    """Those that land, if not whole reels."""
    fast: bool = False


class Moment(NamedTuple):
    """A frame of a shot that is `length` long."""

    time: Ticks
    elapsed: Ticks
    length: Ticks
    rest: Rest
    played: dict[str, Stamp] | None = None
    """Collects the clips that fill the shot, for their sounds."""

    @property
    def part(self) -> float:
        return progress(self.elapsed, self.length)


class Actor:
    """One symbol with one value, in a cell of one size."""

    def __init__(
        self, stamps: Stamps, project: Project, symbol: Symbol, bet: int, cell: tuple[int, int]
    ) -> None:
        frame, self.clips = project.symbols.look_of(symbol, bet, project.clips)
        self._stamps, self._height, self._ending = stamps, cell[1], f"[={symbol.name}]"
        self._arguments = arguments_for(symbol, frame) | {"cell_width": cell[0], "size": cell[1]}
        value = value_state(symbol)
        self._value_clip = self.clips[value] if value else None
        self._made: dict[tuple[str, Length], Stamp] = {}
        self._copies: dict[tuple[Stamp, Place], list[Node]] = {}

    @cached_property
    def is_still(self) -> bool:
        """While it idles."""
        return self._idle.drawing.is_still and not (self._value and not self._value.drawing.is_still)

    def nodes(
        self,
        at: Moment,
        state: State,
        cell: Cell | None,
        place: Place,
        window: Window = None,
        moves: bool = False,
    ) -> list[Node]:
        """Unless its place `moves`, what does not change is kept for the next frame."""
        stamp, time = self._playing(at, state, cell)
        value = None if state == "spin" else self._value
        stamp.show_watcher(time, place)
        if value:
            value.show_watcher(at.time - at.rest.since, place)
        keeps = not (moves or window) and stamp.drawing.is_still and (not value or value.drawing.is_still)
        if keeps and (kept := self._copies.get((stamp, place))):
            return kept
        own, ending = stamp.nodes(time), "" if window else self._ending
        # A symbol that is drawn as nothing is on the board all the same.
        nodes = stamp.copied(own or [stamp.run.at.node("blank", Label("", 1))], place, window, ending)
        if window and stamp.run.name == self.clips["land"]:
            # The flash of a landing reaches beyond the reel, which is still settling.
            nodes = [node if node.layer == LAYER else node._replace(window=None) for node in nodes]
        if value:
            riding = _riding(value.nodes(at.time - at.rest.since), stamp, own)
            nodes += value.copied(riding, place, window)
        if keeps:
            self._copies[stamp, place] = nodes
        return nodes

    def stamp(self, clip: str, length: Length) -> Stamp:
        if (stamp := self._made.get((clip, length))) is None:
            stamp = self._made[clip, length] = self._stamps.of(
                clip, LAYER, self._arguments, length, self._height
            )
        return stamp

    def landing(self, fast: bool) -> Stamp | None:
        if (clip := self.clips["land"]) is None:
            return None
        stamp = self.stamp(clip, None)
        return self.stamp(clip, stamp.run.length // 2) if fast and stamp.run.clip.fast else stamp

    def _playing(self, at: Moment, state: State, cell: Cell | None) -> tuple[Stamp, Ticks]:
        rest = at.rest
        if state != "idle" and (clip := self.clips[state]):
            if state == "spin":
                return self.stamp(clip, NEVER), at.time - rest.since
            stamp = self.stamp(clip, at.length)
            if at.played is not None:
                at.played[clip] = stamp
            return stamp, at.elapsed
        since = at.time - rest.landings.get(cell[0], NEVER) if cell else -1
        if since >= 0 and (rest.cells is None or cell in rest.cells) and (land := self.landing(rest.fast)):
            return (land, since) if since < land.run.length else (self._idle, since - land.run.length)
        return self._idle, at.time - rest.since

    @cached_property
    def _idle(self) -> Stamp:
        return self.stamp(self.clips["idle"] or USUAL_PREFIX + "idle", NEVER)

    @cached_property
    def _value(self) -> Stamp | None:
        return self.stamp(self._value_clip, NEVER) if self._value_clip else None


def arguments_for(symbol: Symbol, frame: str) -> dict[str, Argument]:
    values = {"prize": symbol.prize or 0, "multiplier": symbol.multiplier or 0}
    return {"symbol": frame, "jackpot": (symbol.jackpot or "").upper(), **values}


def value_state(symbol: Symbol) -> State | None:
    if symbol.jackpot or symbol.prize:
        return "jackpot" if symbol.jackpot else "prize"
    return "multiplier" if (symbol.multiplier or 1) > 1 else None


def _riding(value: list[Node], stamp: Stamp, own: Sequence[Node]) -> list[Node]:
    """A value moves, swells, turns and fades with the picture of `{symbol}`, about its own first layer."""
    bodies = {name for name, layer in stamp.run.clip.layers.items() if layer.is_a_symbols_body}
    if not (bodies and value):
        return value
    shown = (node for node in own if isinstance(node.content, Art) and stamp.drawing.layer_of(node) in bodies)
    if (body := next(shown, None)) is None:
        return []
    rest, first, across, down = stamp.run.at, value[0], abs(body.scale_x), abs(body.scale_y)
    return [
        node._replace(
            x=first.x + (node.x - first.x) * across + (body.x - rest.x),
            y=first.y + (node.y - first.y) * down + (body.y - rest.y),
            scale_x=node.scale_x * across,
            scale_y=node.scale_y * down,
            angle=node.angle + body.angle,
            alpha=node.alpha * body.alpha,
        )
        for node in value
    ]


def read_board(nodes: Sequence[Node]) -> dict[str, Any]:
    """The symbols whose clips a frame shows at their cells, as `[reel][row]`."""
    found = filter(None, (_AT_ITS_CELL.fullmatch(node.id) for node in nodes))
    cells = {(int(each[1]), int(each[2])): each[3] for each in found}
    reels: dict[int, list[str]] = {}
    for (reel, _), name in sorted(cells.items()):
        reels.setdefault(reel, []).append(name)
    return {"board": list(reels.values())}
