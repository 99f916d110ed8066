"""The one player's balance, and the round that is still to be paid. Amounts are in millionths."""

from dataclasses import dataclass

from studio.game_server.amounts import shown
from studio.game_server.books import Book
from studio.game_server.errors import ApiError
from studio.rounds.stake.board import at_bet


@dataclass
class Bet:
    number: int
    book: Book
    mode: str
    """As the game sent it, which need not be the book's."""
    amount: int
    cost: float
    """In bets."""
    event: str | None = None
    """The last that the game says it has come to."""

    @property
    def payout(self) -> int:
        return at_bet(self.book.payout, self.amount)


class Wallet:
    def __init__(self, balance: int) -> None:
        self.balance = balance
        self.active: Bet | None = None
        self.last: Bet | None = None

    def place(self, book: Book, mode: str, amount: int) -> Bet:
        """A round that pays nothing ends by itself."""
        if self.active:
            raise ApiError("ERR_VAL", "A round is still active: the game must end it before it plays again.")
        if book.costs and mode.upper() not in book.costs:
            raise ApiError("ERR_VAL", f"The books have no mode {mode}; they have {', '.join(book.costs)}.")
        cost = book.costs.get(mode.upper(), 1.0)
        if (price := round(amount * cost)) > self.balance:
            raise ApiError("ERR_IPB", f"It costs {shown(price)}, and the balance is {shown(self.balance)}.")
        self.balance -= price
        self.last = Bet(self.last.number + 1 if self.last else 1, book, mode, amount, cost)
        self.active = self.last if book.payout else None
        return self.last

    def settle(self) -> Bet:
        if (bet := self.active) is None:
            raise ApiError("ERR_VAL", "No round is active. One that pays nothing ends by itself.")
        self.balance += bet.payout
        self.active = None
        return bet
