"""What every game does: it opens, takes one wager a round, and ends each on the server's amounts."""

from collections.abc import Callable
from typing import NoReturn

from studio.flow.directions import Timed
from studio.flow.fixtures import Fixtures, FixtureWatcher
from studio.flow.functions import functions_of
from studio.flow.opening import open_game
from studio.flow.performance import TOO_MUCH_WORK, OutOfWork, Performance
from studio.flow.placeholder import show_placeholder
from studio.flow.scene import Scene
from studio.flow.steps.phase import close_phase, open_phase
from studio.flow.steps.table import HANDLERS
from studio.flow.steps.waiting import await_answer, await_press, take_press, takes_bets
from studio.project.flow.common import PAUSE, PLACEHOLDER
from studio.project.flow.files import ROUND, Plain
from studio.project.flow.steps import StepPath
from studio.project.flow.values import StepFault
from studio.rounds.cards import TableState
from studio.rounds.slot import SlotState
from studio.timeline.director import Director
from studio.timeline.log import Press, ServerState


def set_scene(show: Director) -> Scene:
    scene, project = Scene(show), show.project
    for name, spec in project.outline.parts.items():
        scene.parts[name] = spec.player_class(scene, project.flow.parts.get(name))
    scene.players += [Fixtures(show), *scene.parts.values()]
    return scene


def _begin(scene: Scene, state: ServerState, bet: int) -> None:
    scene.clear()
    scene.unfinished.clear()
    for part in scene.parts.values():
        part.begin(state, bet)


def _give_up(scene: Scene) -> None:
    if scene.in_phase:
        close_phase(scene)
    scene.overlapping = scene.show.in_feature = False
    scene.show.back_to_the_round()


def _await_least_length(scene: Scene) -> None:
    scene.show.await_least_length(scene.drawing())


def _finish(scene: Scene) -> None:
    for part in scene.parts.values():
        part.finish()


class Session:
    def __init__(self, show: Director, probe: Callable[[Performance, StepPath], None] | None = None) -> None:
        """`probe` is told of each step before it is played."""
        project, outline = show.project, show.project.outline
        self._show, self._playing = show, (playing := Performance(set_scene(show), HANDLERS))
        playing.functions.update(project.flow.derived("functions", outline, functions_of, outline))
        if probe:
            playing.probe = lambda path: probe(playing, path)
        self._watcher = FixtureWatcher(playing)
        playing.before_time, self.directions = self._watcher.refresh, playing.directions
        middle = show.size.width / 2, show.size.height / 2
        self._starting = {
            **{name: each.start for name, each in outline.variables.items()},
            **project.facts(),
            **playing.parts,
            "stage": {"width": show.size.width, "height": show.size.height, "middle": middle},
            "press": None,
            "waits_for": "",
        }

    def play(self) -> NoReturn:
        """Round after round, until the log runs out."""
        show, playing = self._show, self._playing
        kind: type[ServerState] = TableState if show.project.settings.bets_in_stages else SlotState
        if opening := show.take.opening:
            state, press = playing.direct(lambda scene: scene.show.resume(opening, kind))
            carried = state, opening.bet, opening.kept
        else:
            self._begin(playing.direct(lambda scene: open_game(scene.show, kind)), 0, {})
            press, carried = self._ready(), self._carried()
        while True:
            playing.direct(lambda scene, *given: scene.show.begin_round(*given), *carried)
            self._begin(*carried)
            take_press(playing, press)
            self._present()
            self._settle()
            if show.project.least_game_ms:
                playing.spend_time((), _await_least_length)
            press, carried = self._ready(), self._carried()

    def strike(self) -> None:
        """Nothing more can be played, and so nothing is left in a cycle."""
        self._playing.before_time = lambda: None
        self._playing.scene.strike()

    def _begin(self, state: ServerState, bet: int, kept: dict[str, Plain]) -> None:
        playing, win = self._playing, 0
        if isinstance(state, TableState):
            bet, win = sum(each.stake for each in state.bets), state.win
        playing.staying.clear()
        playing.playings.clear()
        playing.answer, playing.work, playing.owners["round"] = state, 0, object()
        playing.values.clear()
        playing.values.update(
            self._starting, answer=state, round=getattr(state, "round", None), bet=bet, payout=win
        )
        playing.values.update(bet_meter=bet, win_meter=win, balance_meter=state.balance)
        playing.values.update({name: kept[name] for name in self._kept_names() if name in kept})
        self._watcher.begin()
        playing.direct(_begin, state, bet)

    def _kept_names(self) -> list[str]:
        outline = self._playing.outline
        return [
            name
            for name, each in outline.variables.items()
            if each.kept and self._starting[name] is each.start
        ]

    def _carried(self) -> tuple[ServerState, int, dict[str, Plain]]:
        playing = self._playing
        state, kept = playing.answer, {name: playing.values.get(name) for name in self._kept_names()}
        for part in playing.parts.values():
            state = part.carried(state)
        plain = {
            name: value[:500] if isinstance(value, str) else value
            for name, value in kept.items()
            if value is None or isinstance(value, str | int | float)
        }
        return state, playing.values["bet_meter"], plain

    def _present(self) -> None:
        playing = self._playing
        try:
            if ROUND not in playing.outline.routines:
                raise StepFault(f"there is no routine {ROUND!r}, with which every round starts")
            playing.call(playing.outline.routines[ROUND])
        except StepFault as fault:
            playing.fault(("flow",), fault.cause)
        except OutOfWork:
            playing.fault(playing.at, TOO_MUCH_WORK)
            playing.direct(_give_up)
            self._watcher.begin()
        playing.work = 0

    def _settle(self) -> None:
        """Whatever was presented on the way, the round ends on the server's payout and balance."""
        show, playing = self._show, self._playing
        values = playing.values
        while playing.press or takes_bets(playing.answer):
            playing.direct(open_phase, PLACEHOLDER)
            if playing.press is None:
                take_press(playing, await_press(playing, (), Timed("show_ms", PLACEHOLDER)))
            await_answer(playing, ())
            playing.direct(close_phase)
        playing.direct(_finish)
        answer, unshown = playing.answer, values["win_meter"] < values["payout"]
        if isinstance(answer, TableState) or answer.round:
            cost = values["bet"] if isinstance(answer, TableState) or not answer.round else answer.round.cost
            values.update(bet_meter=cost, win_meter=values["payout"], balance_meter=answer.balance)
            if unshown:
                amount = show.project.settings.currency.show(values["payout"])
                show.notices.append("the flow does not show the whole payout, so a placeholder does")
                playing.spend_time((), show_placeholder, f"WIN {amount}", [], {})

    def _ready(self) -> Press:
        self._playing.direct(open_phase, "ready")
        press = await_press(self._playing, (), Timed(PAUSE, "ready"))
        self._playing.direct(close_phase)
        return press
