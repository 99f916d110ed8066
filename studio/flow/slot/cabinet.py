"""The slot as it stands at one moment, and how its parts are drawn."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from operator import attrgetter
from typing import Any, TypeAlias

from studio.base.time import Ticks
from studio.flow.hud import Meters, hud
from studio.flow.scenery import DISPLAY_FONT, GOLD, background
from studio.flow.slot.grid import Grid
from studio.project.slot_rules import SlotRules
from studio.rounds.slot import Board, Cell, Modifiers, Strips, Symbol, shape_of
from studio.timeline.director import Director
from studio.timeline.motion import progress
from studio.timeline.nodes import Art, Fill, Label, Node
from studio.timeline.phases import Draw
from studio.timeline.spots import Spot

FRAME_MARGIN, FRAME_CORNER, GLOW_MARGIN = 34, 64, 16
BLUR = 0.3
DIMMED = 0.35
BACKING = 0x05030F

Action: TypeAlias = Callable[[float], Iterable[Node]]
"""The symbols and whatever else moves, given how far through its phase it is, from 0 to 1."""


@dataclass(frozen=True)
class Cabinet:
    show: Director
    board: Board
    meters: Meters
    strips: Strips = ()
    bet: int = 1
    payout: int = 0
    in_feature: bool = False
    counter: tuple[str, str] | None = None
    """A caption and a value."""
    message: str = ""
    modifiers: Modifiers = field(default_factory=Modifiers)
    held_reels: frozenset[int] = frozenset()
    """Those filled by an expanded wild."""
    locked: frozenset[Cell] = frozenset()

    def but(self, **changes: Any) -> "Cabinet":
        """As `dataclasses.replace`, which would take a sixth of a long round's layout."""
        other = object.__new__(Cabinet)
        vars(other).update(zip(_FIELDS, _values_of(self), strict=True), **changes)
        return other

    def with_win(self, total: int) -> "Cabinet":
        return self.but(meters=self.meters._replace(win=min(total, self.payout)))

    def money(self, amount: int) -> str:
        """At the cap a round's wins add up to more than it pays, and no more than that is ever shown."""
        return self.show.project.settings.currency.show(min(amount, self.payout))

    @property
    def rules(self) -> SlotRules:
        return self.show.project.settings.slot or SlotRules()

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.show, shape_of(self.board))

    def drawing(
        self, moving: Callable[[Ticks], Iterable[Node]] | None = None, can_spin: bool = False
    ) -> Draw:
        """The cabinet around symbols that stand still, or around whatever `moving` draws in their place."""
        start = self.show.now

        def draw(elapsed: Ticks) -> Iterator[Node]:
            yield from self.housing(start + elapsed, can_spin)
            yield from moving(elapsed) if moving else self.symbols()

        return draw

    def play(self, action: Action | None = None, duration: str = "show_ms") -> None:
        """Play one of the current phase's durations."""
        length = self.show.duration(duration)
        self.show.play(
            length, self.drawing((lambda elapsed: action(progress(elapsed, length))) if action else None)
        )

    def housing(self, time: Ticks, can_spin: bool = False) -> Iterator[Node]:
        yield from self._fittings
        yield from hud(self.show, self.meters, time, "SPIN", can_spin)

    def symbols(self, without: Collection[Cell] = (), alpha: float = 1) -> Iterator[Node]:
        if not without and alpha == 1:
            return iter(self._resting)
        return (
            node
            for cell in self.grid.cells()
            if cell not in without
            for node in self.symbol(cell, alpha=alpha)
        )

    def symbol(
        self,
        cell: Cell,
        symbol: Symbol | None = None,
        *,
        drop: float = 0,
        name: str = "",
        blurred: bool = False,
        **pose: Any,
    ) -> Iterator[Node]:
        """A cell's own symbol or another, `drop` rows below its place, with any value that it carries."""
        reel, row = cell
        symbol, size = symbol or self.board[reel][row], self.grid.cell_height
        spot, name = self.grid.spot("symbols", reel, row + drop), name or f"cell[{reel}][{row}]"
        yield spot.node(name, Art("symbols", size, size, symbol.name, blur=BLUR if blurred else 0), **pose)
        if blurred:
            return
        if symbol.jackpot or symbol.prize:
            text = (symbol.jackpot or "").upper() or self.show.project.settings.currency.digits(
                symbol.prize or 0
            )
            yield spot.node(
                f"{name}.value", Label(text, size * 0.3, font=DISPLAY_FONT, max_width=size * 0.7), **pose
            )
        elif (symbol.multiplier or 1) > 1:
            yield from tag(
                spot.moved(size * 0.2, size * 0.33), name, f"×{symbol.multiplier:g}", size * 0.26, **pose
            )

    def glow(self, cell: Cell, alpha: float = 1, name: str = "glow") -> Node:
        grid = self.grid
        art = Art("cell_glow", grid.cell_width + GLOW_MARGIN, grid.cell_height + GLOW_MARGIN, border=32)
        return grid.spot("under_symbols", *cell).node(f"{name}[{cell[0]}][{cell[1]}]", art, alpha=alpha)

    def reel_glow(self, reel: int, alpha: float = 1, name: str = "glow") -> Node:
        grid = self.grid
        height = grid.cell_height * grid.shape[reel]
        art = Art("reel_glow", grid.cell_width + 3 * GLOW_MARGIN, height + 3 * GLOW_MARGIN, border=56)
        return grid.reel_spot("over_symbols", reel).node(f"{name}[{reel}]", art, alpha=alpha)

    def wild_frame(self, reel: int, strength: float = 1) -> Node:
        return self.reel_glow(reel, 0.8 * strength, "held")

    def caption(self, spot: Spot, name: str, text: str, size: float = 44, **pose: Any) -> Node:
        return spot.node(name, Label(text, size, font=DISPLAY_FONT, max_width=self.grid.width), **pose)

    @cached_property
    def _resting(self) -> list[Node]:
        return [node for cell in self.grid.cells() for node in self.symbol(cell)]

    @cached_property
    def _fittings(self) -> list[Node]:
        show, grid = self.show, self.grid
        frame = Art(
            "reel_frame", grid.width + 2 * FRAME_MARGIN, grid.height + 2 * FRAME_MARGIN, border=FRAME_CORNER
        )
        nodes = [
            background(show, "bonus_background" if self.in_feature else "background"),
            show.spots["reels"].node("frame", frame),
            show.spots["title"].node("picture", Art("logo", 640, 300)),
        ]
        for reel, rows in enumerate(grid.shape):
            strip = Fill(grid.cell_width - 6, grid.cell_height * rows, 0xFFFFFF, 8)
            nodes.append(grid.reel_spot("under_symbols", reel).node(f"strip[{reel}]", strip, alpha=0.06))
        nodes += [self.wild_frame(reel) for reel in sorted(self.held_reels)]
        nodes += [self.glow(cell, 0.8, "lock") for cell in sorted(self.locked)]
        for each in self.modifiers.cells:
            badge = grid.spot("over_symbols", *each.cell).moved(
                -grid.cell_width * 0.26, -grid.cell_height * 0.32
            )
            nodes.append(self.glow(each.cell, 0.45, "modifier"))
            if each.multiplier > 1:
                nodes += tag(badge, f"modifier{each.cell}", f"×{each.multiplier:g}", grid.cell_height * 0.34)
        if self.counter:
            nodes += _panel(show.spots["counter"], *self.counter)
        if self.modifiers.multiplier is not None:
            nodes += _panel(show.spots["multiplier"], "MULTIPLIER", f"×{self.modifiers.multiplier:g}")
        if self.message:
            nodes.append(self.say(self.message))
        return nodes

    def say(self, text: str) -> Node:
        return self.show.spots["message"].node("text", Label(text, 22, GOLD, bold=True, max_width=640))


