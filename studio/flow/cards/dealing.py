"""The phases in which cards move: the hole cards, then the flop, the turn and the river."""

import math
from collections.abc import Iterator

from studio.base.time import Ticks
from studio.flow.cards.flight import Flight
from studio.flow.cards.table import (
    Resting,
    board_place,
    card_art,
    cards_and_plaques,
    draw_table,
    furniture,
    hole_place,
)
from studio.rounds.cards import TableState, cards_of
from studio.timeline.director import Director
from studio.timeline.motion import progress
from studio.timeline.nodes import Node

BACK = "back"
FLIP_LIFT = 0.1


def deal_hole(show: Director, last_round: TableState, table: TableState) -> None:
    """One card to each hand, then a second. The last round's cards fade before the first launch."""
    with show.phase("hole"):
        start, stagger = show.now, show.duration("stagger_ms")
        order = [(hand, card) for card in range(2) for hand in range(len(table.hands))]
        flights = [
            Flight(
                show, cards_of(table.hands[hand])[card], hole_place(show, table, hand, card), turn * stagger
            )
            for turn, (hand, card) in enumerate(order, 1)
        ]

        def draw(elapsed: Ticks) -> Iterator[Node]:
            yield from furniture(show, table, start + elapsed)
            if elapsed < stagger:
                fading = 1 - progress(elapsed, stagger)
                yield from (
                    node._replace(alpha=node.alpha * fading)
                    for node in cards_and_plaques(show, last_round, start + elapsed)
                )
            for flight in flights:
                yield from flight.nodes(elapsed)

        show.mark("card_launch", *(flight.launch for flight in flights))
        show.mark("card_land", *(flight.landing for flight in flights))
        show.play(max(flight.landing for flight in flights), draw)
        show.play(show.duration("rest_ms"), draw_table(show, table))


def deal_board(show: Director, before: TableState, table: TableState) -> None:
    """New board cards fly in face down and turn over. Odds and winners change only once all are up."""
    new_cards = list(enumerate(table.board))[len(before.board) :]
    with show.phase(table.stage or ""):
        start, flip, several = show.now, show.duration("flip_ms"), len(new_cards) > 1
        stagger = show.duration("stagger_ms") if several else 0
        flip_stagger = show.duration("flip_stagger_ms") if several else 0
        flights = [
            Flight(show, BACK, board_place(show, index), turn * stagger)
            for turn, (index, _) in enumerate(new_cards)
        ]
        landed = max(flight.landing for flight in flights)
        flips = [landed + turn * flip_stagger for turn in range(len(flights))]

        def draw(elapsed: Ticks) -> Iterator[Node]:
            yield from furniture(show, before, start + elapsed)
            yield from cards_and_plaques(show, before, start + elapsed)
            for flight, flip_start, (_, face) in zip(flights, flips, new_cards, strict=True):
                if elapsed < flip_start:
                    yield from flight.nodes(elapsed)
                else:
                    yield _turning(flight.place, face, progress(elapsed - flip_start, flip))

        show.mark("card_launch", *(flight.launch for flight in flights))
        show.mark("card_flip", *flips)
        show.play(flips[-1] + flip, draw)
        # The meters wait for the win plate.
        unpaid = table.model_copy(update={"win": 0, "balance": before.balance})
        show.play(show.duration("rest_ms"), draw_table(show, unpaid))


def _turning(place: Resting, face: str, turned: float) -> Node:
    if turned == 1:
        return place.spot.node(place.name, card_art(face))
    return place.spot.node(
        place.name,
        card_art(BACK if turned < 0.5 else face),
        scale=1 + FLIP_LIFT * math.sin(turned * math.pi),
        squash=abs(math.cos(turned * math.pi)),
    )
