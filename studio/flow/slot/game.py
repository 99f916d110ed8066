"""The slot's flow, from the splash to the next Spin."""

from typing import NoReturn

from studio.flow.hud import Meters
from studio.flow.opening import open_game
from studio.flow.slot.cabinet import Cabinet
from studio.flow.slot.cast import Cast
from studio.flow.slot.free_spins import present_free_spins
from studio.flow.slot.modules.hold_and_win import present_hold_and_win
from studio.flow.slot.reels import Reels
from studio.flow.slot.spin import present_spin, set_win
from studio.flow.slot.wins import present_total
from studio.rounds.slot import Feature, FreeSpins, Modifiers, SlotRound, SlotState, Symbol
from studio.timeline.director import Director
from studio.timeline.log import Press

_EMPTY_REELS = ((Symbol(name="X"),) * 3,) * 5


def play_slot(show: Director) -> NoReturn:
    if opening := show.take.opening:
        state, press = show.resume(opening, SlotState)
        cabinet = _cabinet(show, state, opening.bet)
    else:
        cabinet = _cabinet(show, open_game(show, SlotState), 0)
        press = _ready(cabinet)
    while True:
        state = SlotState.model_construct(
            balance=cabinet.meters.balance, board=cabinet.board, strips=cabinet.strips
        )
        with show.round(state, cabinet.meters.bet):
            cabinet = _play_round(cabinet, press)
            press = _ready(cabinet)


def _cabinet(show: Director, state: SlotState, bet: int) -> Cabinet:
    return Cabinet(
        show, Cast(show), state.board or _EMPTY_REELS, Meters(bet, 0, state.balance), state.strips, bet or 1
    )


def _ready(cabinet: Cabinet) -> Press:
    show = cabinet.show
    with show.phase("ready"):
        return show.await_press(cabinet.drawing(can_spin=True), show.duration("pause_ms"))


def _play_round(cabinet: Cabinet, press: Press) -> Cabinet:
    show = cabinet.show
    cabinet = cabinet.with_win(0).but(
        message="", held_reels=frozenset(), locked=frozenset(), modifiers=Modifiers()
    )
    show.set_tier(None)
    reels, first_phase = Reels(cabinet), len(show.phases)
    reels.start()
    with show.phase("spin_loop"):
        show.play(show.duration("least_ms"), reels.spinning())
        answer = show.await_answer(press.token, SlotState, reels.spinning())
    if (result := answer.round) is None:
        return cabinet
    show.notices += result.notices
    meters = Meters(result.cost, 0, answer.balance_in_play)
    cabinet = cabinet.but(meters=meters, bet=result.bet, payout=result.payout, strips=result.strips)
    set_win(cabinet, result.spin.win if result.spin else 0, show.phases[first_phase:])
    if result.spin:
        cabinet = present_spin(cabinet, reels, result.spin)
    for feature in result.features:
        set_win(cabinet, feature.win)
        cabinet = _present_feature(cabinet, feature, result)
    return _settle(cabinet, result, answer.balance)


def _present_feature(cabinet: Cabinet, feature: Feature, result: SlotRound) -> Cabinet:
    rules, is_capped = cabinet.rules, result.capped and feature.win == result.payout
    title = cabinet.show.caption("max_win" if is_capped else "feature_win")
    if not (rules.bonus if isinstance(feature, FreeSpins) else rules.hold_and_win):
        name = "free spins" if isinstance(feature, FreeSpins) else "Hold and Win"
        cabinet.show.notices.append(f"the round has {name}, which this project has switched off")
        return cabinet.but(board=feature.last_board)
    if isinstance(feature, FreeSpins):
        cabinet = present_free_spins(cabinet, feature, title)
    else:
        cabinet = present_hold_and_win(cabinet, feature, title)
    return cabinet.but(in_feature=False, counter=None, modifiers=Modifiers())


def _settle(cabinet: Cabinet, result: SlotRound, balance: int) -> Cabinet:
    """Whatever was presented on the way, the round ends on the server's payout and balance."""
    message = cabinet.say("round_win", result.payout) if result.payout else ""
    settled = cabinet.but(meters=Meters(result.cost, result.payout, balance), message=message)
    if cabinet.meters.win < result.payout:
        present_total(settled, result.payout, counts_up=True)
    elif not (result.payout or result.features):
        with cabinet.show.phase("no_win"):
            settled.play()
    return settled
