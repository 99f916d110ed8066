"""Inputs made from seeds, and from the real books beside the checkout where they are there."""

import json
import random

import zstandard

from studio.play.round_file import open_round_file
from studio.project.scenario import Scenario
from studio.rounds.slot import SlotRound
from tests import books
from tests.outside import SHARED
from tests.samples import sample

REAL_BOOKS = SHARED / "rounds/slot"
_NAMES = [f"{kind}{number}" for kind in "HL" for number in range(1, 6)]


def _cascade(side, tumbles, chance):
    """A spin of a square board, of which a fifth bursts at each step."""
    board = first = [chance.choices(_NAMES, k=side) for _ in range(side)]
    steps = []
    for step in range(1, tumbles + 1):
        cells = chance.sample([(reel, row) for reel in range(side) for row in range(side)], side * side // 5)
        kept = [
            [name for row, name in enumerate(names) if (reel, row) not in cells]
            for reel, names in enumerate(board)
        ]
        board = [chance.choices(_NAMES, k=side - len(names)) + names for names in kept]
        win = {"kind": "cluster", "symbol": "H1", "amount": 20, "cells": cells}
        steps.append({"wins": [win], "spin_win": 20 * step, "tumble": {"removed": cells, "board": board}})
    return {"board": first, "steps": steps, "win": 20 * tumbles}


def cascading_round(side, free_spins=0, tumbles=3):
    chance, win = random.Random(side), 20 * tumbles
    spin, *free = (_cascade(side, tumbles, chance) | {"total": win * (1 + n)} for n in range(1 + free_spins))
    feature = {"kind": "free_spins", "awarded": free_spins, "spins": free, "win": win * free_spins}
    settled = {"id": "1", "bet": 100, "cost": 100, "payout": win * (1 + free_spins)}
    return Scenario(
        round=SlotRound.model_validate(settled | {"spin": spin, "features": [feature] * bool(free)})
    )


def longest_bonus():
    """What it is, and its scenario."""
    if not REAL_BOOKS.exists():
        return "a generated bonus round", cascading_round(7, free_spins=20)
    files = [open_round_file(path, sample("slot").settings) for path in REAL_BOOKS.glob("*/*bonus.jsonl.zst")]
    rounds = ((len(entry.outlines), file, entry) for file in files for entry in file.entries())
    events, file, entry = max(rounds, key=lambda each: each[0])
    return f"the longest real bonus round ({events} events)", file.scenario(entry)


def write_books(path, count):
    """Real books, most of them short as in a published base game, or else small made-up ones."""
    if REAL_BOOKS.exists():
        with zstandard.open(REAL_BOOKS / "lines/books_base.jsonl.zst") as lines:
            models = [json.loads(line) for line in lines.read().splitlines()]
    else:
        models = [books.simple(0), books.simple(0, 150), books.bonus()]
    tails = [json.dumps({key: book[key] for key in book if key != "id"})[1:] for book in models]
    drawn = random.Random(count).choices(tails, [len(tail) ** -0.1 for tail in tails], k=count)
    with zstandard.open(path, "wt", encoding="utf-8") as file:
        file.writelines(f'{{"id": {number}, {tail}\n' for number, tail in enumerate(drawn))
    return path
