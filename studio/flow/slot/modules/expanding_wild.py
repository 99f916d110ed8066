"""Expanding Wild: each new wild is revealed, then fills its reel, from left to right, before the wins."""

from collections.abc import Iterator, Sequence

from studio.flow.slot.cabinet import Cabinet
from studio.flow.slot.symbols import Moment
from studio.rounds.slot import Expansion, Spin, expanded
from studio.timeline.motion import between, eased
from studio.timeline.nodes import Node


def keep_held(cabinet: Cabinet, spin: Spin) -> Cabinet:
    """Before a spin: only the reels whose wilds it holds stay still."""
    return cabinet.but(
        held_reels=cabinet.held_reels & {each.cell[0] for each in spin.expansions if each.held}
    )


def hold(cabinet: Cabinet, spin: Spin) -> Cabinet:
    """As the reels stop: held reels are full already, and each new wild shows in its one cell."""
    if not cabinet.rules.expanding_wild:
        return cabinet
    board = [list(reel) for reel in cabinet.board]
    for each in spin.expansions:
        board[each.cell[0]][each.cell[1]] = each.symbol
    held = [each for each in spin.expansions if each.held]
    return _filled(cabinet.but(board=tuple(map(tuple, board)), held_reels=frozenset()), held)


def expand(cabinet: Cabinet, spin: Spin) -> Cabinet:
    show = cabinet.show
    if spin.expansions and not cabinet.rules.expanding_wild:
        show.notices.append("the round has expanding wilds, which this project has switched off")
        return cabinet.but(board=spin.expanded_board)
    new = sorted((each for each in spin.expansions if not each.held), key=lambda each: each.cell)
    if new:
        with show.phase("wild_reveal"):
            cabinet.react([each.cell for each in new], "reveal")
    for each in new:
        _expand_one(cabinet, each)
        cabinet = _filled(cabinet, [each])
    return cabinet


def _expand_one(cabinet: Cabinet, wild: Expansion) -> None:
    reel, source = wild.cell
    cells = [(reel, row) for row in range(len(cabinet.board[reel]))]

    def action(at: Moment) -> Iterator[Node]:
        spread = eased(at.part, "Cubic")
        yield from cabinet.symbols(at, without=cells)
        yield from cabinet.reel_clip(at, "reel_expand", reel)
        for cell in cells:
            if cell != wild.cell:
                yield from cabinet.symbol(at, cell, "cover")
        for cell in sorted(cells, key=lambda cell: -abs(cell[1] - source)):
            drop = between(source - cell[1], 0, spread)
            yield from cabinet.symbol(at, cell, other=wild.symbol, drop=drop, name=f"wild[{cell[1]}]")

    with cabinet.show.phase("wild_expand", reel, reel=reel) as phase:
        middle = cabinet.grid.reel_spot("symbols", reel)
        phase.focus = middle.x, middle.y
        cabinet.play(action)


def _filled(cabinet: Cabinet, wilds: Sequence[Expansion]) -> Cabinet:
    reels = {each.cell[0] for each in wilds}
    return cabinet.but(board=expanded(cabinet.board, wilds), held_reels=cabinet.held_reels | reels)
