"""Runs card rounds stage by stage, takes bets and settles them."""

from collections.abc import Iterator

from studio.base.errors import InputError
from studio.rounds.cards import BOARD_SIZE, STAGES, Bet, CardRound, Stage, TableState
from studio.rounds.requests import Request


class CardServer:
    def __init__(self, rounds: Iterator[CardRound], balance: int) -> None:
        self._rounds = rounds
        self._round: CardRound | None = None
        self.state = TableState(balance=balance)

    def handle(self, request: Request) -> TableState:
        """Answer a request. One that the rules forbid raises `InputError` and changes nothing."""
        if request.action == "wager":
            if self.state.takes_bets:
                raise InputError("a round is still open")
            self._round = next(self._rounds)
            self.state = self._reveal(self._round, "hole", ())
        elif self._round is None or self.state.stage is None or not self.state.takes_bets:
            raise InputError("no round is open")
        elif request.action == "advance":
            self.state = self._reveal(
                self._round, STAGES[STAGES.index(self.state.stage) + 1], self.state.bets
            )
        else:
            self.state = self._take_bet(request.hand, request.stake)
        return self.state

    def _take_bet(self, hand: int, stake: int) -> TableState:
        table = self.state
        check_bet(table, hand, stake)
        bet = Bet.model_validate({"hand": hand, "stage": table.stage, "stake": stake})
        return table.model_copy(update={"bets": (*table.bets, bet), "balance": table.balance - stake})

    def _reveal(self, deal: CardRound, stage: Stage, bets: tuple[Bet, ...]) -> TableState:
        winners = deal.winners if stage == "river" else ()
        win = sum(_payout(deal, bet) for bet in bets if bet.hand in winners)
        return TableState(
            balance=self.state.balance + win,
            round_id=deal.id,
            stage=stage,
            hands=deal.hands,
            board=deal.board[: BOARD_SIZE[stage]],
            statuses=deal.stages[stage],
            bets=bets,
            winners=winners,
            win=win,
        )


def check_bet(table: TableState, hand: int, stake: int) -> None:
    if not table.takes_bets:
        raise InputError("bets are taken once the hands are dealt")
    if hand not in range(len(table.hands)):
        raise InputError(f"there is no hand {hand + 1}: the round has {len(table.hands)} hands")
    if not table.statuses[hand].odds:
        raise InputError(f"no bet is offered on hand {hand + 1} at the {table.stage}")
    if not 0 < stake <= table.balance:
        raise InputError(f"the balance does not cover the stake on hand {hand + 1} at the {table.stage}")


def _payout(deal: CardRound, bet: Bet) -> int:
    """Stake times the odds at the bet's stage, rounded half up in whole numbers."""
    return (bet.stake * deal.stages[bet.stage][bet.hand].odds + 50) // 100
