"""Takes a slot's wagers, answers each with a whole round, and keeps the receipt."""

from collections.abc import Callable
from functools import lru_cache

from studio.base.errors import InputError
from studio.rounds.requests import Request
from studio.rounds.slot import Board, SlotRound, SlotState, Strips, Symbol, shape_of


class SlotServer:
    def __init__(
        self, next_round: Callable[[int], SlotRound], balance: int, board: Board | None, strips: Strips
    ) -> None:
        """`next_round` is given the stake."""
        self._next_round = next_round
        self.state = SlotState(balance=balance, board=board, strips=strips)

    def handle(self, request: Request) -> SlotState:
        if request.action != "wager":
            raise InputError("this game takes no bets but the stake")
        result = self._next_round(request.stake)
        if result.cost > self.state.balance:
            raise InputError("the balance does not cover the round's cost")
        self.state = SlotState(balance=self.state.balance - result.cost + result.payout, round=result)
        return self.state


def idle_board(like: SlotRound) -> Board | None:
    """A board of a round's shape and ordinary symbols, to stand on the reels before it is played."""
    if not (like.spin or like.features):
        return None
    board = like.spin.board if like.spin else like.features[0].last_board
    names = {
        each.name
        for reel in board
        for each in reel
        if (each.scatter, each.multiplier, each.prize, each.jackpot) == (False, None, None, None)
    }
    return _board_of(frozenset(names or {board[0][0].name}), shape_of(board))


@lru_cache(1024)
def _board_of(names: frozenset[str], shape: tuple[int, ...]) -> Board:
    symbols = [_plain(name) for name in sorted(names)]
    return tuple(
        tuple([symbols[(3 * reel + 2 * row + reel * row) % len(symbols)] for row in range(rows)])
        for reel, rows in enumerate(shape)
    )


@lru_cache(1024)
def _plain(name: str) -> Symbol:
    return Symbol(name=name)
