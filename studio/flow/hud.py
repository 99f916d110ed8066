"""The strip of meters and buttons. Every amount on it comes from the server."""

from collections.abc import Sequence
from typing import NamedTuple

from studio.base.money import Currency
from studio.base.time import Ticks
from studio.timeline.director import Director
from studio.timeline.nodes import Node

PLAY, STAKE_DOWN, STAKE_UP = "play", "stake_down", "stake_up"
"""The HUD's controls, as `Node.press` names them."""
BET_ON = "bet_on:"
"""Followed by a hand's index, the control that bets on it."""


class Meters(NamedTuple):
    bet: int
    win: int
    balance: int


class Readings(NamedTuple):
    """None where no text shows the amount."""

    bet: int | None
    win: int | None
    balance: int | None


def hud(show: Director, meters: Meters, time: Ticks, can_play: bool) -> list[Node]:
    drawing = show.drawing(
        "hud",
        bet=meters.bet,
        win=meters.win,
        balance=meters.balance,
        stake=show.log.switches_at(time).stake,
        has_won=int(meters.win > 0),
        can_play=int(can_play),
        width=show.size.width / show.spots["hud_bar"].scale,
    )
    return show.idling(drawing, time)


def read_meters(nodes: Sequence[Node], currency: Currency) -> Readings:
    """The amounts that a frame shows, by their parameters' roles, whatever the layers are called."""
    shown = {role: text for node in nodes for role, text in node.roles}
    return Readings(
        *(currency.read_shown(shown[role]) if role in shown else None for role in Readings._fields)
    )
