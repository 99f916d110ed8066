"""One spin's result, paid or free, and the order in which the modules hand over.

Reels stop; wilds expand; then, for each step, its wins and its cascade; board multipliers; the big win and
the total; the trigger. Hold and Win and free spins follow the paid spin, in the round's own order.
"""

from collections.abc import Sequence

from studio.flow.slot.cabinet import Cabinet
from studio.flow.slot.modules import cascade, expanding_wild
from studio.flow.slot.popups import announce, present_big_win
from studio.flow.slot.reels import Reels
from studio.flow.slot.wins import present_total, present_wins
from studio.rounds.slot import Spin, Trigger
from studio.timeline.phases import Phase


def present_spin(cabinet: Cabinet, reels: Reels, spin: Spin, spins_before: int = 0) -> Cabinet:
    """From the turning reels to the spin's final state. `spins_before` is the free spins awarded so far."""
    show, rules = cabinet.show, cabinet.rules
    trigger = spin.trigger if rules.bonus and spin.trigger and spin.trigger.spins > spins_before else None
    cascades = any(step.tumble for step in spin.steps)
    replays = cascades and rules.cascade
    cabinet = expanding_wild.hold(cabinet.but(board=spin.board, modifiers=spin.modifiers), spin)
    with show.step():
        reels.stop(cabinet, spin)
        cabinet = expanding_wild.expand(cabinet, spin)
        # A trigger's symbols lie on the last board, so it cannot come before a cascade that is shown.
        if replays:
            cabinet = cascade.replay(cabinet, spin)
        if trigger and rules.order == "trigger_first":
            _present_trigger(
                cabinet.but(board=spin.last_board) if cascades else cabinet, trigger, spins_before
            )
        if not cascades:
            for step in spin.steps:
                if step.wins:
                    present_wins(cabinet, step.wins)
        elif not replays:
            cabinet = cascade.leave_out(cabinet, spin)
        cabinet = _present_result(cascade.apply_boost(cabinet, spin), spin)
    if trigger and rules.order == "win_first":
        _present_trigger(cabinet, trigger, spins_before)
    return cabinet


def set_win(cabinet: Cabinet, win: int, waiting: Sequence[Phase] = ()) -> None:
    """What the phases to come are about."""
    cabinet.show.set_tier(tier_of(cabinet, win), waiting, min(win, cabinet.payout), cabinet.bet)


def tier_of(cabinet: Cabinet, win: int) -> str:
    reached = cabinet.rules.big_win.tiers_reached(win := min(win, cabinet.payout), cabinet.bet)
    return next(reversed(reached), "small" if win else "none")


def _present_result(before: Cabinet, spin: Spin) -> Cabinet:
    win = min(spin.win, before.payout)
    after = before.with_win(spin.total).but(message=before.say("spin_win", win) if win else "")
    tiers = before.rules.big_win.tiers_reached(win, before.bet)
    if tiers:
        present_big_win(before, after, win, [*tiers][-1])
    if win:
        present_total(after, win, counts_up=not tiers)
    return after


def _present_trigger(cabinet: Cabinet, trigger: Trigger, spins_before: int) -> None:
    with cabinet.show.phase("retrigger" if cabinet.in_feature else "bonus_trigger", spins=trigger.spins):
        cabinet.react(trigger.cells, "trigger", duration="symbols_ms" if cabinet.in_feature else "show_ms")
        if cabinet.in_feature:
            announce(cabinet, "retrigger", spins=trigger.spins - spins_before)
