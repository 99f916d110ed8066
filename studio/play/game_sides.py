"""Each game's side of play by hand: where its rounds come from, and what its controls ask for."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Generic, TypeAlias, TypeVar

from studio.base.errors import InputError
from studio.flow.hud import BET_ON
from studio.project.flow.parts.reels import Anticipation
from studio.project.project import Project
from studio.project.scenario import Round, Scenario
from studio.rounds.cards import CardRound
from studio.rounds.requests import Request
from studio.rounds.server.card_dealer import deal_round
from studio.rounds.server.card_table import CardServer, check_bet
from studio.rounds.server.slot.maths import spin_round
from studio.rounds.server.slot.outcomes import OUTCOMES
from studio.rounds.server.slot.paytable import REELS
from studio.rounds.server.slot.plans import Game
from studio.rounds.server.slot_machine import SlotServer, idle_board
from studio.rounds.slot import SlotRound

R = TypeVar("R", CardRound, SlotRound)


def game_of(project: Project) -> Game:
    anticipation = project.reels.anticipation if project.reels else Anticipation()
    eligible = anticipation.eligible_reels
    return Game(
        project.has_on("free_spins"),
        project.has_on("hold_and_win"),
        project.has_on("expanding_wild"),
        project.has_on("cascade"),
        anticipation.required,
        anticipation.required_in_free_spins,
        tuple(reel for reel in range(REELS) if not eligible or reel + 1 in eligible),
    )


class Supply(Generic[R]):
    """A forced round if there is one; else the given rounds in turn; else new ones from the seed."""

    def __init__(self, kind: type[R], given: Sequence[Round], seed: int) -> None:
        self.forced: Round | None = None
        self.last: R | None = None
        self._kind: type[R] = kind
        self._given, self._seed, self._taken = given, seed, 0

    def known_next(self) -> R | None:
        result = self.forced or (self._given[self._taken % len(self._given)] if self._given else None)
        if result is None or isinstance(result, self._kind):
            return result
        raise InputError(f"round {result.id} is of another template than this project's")

    def take(self, make: Callable[[str], R]) -> R:
        """`make` is given a new round's id."""
        self.last = result = self.known_next() or make(f"{self._seed}-{self._taken + 1}")
        self._taken += self.forced is None
        self.forced = None
        return result


class CardHouse:
    def __init__(self, project: Callable[[], Project], rounds: Sequence[Round], seed: int) -> None:
        self.supply = Supply(CardRound, rounds, seed)
        self.supply.known_next()
        dealt = (self.supply.take(deal_round) for _ in count())
        self.server = CardServer(dealt, project().settings.start_balance)

    def request(self, control: str, stake: int) -> Request:
        table = self.server.state
        if not control.startswith(BET_ON):
            return Request(action="advance" if table.takes_bets else "wager")
        request = Request(action="bet", hand=int(control.removeprefix(BET_ON)), stake=stake)
        check_bet(table, request.hand, stake)
        return request

    def last_played(self) -> Scenario | None:
        return Scenario(round=self.supply.last, bets=self.server.state.bets) if self.supply.last else None


class SlotHouse:
    def __init__(self, project: Callable[[], Project], rounds: Sequence[Round], seed: int) -> None:
        self.supply = Supply(SlotRound, rounds, seed)
        self._project = project
        like = self.supply.known_next() or OUTCOMES["No win"].find(str(seed), game_of(project()), 1)
        self.server = SlotServer(self._spin, project().settings.start_balance, idle_board(like), like.strips)

    def request(self, control: str, stake: int) -> Request:
        """A forced round, or one from a file, is played at its own bet."""
        if control.startswith(BET_ON):
            raise InputError("a slot takes no bets but the stake")
        known, show = self.supply.known_next(), self._project().settings.currency.show
        stake, cost = (known.bet, known.cost) if known else (stake, stake)
        if cost > (balance := self.server.state.balance):
            raise InputError(f"the balance of {show(balance)} does not cover {show(cost)}")
        return Request(action="wager", stake=stake)

    def last_played(self) -> Scenario | None:
        return Scenario(round=self.supply.last) if self.supply.last else None

    def _spin(self, stake: int) -> SlotRound:
        return self.supply.take(lambda round_id: spin_round(round_id, game_of(self._project()), stake))


House: TypeAlias = CardHouse | SlotHouse


def open_house(project: Callable[[], Project], rounds: Sequence[Round], seed: int) -> House:
    """`project` is asked again for each round, so a module that is switched off stops coming at once."""
    return (CardHouse if project().settings.bets_in_stages else SlotHouse)(project, rounds, seed)
