"""Cascade: each authoritative step is replayed as wins, remove, collapse and refill, then modifiers."""

from collections.abc import Iterator

from studio.flow.slot.cabinet import Cabinet
from studio.flow.slot.reels import react
from studio.flow.slot.wins import banner, present_wins
from studio.rounds.slot import Modifiers, Spin, Step, Tumble
from studio.timeline.motion import eased, hump
from studio.timeline.nodes import Art, Node

BURST_FRAMES = 8
REEL_LAG = 0.35
"""The part of a refill by which the last reel follows the first."""


def replay(cabinet: Cabinet, spin: Spin) -> Cabinet:
    """Ends on the spin's terminal board."""
    for number, step in enumerate(spin.steps, 1):
        with cabinet.show.scope(f"cascade[{number}]"):
            cabinet = _replay_step(cabinet, step)
    return cabinet


def leave_out(cabinet: Cabinet, spin: Spin) -> Cabinet:
    """With the module off: the first board's wins, and then the terminal board at once."""
    cabinet.show.notices.append("the round has cascades, which this project has switched off")
    if spin.steps[0].wins:
        present_wins(cabinet, spin.steps[0].wins)
    return cabinet.but(board=spin.last_board)


def apply_boost(cabinet: Cabinet, spin: Spin) -> Cabinet:
    if (boost := spin.boost) and not cabinet.rules.cascade:
        cabinet.show.notices.append("the round has cascade multipliers, which this project has switched off")
    elif boost:
        before = cabinet.money(spin.steps[-1].spin_win) if spin.steps else ""
        with cabinet.show.phase("modifier", "boost"):
            cabinet.play(lambda part: react(cabinet, boost.cells, "pulse", part))
            cabinet.play(lambda part: banner(cabinet, "MULTIPLIER", f"{before} ×{boost.multiplier:g}", part))
    return cabinet


def _replay_step(cabinet: Cabinet, step: Step) -> Cabinet:
    if step.wins:
        present_wins(cabinet, step.wins)
    cabinet = cabinet.but(message=f"CASCADE WIN {cabinet.money(step.spin_win)}")
    if step.tumble:
        cabinet = _tumble(cabinet, step.tumble)
    if step.modifiers and step.modifiers != cabinet.modifiers:
        cabinet = _modify(cabinet, step.modifiers)
    return cabinet


def _modify(before: Cabinet, modifiers: Modifiers) -> Cabinet:
    after, raised = before.but(modifiers=modifiers), set(modifiers.cells) - set(before.modifiers.cells)

    def action(part: float) -> Iterator[Node]:
        yield from after.symbols()
        yield from (after.glow(each.cell, hump(part)) for each in modifiers.cells if each in raised)
        if modifiers.multiplier not in (None, before.modifiers.multiplier):
            text, spot = f"×{modifiers.multiplier:g}", after.show.spots["win_labels"]
            yield after.caption(
                spot, "multiplier", text, 160, scale=0.6 + 0.6 * part, alpha=min(3 * hump(part), 1)
            )

    with after.show.phase("modifier"):
        after.play(action)
    return after


def _tumble(before: Cabinet, tumble: Tumble) -> Cabinet:
    show, grid, removed = before.show, before.grid, dict.fromkeys(tumble.removed)
    broken_reels = before.held_reels & {reel for reel, _ in removed}
    cabinet = before.but(held_reels=before.held_reels - broken_reels)
    refilled = cabinet.but(board=tumble.board)

    def gaps_below(reel: int, row: int) -> int:
        return sum((reel, below) in removed for below in range(row + 1, grid.shape[reel]))

    def remove(part: float) -> Iterator[Node]:
        size = grid.cell_height * 1.5
        burst = Art("burst", size, size, str(min(int(part * BURST_FRAMES), BURST_FRAMES - 1)))
        yield from (cabinet.wild_frame(reel, 1 - part) for reel in sorted(broken_reels))
        yield from cabinet.symbols(without=removed)
        for cell in removed:
            yield from cabinet.symbol(
                cell, scale=1 - eased(part, "Back.easeIn"), alpha=1 - eased(part, "Quad.easeIn")
            )
            yield grid.spot("over_symbols", *cell).node(f"burst{cell}", burst)

    def collapse(part: float) -> Iterator[Node]:
        fallen = eased(part, "Bounce")
        for cell in grid.cells():
            if cell not in removed:
                yield from cabinet.symbol(cell, drop=gaps_below(*cell) * fallen)

    def refill(part: float) -> Iterator[Node]:
        gaps = [gaps_below(reel, -1) for reel in range(len(grid.shape))]
        new = [(reel, row) for reel, count in enumerate(gaps) for row in range(count)]
        yield from refilled.symbols(without=new)
        for reel, row in new:
            fallen = eased((part - REEL_LAG * reel / len(gaps)) / (1 - REEL_LAG), "Bounce")
            yield from refilled.symbol((reel, row), drop=-gaps[reel] * (1 - fallen), window=grid.window(reel))

    for name, action in (
        ("cascade_remove", remove),
        ("cascade_collapse", collapse),
        ("cascade_refill", refill),
    ):
        with show.phase(name):
            cabinet.play(action)
    return refilled
