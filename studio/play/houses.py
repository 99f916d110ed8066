"""Each game's side of play by hand: where its rounds come from, and what its controls ask for."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from typing import Generic, TypeAlias, TypeVar

from studio.base.errors import InputError
from studio.flow.hud import BET_ON
from studio.play.dealers import Dealer, game_of
from studio.project.scenario import Round, Scenario
from studio.rounds.cards import CardRound
from studio.rounds.requests import Request
from studio.rounds.server.card_table import CardServer, check_bet
from studio.rounds.server.slot.outcomes import OUTCOMES
from studio.rounds.server.slot_machine import SlotServer, idle_board
from studio.rounds.slot import SlotRound

R = TypeVar("R", CardRound, SlotRound)


class Supply(Generic[R]):
    """A forced round if there is one; else the given rounds in turn; else the dealer's."""

    def __init__(self, kind: type[R], dealer: Dealer, given: Sequence[Round], seed: int) -> None:
        self.dealer = dealer
        self.forced: Round | None = None
        self.last: R | None = None
        self._kind: type[R] = kind
        self._given, self._seed, self._taken = given, seed, 0

    def known_next(self) -> R | None:
        result = self.forced or (self._given[self._taken % len(self._given)] if self._given else None)
        if result is None or isinstance(result, self._kind):
            return result
        raise InputError(f"round {result.id} is of another template than this project's")

    def coming(self, stake: int) -> R:
        """What `take` will give. The dealer may raise `InputError`."""
        result = self.known_next() or self.dealer.deal(f"{self._seed}-{self._taken + 1}", stake)
        assert isinstance(result, self._kind)
        return result

    def take(self, stake: int = 0) -> R:
        self.last = result = self.coming(stake)
        self._taken += self.forced is None
        self.forced = None
        return result


class CardHouse:
    def __init__(self, dealer: Dealer, rounds: Sequence[Round], seed: int) -> None:
        self.supply = Supply(CardRound, dealer, rounds, seed)
        self.supply.known_next()
        dealt = (self.supply.take() for _ in count())
        self.server = CardServer(dealt, dealer.project().settings.start_balance)

    def request(self, control: str, stake: int) -> Request:
        table = self.server.state
        if not control.startswith(BET_ON):
            if self.supply.dealer.pool and not table.takes_bets:
                self.supply.coming(stake)  # A broken file is told of now, and not on the server.
            return Request(action="advance" if table.takes_bets else "wager")
        request = Request(action="bet", hand=int(control.removeprefix(BET_ON)), stake=stake)
        check_bet(table, request.hand, stake)
        return request

    def last_played(self) -> Scenario | None:
        return Scenario(round=self.supply.last, bets=self.server.state.bets) if self.supply.last else None


class SlotHouse:
    """For any game whose server answers a wager with the whole round."""

    def __init__(self, dealer: Dealer, rounds: Sequence[Round], seed: int) -> None:
        self.supply, project = Supply(SlotRound, dealer, rounds, seed), dealer.project()
        like: Round | None = self.supply.known_next()
        if like is None and dealer.invents:
            like = OUTCOMES["No win"].find(str(seed), game_of(project), 1)
        elif like is None and project.reels:
            with suppress(InputError):  # The first press is told why.
                like = dealer.deal(str(seed), project.settings.currency.unit)
        board, strips = (idle_board(like), like.strips) if isinstance(like, SlotRound) else (None, ())
        self.server = SlotServer(self.supply.take, project.settings.start_balance, board, strips)

    def request(self, control: str, stake: int) -> Request:
        """A forced round, or one chosen in the round browser, is played at its own bet."""
        if control.startswith(BET_ON):
            raise InputError("this game takes no bets but the stake")
        supply = self.supply
        known = supply.known_next() if supply.dealer.invents else supply.coming(stake)
        stake, cost = (known.bet, known.cost) if known else (stake, stake)
        if cost > (balance := self.server.state.balance):
            show = supply.dealer.project().settings.currency.show
            raise InputError(f"the balance of {show(balance)} does not cover {show(cost)}")
        return Request(action="wager", stake=stake)

    def last_played(self) -> Scenario | None:
        return Scenario(round=self.supply.last) if self.supply.last else None


House: TypeAlias = CardHouse | SlotHouse


def open_house(dealer: Dealer, rounds: Sequence[Round], seed: int) -> House:
    return (CardHouse if dealer.project().settings.bets_in_stages else SlotHouse)(dealer, rounds, seed)
