"""Cascade: each authoritative step is replayed as wins, remove, collapse and refill, then modifiers."""

from collections import Counter
from collections.abc import Iterator

from studio.flow.slot.cabinet import Cabinet
from studio.flow.slot.symbols import Moment
from studio.flow.slot.wins import present_wins
from studio.rounds.slot import Modifiers, Spin, Step, Tumble
from studio.timeline.motion import eased
from studio.timeline.nodes import Node

REEL_LAG = 0.35
"""The part of a refill by which the last reel follows the first."""
FIRST_BOUNCE = 1 / 2.75
"""The part of the Bounce ease after which it first touches."""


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
            cabinet.react(boost.cells, "boost")
            cabinet.play(
                lambda at: (
                    cabinet.symbols(at)
                    + cabinet.clip(
                        at, "multiplier_banner", "win_labels", win=before, multiplier=boost.multiplier
                    )
                )
            )
    return cabinet


def _replay_step(cabinet: Cabinet, step: Step) -> Cabinet:
    if step.wins:
        present_wins(cabinet, step.wins)
    cabinet = cabinet.but(message=cabinet.say("cascade_win", step.spin_win))
    if step.tumble:
        cabinet = _tumble(cabinet, step.tumble)
    if step.modifiers and step.modifiers != cabinet.modifiers:
        cabinet = _modify(cabinet, step.modifiers)
    return cabinet


def _modify(before: Cabinet, modifiers: Modifiers) -> Cabinet:
    after, raised = before.but(modifiers=modifiers), set(modifiers.cells) - set(before.modifiers.cells)

    def action(at: Moment) -> Iterator[Node]:
        yield from after.symbols(at)
        for each in modifiers.cells:
            if each in raised:
                yield from after.cell_clip(at, "cell_raise", each.cell)
        if modifiers.multiplier is not None and modifiers.multiplier != before.modifiers.multiplier:
            yield from after.clip(at, "multiplier_change", "win_labels", multiplier=modifiers.multiplier)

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

    def remove(at: Moment) -> Iterator[Node]:
        for reel in sorted(broken_reels):
            yield from cabinet.reel_clip(at, "reel_release", reel)
        yield from cabinet.reacting(at, removed, "remove", "idle")

    def collapse(at: Moment) -> Iterator[Node]:
        fallen = eased(at.part, "Bounce")
        for cell in grid.cells():
            if cell not in removed:
                yield from cabinet.symbol(at, cell, drop=gaps_below(*cell) * fallen)

    gaps = Counter(reel for reel, _ in removed)
    new = dict.fromkeys((reel, row) for reel in sorted(gaps) for row in range(gaps[reel]))
    lags = {reel: REEL_LAG * reel / len(grid.shape) for reel in gaps}

    def refill(at: Moment) -> Iterator[Node]:
        yield from refilled.symbols(at, without=new)
        for reel, row in new:
            drop = -gaps[reel] * (1 - eased((at.part - lags[reel]) / (1 - REEL_LAG), "Bounce"))
            yield from refilled.symbol(at, (reel, row), drop=drop, window=grid.window(reel))

    with show.phase("cascade_remove"):
        cabinet.play(remove)
    with show.phase("cascade_collapse"):
        cabinet.play(collapse)
    with show.phase("cascade_refill"):
        length, falling = show.duration("show_ms"), (1 - REEL_LAG) * FIRST_BOUNCE
        refilled.land({reel: round(length * (lag + falling)) for reel, lag in lags.items()}, new)
        cabinet.play(refill)
    return refilled
