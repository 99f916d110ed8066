"""Small rounds with events of a studio's own."""

from tests.books import at, book, event, paying, reveal

BOARD = ("L2 L1 L4 H2 L1", "H1 L5 L2 H3 L4", "L3 L5 L3 H4 L4", "H4 H3 L4 L5 L1", "H3 L3 L3 H1 H1")
"""With a hidden row above and below."""

PICKS = book(
    reveal(BOARD),
    event("pickBonus", boxes=4, picks=[{"box": 3, "prize": 300}, {"box": 1, "prize": 450}]),
    event("setTotalWin", amount=750),
    payout=750,
)
MYSTERY = book(
    reveal(BOARD),
    event("mysteryReveal", symbol="H1", positions=at((0, 1), (1, 1), (2, 1))),
    *paying(200, 200),
    payout=200,
    book_id=2,
)
COLLECT = book(
    reveal(BOARD),
    event(
        "multiplierCollect",
        sources=[{"reel": 4, "row": 1, "value": 2}, {"reel": 3, "row": 3, "value": 5}],
        total=7,
    ),
    event("setTotalWin", amount=70),
    payout=70,
    book_id=3,
)
TOSSES = [
    book(event("winInfo", numberRolled=number, totalWin=win), payout=win, book_id=number)
    for number, win in ((1, 200), (2, 0))
]


def _coup(name, payout, winner, *draws):
    events = [event("draw", side=side, cards=cards.split(), score=score) for side, cards, score in draws]
    return {"id": name, "cost": 100, "payout": payout, "events": [*events, event("result", winner=winner)]}


COUPS = [
    _coup("third-card", 200, "player", ("player", "2h 3c", 5), ("banker", "Kd 7s", 7), ("player", "4d", 9)),
    _coup("natural", 0, "banker", ("player", "Qs 6h", 6), ("banker", "5c 3d", 8)),
]
"""Baccarat, with the bet on the player."""
