"""Books of a lines game on five reels of three rows, each spun at random and paid by its board."""

from itertools import product, takewhile

from tests.books import at, book, event, symbol

_ODDS = {"L5": 155, "L3": 149, "L4": 137, "L2": 128, "H4": 120, "H3": 100, "L1": 98, "H2": 94, "H1": 87}
_ODDS |= {"S": 17, "W*1": 10}
_LINES = [
    rows
    for rows in product(range(3), repeat=5)
    if rows == rows[::-1] and abs(rows[0] - rows[1]) + abs(rows[1] - rows[2]) < 3
][:20]


def _wins(board):
    for number, rows in enumerate(_LINES, 1):
        names = [reel[row + 1] for reel, row in zip(board, rows, strict=True)]
        name = next((each for each in names if each != "W*1"), "H1")
        if name != "S" and (kind := len([*takewhile({name, "W*1"}.__contains__, names)])) >= 3:
            pays = (60 - 10 * int(name[1])) * (5 if name[0] == "H" else 1) * 3 ** (kind - 3)
            cells = at(*((reel, row + 1) for reel, row in enumerate(rows[:kind])))
            yield {
                "symbol": name,
                "kind": kind,
                "win": pays,
                "positions": cells,
                "meta": {"lineIndex": number},
            }


def spun(chance, book_id, wins):
    """One that wins or does not, as told, and triggers nothing."""
    while True:
        board = [chance.choices([*_ODDS], _ODDS.values(), k=5) for _ in range(5)]
        if bool(won := [*_wins(board)]) == wins and sum(reel[1:4].count("S") for reel in board) < 3:
            break
    total = sum(each["win"] for each in won)
    reveal = event("reveal", board=[[*map(symbol, reel)] for reel in board], gameType="basegame")
    reveal["paddingPositions"] = [chance.randrange(200) for _ in board]
    paid = [event("winInfo", totalWin=total, wins=won), event("setWin", amount=total)] * wins
    return book(reveal, *paid, event("setTotalWin", amount=total), payout=total, book_id=book_id)
