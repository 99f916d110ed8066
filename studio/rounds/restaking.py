"""A finished round at another stake."""

from typing import Any, TypeVar

from studio.base.model import Model
from studio.rounds.slot import SlotRound

R = TypeVar("R", bound=SlotRound)
_AMOUNTS = {"bet", "cost", "payout", "win", "total", "spin_win", "amount", "prize"}


def at_stake(result: R, stake: int) -> R:
    """Each amount is rounded half up. A studio's own fields stay: nothing says which of them are money."""

    def scaled(value: Any, name: str = "") -> Any:
        if isinstance(value, Model):
            return value.model_copy(
                update={key: scaled(getattr(value, key), key) for key in type(value).model_fields}
            )
        if isinstance(value, tuple):
            return tuple(map(scaled, value))
        if name in _AMOUNTS and isinstance(value, int):
            return (2 * value * stake + result.bet) // (2 * result.bet)
        return value

    return result if stake == result.bet else scaled(result)
