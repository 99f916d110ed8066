"""The steps `wait` and `wait_for`."""

from studio.flow.directions import Length, ticks
from studio.flow.performance import Performance
from studio.flow.scene import Scene
from studio.project.flow.common import PAUSE
from studio.project.flow.steps import StepPath, WaitForStep, WaitStep
from studio.project.flow.values import StepFault
from studio.rounds.cards import TableState
from studio.timeline.log import Press, ServerState


def play_wait(playing: Performance, step: WaitStep, path: StepPath) -> None:
    playing.require_phase()
    playing.spend(10)
    playing.spend_time(path, let_pass, playing.length(step.wait))


def let_pass(scene: Scene, length: Length) -> None:
    scene.play(ticks(scene.show, length))


def play_wait_for(playing: Performance, step: WaitForStep, path: StepPath) -> None:
    playing.require_phase()
    if step.wait_for == "answer":
        await_answer(playing, path)
    elif playing.press or not takes_bets(playing.answer):
        # The next press would be a second wager.
        raise StepFault(
            "only a round that still takes bets can wait for a press, once the server has answered"
        )
    else:
        take_press(playing, await_press(playing, path, playing.length(PAUSE)))


def takes_bets(answer: ServerState) -> bool:
    return isinstance(answer, TableState) and answer.takes_bets


def await_press(playing: Performance, path: StepPath, pause: Length) -> Press:
    playing.values["waits_for"] = "press"
    press: Press = playing.spend_time(
        path, lambda scene: scene.show.await_press(scene.drawing(), ticks(scene.show, pause))
    )
    playing.values["waits_for"] = ""
    return press


def take_press(playing: Performance, press: Press) -> None:
    playing.press, playing.values["press"] = press, press.request
    playing.presses += 1


def await_answer(playing: Performance, path: StepPath) -> None:
    """A wager that is answered with a whole round sets the meters. Bets in stages leave that to the flow."""
    if (press := playing.press) is None:
        return
    values = playing.values
    values["waits_for"] = "answer"
    answer = playing.spend_time(path, _answered, press.token, type(playing.answer))
    playing.press, playing.answer = None, answer
    values.update(waits_for="", answer=answer)
    if isinstance(answer, TableState):
        values.update(payout=answer.win, bet=sum(each.stake for each in answer.bets))
    else:
        values["round"] = result = answer.round
        if result:
            playing.show.notices += result.notices
            values.update(payout=result.payout, bet=result.bet)
            values.update(bet_meter=result.cost, win_meter=0, balance_meter=answer.balance_in_play)


def _answered(scene: Scene, token: int, kind: type[ServerState]) -> ServerState:
    answer = scene.show.await_answer(token, kind, scene.drawing())
    for part in scene.parts.values():
        part.answered(answer)
    return answer
