"""Deals seeded card rounds and prices each hand at each stage."""

import random
import time
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations, count

from treys import Card, Evaluator

from studio.rounds.cards import BOARD_SIZE, HAND_COUNTS, STAGES, CardRound, HandStatus, cards_of

RANKS = "23456789TJQKA"
_NUMBER_NAMES = ("Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten")
RANK_NAMES = dict(zip(RANKS, (*_NUMBER_NAMES, "Jack", "Queen", "King", "Ace"), strict=True))
DECK = [rank + suit for rank in RANKS for suit in "shdc"]
RETURN_TO_PLAYER = 0.97
HOLE_SAMPLES = 400
"""The hole stage has a million possible boards, so its odds are sampled. Later stages count every board."""


def deal_won_by(seed: str, hand: int | None) -> CardRound:
    """The seed's first round that this hand wins alone; for None, its first tie."""

    def fits(round_id: str) -> bool:
        hands, deck = _shuffle(random.Random(round_id))
        winners = _winners(hands, deck[:5])
        return len(winners) > 1 if hand is None else winners == (hand,)

    return deal_round(next(filter(fits, (f"{seed}-{number}" for number in count(1)))))


def _shuffle(generator: random.Random) -> tuple[list[str], list[str]]:
    """The hands, and the rest of the deck."""
    hand_count = generator.choice(HAND_COUNTS)
    deck = generator.sample(DECK, len(DECK))
    return [deck.pop() + deck.pop() for _ in range(hand_count)], deck


def deal_round(round_id: str) -> CardRound:
    generator = random.Random(round_id)
    hands, deck = _shuffle(generator)
    board = deck[:5]
    stages = {}
    for stage in STAGES:
        shown, unseen = board[: BOARD_SIZE[stage]], deck[BOARD_SIZE[stage] :]
        if shown:
            endings = [list(ending) for ending in combinations(unseen, 5 - len(shown))]
        else:
            endings = [generator.sample(unseen, 5) for _ in range(HOLE_SAMPLES)]
        wins = Counter(hand for ending in endings for hand in _winners(hands, shown + ending))
        stages[stage] = tuple(
            HandStatus(description=_describe(hand, shown), odds=_odds(wins[index], len(endings)))
            for index, hand in enumerate(hands)
        )
    return CardRound(
        id=round_id, hands=tuple(hands), board=tuple(board), stages=stages, winners=_winners(hands, board)
    )


@cache
def _evaluator() -> Evaluator:
    return Evaluator()


def _score(hand: str, board: Sequence[str]) -> int:
    """Lower is better."""
    return int(_evaluator().evaluate([*map(Card.new, cards_of(hand))], [*map(Card.new, board)]))


def _winners(hands: Sequence[str], board: Sequence[str]) -> tuple[int, ...]:
    time.sleep(0)  # Dealing runs beside the window, which needs the interpreter every frame.
    scores = [_score(hand, board) for hand in hands]
    return tuple(index for index, score in enumerate(scores) if score == min(scores))


def _odds(wins: int, outcomes: int) -> int:
    if wins in (0, outcomes):
        return 0
    return max(100, int(RETURN_TO_PLAYER * outcomes / wins * 10) * 10)


def _describe(hand: str, board: Sequence[str]) -> str:
    if board:
        kind: str = _evaluator().class_to_string(_evaluator().get_rank_class(_score(hand, board)))
        if kind not in ("Pair", "High Card"):
            return kind.capitalize()
    ranks = Counter(card[0] for card in (*cards_of(hand), *board))
    best = max(ranks, key=lambda rank: (ranks[rank], RANKS.index(rank)))
    name = RANK_NAMES[best]
    return f"Pair of {name}{'es' if best == '6' else 's'}" if ranks[best] == 2 else f"{name} high"
