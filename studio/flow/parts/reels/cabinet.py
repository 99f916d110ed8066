"""The reels as they stand at one moment, and how they are drawn."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from studio.base.time import NEVER, Ticks
from studio.flow.parts.reels.cast import Cast
from studio.flow.parts.reels.grid import Grid
from studio.flow.parts.reels.stamps import MIDDLE, Length, Place, Stamp, Window
from studio.flow.parts.reels.symbols import Actor, Moment, Rest
from studio.flow.scene import Look
from studio.project.clips.parameters import Argument
from studio.project.symbols import State
from studio.rounds.slot import Board, Cell, CellMultiplier, Strips, Symbol, shape_of
from studio.timeline.clips.drawing import is_watched
from studio.timeline.director import Director
from studio.timeline.nodes import Node

Action: TypeAlias = Callable[[Moment], Iterable[Node]]
"""The symbols, and whatever else moves."""


class Cabinet(Struct, frozen=True, dict=True):
    show: Director
    cast: Cast
    board: Board
    strips: Strips = ()
    bet: int = 1
    marks: tuple[CellMultiplier, ...] = ()
    held_reels: frozenset[int] = frozenset()
    """Those filled by an expanded wild."""
    locked: frozenset[Cell] = frozenset()
    covered: Mapping[Cell, Symbol] | tuple[()] = ()
    """What the round's board has in the cells where the flow has put another symbol."""

    def with_board(self, board: Board) -> "Cabinet":
        """One of another shape has no held reel, locked cell or multiplier."""
        if board is self.board:
            return self
        if (self.marks or self.held_reels or self.locked) and shape_of(board) != shape_of(self.board):
            return replace(
                self, board=board, marks=(), held_reels=frozenset(), locked=frozenset(), covered=()
            )
        return replace(self, board=board, covered=())

    def with_symbols(self, symbols: Mapping[Cell, Symbol]) -> "Cabinet":
        if not symbols:
            return self
        board = [list(reel) for reel in self.board]
        for (reel, row), symbol in symbols.items():
            board[reel][row] = symbol
        return replace(self, board=tuple(map(tuple, board)))

    @cached_property
    def grid(self) -> Grid:
        return self.cast.grid(shape_of(self.board))

    def look(self, action: Action | None = None, length: Ticks = 0) -> Look:
        """The cabinet around its symbols at rest, or around whatever `action` draws in their place."""
        return partial(self._nodes, action, length, self.cast.rest)

    def _nodes(
        self, action: Action | None, length: Ticks, rest: Rest, time: Ticks, elapsed: Ticks
    ) -> Iterator[Node]:
        for stamp, place in self._fittings:
            yield from stamp.at(time, place)
        yield from (action or self.symbols)(Moment(time, elapsed, length, rest))

    def play(self, action: Action, length: Ticks) -> None:
        if not self.show.is_seen:
            self.cast.scene.play(length)
            return
        self.sound(action, length)
        self.cast.scene.play(length, self.cast.player(), self.look(action, length))

    def sound(self, action: Action, length: Ticks) -> None:
        """Of the clips that it shows."""
        if self.cast.stamps.sounding:
            played: dict[str, Stamp] = {}
            list(action(Moment(self.show.now, 0, length, self.cast.rest, played)))
            self.cast.sound(played.values())

    def react(self, cells: Sequence[Cell], state: State, others: State, length: Ticks) -> None:
        """With `cells` in one state and the rest in another."""
        self.play(lambda at: self.reacting(at, cells, state, others), length)
        self.cast.settle()

    def reacting(
        self, at: Moment, cells: Iterable[Cell], state: State, others: State = "fade"
    ) -> Iterator[Node]:
        chosen = dict.fromkeys(cells)
        # Locked prizes lie on a glow that would show through them.
        yield from self.symbols(at, chosen, "idle" if others == "fade" and self.locked else others)
        for cell in chosen:
            yield from self.symbol(at, cell, state)

    def land(self, offsets: Mapping[int, Ticks], cells: Collection[Cell] | None = None) -> None:
        """These reels, or only `cells` of them, land that long from now."""
        show, cast = self.show, self.cast
        if not show.is_seen:
            return
        fast, earlier = show.log.switches_at(show.now).fast, cast.rest
        times = {reel: show.now + offset for reel, offset in offsets.items()}
        together = cells is None and earlier.cells is None
        cast.rest = Rest(earlier.since, {**earlier.landings, **times} if together else times, cells, fast)
        if cast.sounds_in("land"):
            for offset in set(offsets.values()):
                landing = (cell for cell in cells or self.grid.cells() if offsets.get(cell[0]) == offset)
                cast.sound(filter(None, (self._actors[cell].landing(fast) for cell in landing)), offset)

    def sound_spin(self) -> None:
        if self.cast.sounds_in("spin"):
            clips = ((actor, actor.clips["spin"]) for actor in self._actors.values())
            self.cast.sound(actor.stamp(clip, None) for actor, clip in clips if clip)

    def symbols(self, at: Moment, without: Collection[Cell] = (), state: State = "idle") -> list[Node]:
        nodes, places = [], self.grid.places
        if state == "idle" and not (without or is_watched()) and at.time >= self._still_from(at.rest):
            for cell, still in self._resting:
                nodes += still or self._actors[cell].nodes(at, state, cell, places[cell])
            return nodes
        for cell, actor in self._actors.items():
            if cell not in without:
                nodes += actor.nodes(at, state, cell, places[cell])
        return nodes

    def symbol(
        self,
        at: Moment,
        cell: Cell,
        state: State = "idle",
        *,
        other: Symbol | None = None,
        drop: float = 0,
        name: str = "",
        window: Window = None,
    ) -> list[Node]:
        """A cell's own symbol or another, which never lands, `drop` rows below its place."""
        grid, (reel, row) = self.grid, cell
        actor = self.cast.actor(other, self.bet, grid.cell) if other else self._actors[cell]
        if drop or name:
            place = Place(name or grid.places[cell].name, *grid.offset(reel, row + drop, grid.shape[reel]))
            return actor.nodes(at, state, None if other else cell, place, window, moves=True)
        return actor.nodes(at, state, cell, grid.places[cell], window)

    def clip(
        self, at: Moment, clip: str, layer: str, place: Place = MIDDLE, **arguments: Argument
    ) -> list[Node]:
        """A clip that fills the shot. It may ask for the size of the reels."""
        return _filling(at, self.stamp(clip, layer, at.length, **arguments), place)

    def cell_clip(self, at: Moment, clip: str, cell: Cell) -> list[Node]:
        return _filling(at, *self._on_cell(clip, cell, at.length))

    def reel_clip(self, at: Moment, clip: str, reel: int) -> list[Node]:
        return _filling(at, *self._on_reel(clip, reel, at.length))

    def stamp(self, clip: str, layer: str, length: Length = NEVER, /, **arguments: Argument) -> Stamp:
        sizes = {"width": self.grid.width, "height": self.grid.height}
        return self.cast.stamps.of(clip, layer, sizes | arguments, length)

    def _on_cell(
        self,
        clip: str,
        cell: Cell,
        length: Length = NEVER,
        layer: str = "under_symbols",
        multiplier: float = 0,
    ) -> tuple[Stamp, Place]:
        width, height = self.grid.cell
        arguments = {"cell_width": width, "size": height, "multiplier": multiplier}
        place = self.grid.places[cell]._replace(name=f"{clip}[{cell[0]}][{cell[1]}]")
        return self.cast.stamps.of(clip, layer, arguments, length, height), place

    def _on_reel(
        self, clip: str, reel: int, length: Length = NEVER, layer: str = "over_symbols"
    ) -> tuple[Stamp, Place]:
        grid = self.grid
        stamp = self.stamp(
            clip, layer, length, width=grid.cell_width, height=grid.height_of(grid.shape[reel])
        )
        return stamp, Place(f"{clip}[{reel}]", *grid.offset(reel, 0, 1))

    def _still_from(self, rest: Rest) -> Ticks:
        """When the last landing is over."""
        if not rest.landings:
            return -NEVER
        return max(rest.landings.values()) + self._longest_landing

    @cached_property
    def _longest_landing(self) -> Ticks:
        stamps = (actor.landing(False) for actor in set(self._actors.values()))
        return max((stamp.run.length for stamp in stamps if stamp), default=-NEVER)

    @cached_property
    def _actors(self) -> dict[Cell, Actor]:
        grid, actor = self.grid, self.cast.actor
        return {cell: actor(self.board[cell[0]][cell[1]], self.bet, grid.cell) for cell in grid.places}

    @cached_property
    def _resting(self) -> list[tuple[Cell, list[Node] | None]]:
        """With the nodes of those that do not move."""
        at, places = Moment(0, 0, 0, Rest()), self.grid.places
        return [
            (cell, actor.nodes(at, "idle", cell, places[cell]) if actor.is_still else None)
            for cell, actor in self._actors.items()
        ]

    @cached_property
    def _fittings(self) -> list[tuple[Stamp, Place]]:
        found = [(self.stamp("reel_frame", "reels"), MIDDLE)]
        found += [self._on_reel("reel_strip", reel, layer="under_symbols") for reel in range(len(self.board))]
        found += [self._on_reel("reel_held", reel) for reel in sorted(self.held_reels)]
        found += [self._on_cell("cell_locked", cell) for cell in sorted(self.locked)]
        for each in self.marks:
            found.append(self._on_cell("cell_marked", each.cell))
            if each.multiplier > 1:
                found.append(
                    self._on_cell("cell_multiplier", each.cell, NEVER, "over_symbols", each.multiplier)
                )
        return found


def _filling(at: Moment, stamp: Stamp, place: Place) -> list[Node]:
    if at.played is not None:
        at.played[stamp.run.name] = stamp
    return stamp.at(at.elapsed, place)
