"""What the game's own controls do, in play by hand."""

from studio.base.errors import InputError
from studio.flow.hud import STAKE_DOWN, STAKE_UP
from studio.play.by_hand import HandPlay
from ui.workbench import Workbench


def press(bench: Workbench, control: str) -> None:
    programme, transport, timeline = bench.programme, bench.transport, bench.transport.timeline
    if programme.hand is None:
        return
    if control in (STAKE_DOWN, STAKE_UP):
        settings = timeline.project.settings
        programme.set_stake(settings.next_stake(programme.switches.stake, control == STAKE_UP))
    elif programme.hand.pending:
        return
    elif transport.time >= timeline.awaited_from and timeline.awaited == "dismissal":
        programme.skip()
    elif transport.time >= timeline.awaited_from:
        _send(bench, programme.hand, control)
    elif transport.speakers.horizon() < programme.last_entry_at():
        bench.notice.emit("That moment has been played already. Press End to go to the present.")


def _send(bench: Workbench, hand: HandPlay, control: str) -> None:
    stake = bench.programme.switches.stake
    try:
        request = hand.house.request(control, stake)
    except InputError as error:
        bench.notice.emit(f"Not taken: {error}.")
    else:
        bench.programme.set_stake(request.stake or stake)
        hand.send(request)
    if not bench.transport.playing:
        bench.transport.toggle_play()
