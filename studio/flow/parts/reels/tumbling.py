"""A cascade's movements: symbols burst, the others fall, new ones drop in, and cells' multipliers rise."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from msgspec.structs import replace

from studio.base.time import Ticks
from studio.flow.parts.reels.cabinet import Cabinet
from studio.flow.parts.reels.symbols import Moment
from studio.project.flow.symbol_watch import note_symbols_told_apart
from studio.rounds.slot import Board, Cell, shape_of
from studio.timeline.motion import eased
from studio.timeline.nodes import Node

REEL_LAG = 0.35
"""The part of a refill by which the last reel follows the first."""


def remove(before: Cabinet, removed: Sequence[Cell], length: Ticks) -> Cabinet:
    broken_reels = before.held_reels & {reel for reel, _ in removed}
    cabinet = replace(before, held_reels=before.held_reels - broken_reels) if broken_reels else before

    def bursting(at: Moment) -> Iterator[Node]:
        for reel in sorted(broken_reels):
            yield from cabinet.reel_clip(at, "reel_release", reel)
        yield from cabinet.reacting(at, removed, "remove", "idle")

    cabinet.play(bursting, length)
    return cabinet


def collapse(cabinet: Cabinet, removed: Sequence[Cell], length: Ticks) -> None:
    gone = set(removed)

    def falling(at: Moment) -> Iterator[Node]:
        fallen = eased(at.part, cabinet.grid.motion.cascade_ease)
        for reel, row in cabinet.grid.cells():
            if (reel, row) not in gone:
                gaps = sum((reel, below) in gone for below in range(row + 1, cabinet.grid.shape[reel]))
                yield from cabinet.symbol(at, (reel, row), drop=gaps * fallen)

    cabinet.play(falling, length)


def refilled(before: Cabinet, removed: Sequence[Cell], board: Board) -> Cabinet:
    """A symbol that the flow has put in a cell falls with it, unless the round changes that cell itself."""
    after = before.with_board(board)
    if not before.covered or shape_of(board) != shape_of(before.board):
        return after
    note_symbols_told_apart()
    shown, covered = {}, {}
    for (reel, row), symbol in dict(before.covered).items():
        fallen = row + len({cell for cell in removed if cell[0] == reel and cell[1] > row})
        if (reel, row) not in removed and board[reel][fallen] == symbol:
            shown[reel, fallen], covered[reel, fallen] = before.board[reel][row], symbol
    return replace(after.with_symbols(shown), covered=covered)


def refill(cabinet: Cabinet, removed: Sequence[Cell], length: Ticks) -> None:
    if not cabinet.show.is_seen:
        cabinet.cast.scene.play(length)
        return
    ease = cabinet.grid.motion.cascade_ease
    gaps, new, lags = _gaps(tuple(removed), len(cabinet.board))

    def dropping(at: Moment) -> Iterator[Node]:
        yield from cabinet.symbols(at, without=new)
        for reel, row in new:
            drop = -gaps[reel] * (1 - eased((at.part - lags[reel]) / (1 - REEL_LAG), ease))
            yield from cabinet.symbol(at, (reel, row), drop=drop, window=cabinet.grid.window(reel))

    falling = (1 - REEL_LAG) * _first_touch(ease)
    cabinet.land({reel: round(length * (lag + falling)) for reel, lag in lags.items()}, new)
    cabinet.play(dropping, length)


@lru_cache(256)
def _gaps(removed: tuple[Cell, ...], reels: int) -> tuple[dict[int, int], dict[Cell, None], dict[int, float]]:
    """How many symbols each reel lacks, the cells that they drop into, and how late each reel starts."""
    gaps = dict(sorted(Counter(reel for reel, _ in {*removed}).items()))
    new = {(reel, row): None for reel, count in gaps.items() for row in range(count)}
    return gaps, new, {reel: REEL_LAG * reel / reels for reel in gaps}


@cache
def _first_touch(ease: str) -> float:
    """The part of a fall after which it first arrives."""
    if ease == "Bounce.easeOut":
        return 1 / 2.75  # It only touches, so a search would miss it.
    return next(step / 100 for step in range(101) if eased(step / 100, ease) >= 0.99)


def raise_marks(before: Cabinet, after: Cabinet, length: Ticks) -> None:
    def rising(at: Moment) -> Iterator[Node]:
        yield from after.symbols(at)
        known = {(each.cell, each.multiplier) for each in before.marks}
        for each in after.marks:
            if (each.cell, each.multiplier) not in known:
                yield from after.cell_clip(at, "cell_raise", each.cell)

    after.play(rising, length)
