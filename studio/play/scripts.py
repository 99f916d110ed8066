"""Ready-made logs: a scenario, played against the stand-in server."""

from collections.abc import Callable

from studio.base.accents import composed
from studio.base.errors import InputError
from studio.base.time import Ticks
from studio.project.project import Project
from studio.project.scenario import Scenario
from studio.rounds.cards import STAGES, CardRound
from studio.rounds.requests import Request
from studio.rounds.server.card_table import CardServer
from studio.rounds.server.slot_machine import SlotServer, idle_board
from studio.rounds.slot import SlotRound
from studio.timeline.log import SESSION_TOKEN, Answer, Entry, Press


def find_scenario(project: Project, name: str) -> Scenario:
    if scenario := project.scenarios.get(composed(name)):
        return scenario
    raise InputError(f"there is no scenario {name!r}; the project has {', '.join(project.scenarios)}")


def showpiece(project: Project) -> str | None:
    """The scenario to show first: the template's best win, if the project still has it."""
    return next((name for name in ("big-win", "win", *project.scenarios) if name in project.scenarios), None)


def scripted_log(
    project: Project, scenario: Scenario, answer_delay: Ticks, declined: Callable[[InputError], None]
) -> tuple[Entry, ...]:
    """A bet that the server declines is told to `declined`, and left out."""
    server = _server_for(scenario.round, project.settings.start_balance)
    log: list[Entry] = [Answer(token=SESSION_TOKEN, state=server.state)]
    for token, request in enumerate(_requests(scenario), SESSION_TOKEN + 1):
        try:
            state = server.handle(request)
        except InputError as error:
            if request.action != "bet":
                raise
            declined(error)
        else:
            log += [Press(token=token, request=request), Answer(token=token, state=state, delay=answer_delay)]
    return tuple(log)


def _server_for(result: CardRound | SlotRound, balance: int) -> CardServer | SlotServer:
    if isinstance(result, CardRound):
        return CardServer(iter([result]), balance)
    return SlotServer(lambda _stake: result, balance, idle_board(result), result.strips)


def _requests(scenario: Scenario) -> list[Request]:
    if isinstance(scenario.round, SlotRound):
        return [Request(action="wager", stake=scenario.round.bet)]
    requests = [Request(action="wager")]
    for stage in STAGES[:-1]:
        bets = (bet for bet in scenario.bets if bet.stage == stage)
        requests += [Request(action="bet", hand=bet.hand, stake=bet.stake) for bet in bets]
        requests.append(Request(action="advance"))
    return requests