_FIELDS = [each.name for each in fields(Cabinet)]
_values_of = attrgetter(*_FIELDS)


def tag(spot: Spot, name: str, text: str, size: float, alpha: float = 1, **pose: Any) -> Iterator[Node]:
    """Gold figures on a dark pill, so that they read over any symbol."""
    backing = Fill(size * (0.55 * len(text) + 0.5), size * 1.1, BACKING, size / 2)
    yield spot.node(f"{name}.backing", backing, alpha=0.8 * alpha, **pose)
    yield spot.node(f"{name}.value", Label(text, size, font=DISPLAY_FONT), alpha=alpha, **pose)


def _panel(spot: Spot, caption: str, value: str) -> Iterator[Node]:
    yield spot.node("picture", Art("panel", 176, 112))
    yield spot.moved(0, -24).node("caption", Label(caption, 15, GOLD, bold=True, max_width=130))
    yield spot.moved(0, 14).node("value", Label(value, 50, font=DISPLAY_FONT, max_width=130))


def read_board(nodes: Sequence[Node]) -> dict[str, Any]:
    """The symbols that a frame shows at rest, as `[reel][row]`."""
    cells = {
        (int(found[1]), int(found[2])): node.content.frame
        for node in nodes
        if isinstance(node.content, Art)
        and (found := re.fullmatch(r"symbols\.cell\[(\d+)\]\[(\d+)\]", node.id))
    }
    reels: dict[int, list[str]] = {}
    for (reel, _), name in sorted(cells.items()):
        reels.setdefault(reel, []).append(name)
    return {"board": list(reels.values())}
