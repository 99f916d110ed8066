"""Wilds that fill their reels."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from studio.base.time import Ticks
from studio.flow.parts.reels.cabinet import Cabinet
from studio.flow.parts.reels.symbols import Moment
from studio.rounds.slot import Expansion, expanded
from studio.timeline.motion import between, eased
from studio.timeline.nodes import Node


def kept_held(cabinet: Cabinet, wilds: Sequence[Expansion]) -> Cabinet:
    return replace(cabinet, held_reels=cabinet.held_reels & {each.cell[0] for each in wilds if each.held})


def with_wilds(cabinet: Cabinet, wilds: Sequence[Expansion]) -> Cabinet:
    """Held reels are full already, and each new wild shows in its one cell."""
    if not (wilds or cabinet.held_reels):
        return cabinet
    landed = replace(cabinet.with_symbols({each.cell: each.symbol for each in wilds}), held_reels=frozenset())
    return _filled(landed, [each for each in wilds if each.held])


def expanded_over(cabinet: Cabinet, wild: Expansion, length: Ticks) -> Cabinet:
    reel, source = wild.cell
    cells = [(reel, row) for row in range(len(cabinet.board[reel]))]

    def spreading(at: Moment) -> Iterator[Node]:
        spread = eased(at.part, cabinet.grid.motion.expand_ease)
        yield from cabinet.symbols(at, without=cells)
        yield from cabinet.reel_clip(at, "reel_expand", reel)
        for cell in cells:
            if cell != wild.cell:
                yield from cabinet.symbol(at, cell, "cover")
        for cell in sorted(cells, key=lambda cell: -abs(cell[1] - source)):
            drop = between(source - cell[1], 0, spread)
            yield from cabinet.symbol(at, cell, other=wild.symbol, drop=drop, name=f"wild[{cell[1]}]")

    middle = cabinet.grid.reel_spot("symbols", reel)
    cabinet.show.current.focus = middle.x, middle.y
    cabinet.play(spreading, length)
    return _filled(cabinet, [wild])


def _filled(cabinet: Cabinet, wilds: Sequence[Expansion]) -> Cabinet:
    reels = {each.cell[0] for each in wilds}
    return replace(cabinet, board=expanded(cabinet.board, wilds), held_reels=cabinet.held_reels | reels)
