"""How the table looks while no card moves."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from studio.base.time import MS, Ticks
from studio.flow.hud import Meters, hud
from studio.flow.scenery import GOLD, background
from studio.project.games.cards import seat_layer
from studio.rounds.cards import TableState, cards_of
from studio.timeline.director import Director
from studio.timeline.nodes import Art, Label, Node
from studio.timeline.phases import Draw
from studio.timeline.spots import Spot

Mode = Literal["open", "busy", "waiting"]
"""Whether the table takes presses, is presenting something, or is waiting for the server."""

BET_ON = "bet_on:"
"""Followed by a hand's index, the control that bets on it."""
CARD_WIDTH, CARD_HEIGHT = 112, 152
BOARD_PITCH, FAN_OFFSET, FAN_ANGLE, PLAQUE_BELOW = 116, 36, 5, 112
LOSER_ALPHA = 0.55
# An answer that comes sooner than this needs no explaining.
NOTICEABLE_WAIT = 300 * MS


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
        yield from cards_and_plaques(show, table, mode == "open" and table.takes_bets)
        if mode == "open" or (mode == "waiting" and elapsed >= NOTICEABLE_WAIT):
            text = _prompt(table) if mode == "open" else "WAITING FOR THE DEALER…"
            yield show.spots["prompt"].node("text", Label(text, 17, GOLD, bold=True), alpha=0.9)

    return draw


def _prompt(table: TableState) -> str:
    if not table.takes_bets:
        return "PRESS DEAL TO PLAY"
    offered = any(status.odds for status in table.statuses)
    return "BET ON A HAND, OR DEAL ON" if offered else "NO MORE BETS: DEAL ON"


def furniture(show: Director, table: TableState, time: Ticks, can_deal: bool = False) -> Iterator[Node]:
    """All that is there with or without cards."""
    yield background(show)
    for index in range(5):
        yield board_place(show, index).spot.node(f"slot[{index}]", Art("card_slot", CARD_WIDTH, CARD_HEIGHT))
    yield show.spots["shoe"].node("picture", Art("shoe", 240, 200))
    meters = Meters(sum(bet.stake for bet in table.bets), table.win, table.balance)
    yield from hud(show, meters, time, "DEAL", can_deal)


def cards_and_plaques(show: Director, table: TableState, bets_open: bool = False) -> Iterator[Node]:
    for index, face in enumerate(table.board):
        place = board_place(show, index)
        yield place.spot.node(place.name, card_art(face))
    for hand, cards in enumerate(table.hands):
        press = f"{BET_ON}{hand}" if bets_open and table.statuses[hand].odds else ""
        for card, face in enumerate(cards_of(cards)):
            place = hole_place(show, table, hand, card)
            yield place.spot.node(place.name, card_art(face), angle=place.angle, press=press)
        yield from plaque(show, table, hand, press)


def plaque(show: Director, table: TableState, hand: int, press: str = "") -> Iterator[Node]:
    spot = show.spots[seat_layer(hand, len(table.hands))].moved(0, PLAQUE_BELOW)
    status, staked, won = table.statuses[hand], table.staked_on(hand), hand in table.winners
    alpha = LOSER_ALPHA if table.winners and not won else 1
    frame = "winner" if won else "bet" if staked and not table.winners else "idle"
    if table.winners:
        verdict = ("WINNER" if len(table.winners) == 1 else "TIE") if won else "LOST"
        lower = Label(verdict, 26 if won else 20, GOLD if won else 0xB9C2BD, bold=True)
    elif status.odds:
        lower = Label(f"{status.odds / 100:,.2f}".rstrip("0").rstrip(".") + "×", 28, GOLD, bold=True)
    else:
        lower = Label("NO BET", 20, 0xB9C2BD, bold=True)
    yield spot.node("plaque", Art("plaque", 232, 96, frame), press=press)
    yield spot.moved(0, -16).node("description", Label(status.description, 18, max_width=190), alpha=alpha)
    yield spot.moved(0, 14).node("odds", lower, alpha=alpha)
    if staked:
        chip, stake = spot.moved(100, -36), show.project.settings.currency.digits(staked)
        yield chip.node("chip", Art("chip", 56, 56), press=press)
        yield chip.node("stake", Label(stake, 14, bold=True, max_width=30))


def read_table(nodes: Sequence[Node]) -> dict[str, Any]:
    """The cards that a frame shows lying on the table."""
    faces: dict[str, list[str]] = {}
    for node in sorted(nodes, key=lambda node: node.id):
        if isinstance(node.content, Art) and ".card[" in node.id:
            faces.setdefault(node.layer, []).append(node.content.frame)
    return {"board": faces.pop("board", []), "hands": ["".join(cards) for cards in faces.values()]}
