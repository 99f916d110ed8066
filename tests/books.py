"""Small books in Stake Engine's form, on three reels of two visible rows."""

import json

import zstandard

from studio.play.round_file import open_round_file
from tests.samples import sample

PLAIN = ("L1 H1 L2 L1", "L2 H1 L3 L2", "L3 H1 L1 L3")
SCATTERS = ("L1 S L2 L1", "L2 H1 S L2", "L3 S L1 S")


def symbol(text):
    """`S` is the scatter, `P:300` a prize and `W*2` a multiplier."""
    if ":" in text:
        return {"name": "P", "prize": int(text[2:])}
    if "*" in text:
        return {"name": text[0], "multiplier": int(text[2:])}
    return {"name": text} | ({"scatter": True} if text == "S" else {})


def event(kind, **fields):
    return {"type": kind, **fields}


def at(*cells):
    return [{"reel": reel, "row": row} for reel, row in cells]


def reveal(reels=PLAIN, game="basegame"):
    return event("reveal", board=[[symbol(each) for each in reel.split()] for reel in reels], gameType=game)


def line_win(amount):
    win = {"symbol": "H1", "kind": 3, "win": amount, "positions": at((0, 1), (1, 1), (2, 1))}
    return event("winInfo", totalWin=amount, wins=[win | {"meta": {"lineIndex": 1, "multiplier": 1}}])


def paying(amount, total):
    return [line_win(amount), event("setWin", amount=amount), event("setTotalWin", amount=total)]


def book(*events, payout, book_id=1, multiplier=None):
    events = [*events, event("finalWin", amount=payout)]
    return {"id": book_id, "payoutMultiplier": payout if multiplier is None else multiplier, "events": events}


def simple(book_id, payout=0):
    return book(reveal(), *(paying(payout, payout) if payout else ()), payout=payout, book_id=book_id)


def bonus(book_id=1, first_count=0, retriggers=(), ending=None, multiplier=None):
    """Pays 50 on the paid spin, then 200 and 30 in two free spins."""
    return book(
        reveal(SCATTERS),
        *paying(50, 50),
        event("freeSpinTrigger", totalFs=2, positions=at((0, 1), (1, 2), (2, 1), (2, 3))),
        event("updateFreeSpin", amount=first_count, total=2),
        reveal(SCATTERS, "freegame"),
        *paying(200, 250),
        *retriggers,
        event("updateFreeSpin", amount=first_count + 1, total=2),
        reveal(game="freegame"),
        *paying(30, 280),
        event("freeSpinEnd", amount=230 if ending is None else ending),
        payout=280,
        book_id=book_id,
        multiplier=multiplier,
    )


def write_lines(path, *records):
    text = "".join((each if isinstance(each, str) else json.dumps(each)) + "\n" for each in records).encode()
    path.write_bytes(zstandard.compress(text) if path.suffix == ".zst" else text)
    return path


def publish(folder, **modes):
    """Each mode is its cost and its books."""
    folder.mkdir(exist_ok=True)
    listed = [
        {"name": name, "cost": cost, "events": f"books_{name}.jsonl.zst"} for name, (cost, _) in modes.items()
    ]
    for mode in listed:
        write_lines(folder / mode["events"], *modes[mode["name"]][1])
    (folder / "index.json").write_text(json.dumps({"modes": listed}))
    config = {
        "paylines": {"1": [0, 0, 0]},
        "symbols": [{"S": {"special_properties": ["scatter"]}}, {"H1": {"paytable": None}}],
        "paddingReels": {"basegame": [[{"name": name} for name in ("H1", "S", "L1") * 100]] * 3},
    }
    (folder / "config_fe_test.json").write_text(json.dumps(config))
    return folder


def weigh(folder, mode, weights):
    """Gives a published mode its lookup table, from each id's weight."""
    index = json.loads((folder / "index.json").read_text())
    next(each for each in index["modes"] if each["name"] == mode)["weights"] = f"{mode}.csv"
    (folder / "index.json").write_text(json.dumps(index))
    (folder / f"{mode}.csv").write_text("".join(f"{key},{weight},0\n" for key, weight in weights.items()))
    return folder


def read_rounds(path, mode=None, template="slot"):
    file = open_round_file(path, sample(template).settings, mode)
    return [file.scenario(entry).round for entry in file.entries()]
