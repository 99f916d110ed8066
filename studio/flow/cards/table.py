"""How the table looks while no card moves."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from studio.base.time import Ticks
from studio.flow.hud import Meters, hud
from studio.flow.scenery import background
from studio.project.games.cards import seat_layer
from studio.rounds.cards import TableState, cards_of
from studio.timeline.clips.drawing import Drawing
from studio.timeline.director import Director
from studio.timeline.nodes import Art, Node
from studio.timeline.phases import Draw
from studio.timeline.spots import Spot

Mode = Literal["open", "busy", "waiting"]
"""Whether the table takes presses, is presenting something, or is waiting for the server."""

BET_ON = "bet_on:"
"""Followed by a hand's index, the control that bets on it."""
CARD_WIDTH, CARD_HEIGHT = 112, 152
BOARD_PITCH, FAN_OFFSET, FAN_ANGLE = 116, 36, 5


class Resting(NamedTuple):
    """Where a card lies."""

    name: str
    spot: Spot
    angle: float = 0


def card_art(face: str) -> Art:
    return Art("cards", CARD_WIDTH, CARD_HEIGHT, face)


def hole_place(show: Director, table: TableState, hand: int, card: int) -> Resting:
    side = 1 if card else -1
    seat = show.spots[seat_layer(hand, len(table.hands))]
    return Resting(f"card[{card}]", seat.moved(side * FAN_OFFSET, 0), side * FAN_ANGLE)


def board_place(show: Director, index: int) -> Resting:
    return Resting(f"card[{index}]", show.spots["board"].moved((index - 2) * BOARD_PITCH, 0))


def draw_table(show: Director, table: TableState, mode: Mode = "busy") -> Draw:
    start = show.now

    def draw(elapsed: Ticks) -> Iterator[Node]:
        yield from furniture(show, table, start + elapsed, mode == "open")
        yield from cards_and_plaques(show, table, start + elapsed, mode == "open" and table.takes_bets)
        if mode == "open":
            yield from show.drawing("prompt", words=show.caption(_prompt(table))).looped(elapsed)
        elif mode == "waiting":
            yield from show.drawing("waiting").nodes(elapsed)

    return draw


def _prompt(table: TableState) -> str:
    if not table.takes_bets:
        return "press_deal"
    return "bet_or_deal" if any(status.odds for status in table.statuses) else "no_more_bets"


def furniture(show: Director, table: TableState, time: Ticks, can_deal: bool = False) -> Iterator[Node]:
    """All that is there with or without cards."""
    yield from background(show, time)
    for index in range(5):
        yield from show.idling(
            show.drawing("card_slot", board_place(show, index).spot, f"slot[{index}]"), time
        )
    yield from show.idling(show.drawing("shoe"), time)
    meters = Meters(sum(bet.stake for bet in table.bets), table.win, table.balance)
    yield from hud(show, meters, time, can_deal)


def cards_and_plaques(
    show: Director, table: TableState, time: Ticks, bets_open: bool = False
) -> Iterator[Node]:
    for index, face in enumerate(table.board):
        place = board_place(show, index)
        yield place.spot.node(place.name, card_art(face))
    for hand, cards in enumerate(table.hands):
        press = f"{BET_ON}{hand}" if bets_open and table.statuses[hand].odds else ""
        for card, face in enumerate(cards_of(cards)):
            place = hole_place(show, table, hand, card)
            yield place.spot.node(place.name, card_art(face), angle=place.angle, press=press)
        yield from show.idling(_plaque(show, table, hand, press), time)


def _plaque(show: Director, table: TableState, hand: int, press: str) -> Drawing:
    status, staked, winners = table.statuses[hand], table.staked_on(hand), table.winners
    lower_line = dict.fromkeys(("odds", "won", "out"), "")
    if won := hand in winners:
        lower_line["won"] = show.caption("tie" if winners[1:] else "winner")
    elif status.odds and not winners:
        lower_line["odds"] = show.caption("odds", odds=f"{status.odds / 100:,.2f}".rstrip("0").rstrip("."))
    else:
        lower_line["out"] = show.caption("lost" if winners else "no_bet")
    return show.drawing(
        "plaque",
        show.spots[seat_layer(hand, len(table.hands))],
        description=status.description,
        state="winner" if won else "bet" if staked and not winners else "idle",
        has_lost=int(bool(winners) and not won),
        stake=staked,
        control=press,
        **lower_line,
    )


def read_table(nodes: Sequence[Node]) -> dict[str, Any]:
    """The cards that a frame shows lying on the table."""
    faces: dict[str, list[str]] = {}
    for node in sorted(nodes, key=lambda node: node.id):
        if isinstance(node.content, Art) and ".card[" in node.id:
            faces.setdefault(node.layer, []).append(node.content.frame)
    return {"board": faces.pop("board", []), "hands": ["".join(cards) for cards in faces.values()]}
