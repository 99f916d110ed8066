"""Books with and without hidden rows."""

import json
import shutil
import sys

import pytest

from tests.books import at, book, event, read_rounds, reveal, simple, symbol, write_lines
from tests.outside import shared
from tests.samples import sample_root, winstage

BARE = ("H1 L1 L2", "H1 S L3", "H1 L2 S")


def names(board):
    return [" ".join(each.name for each in reel) for reel in board]


def wins(row, name="H1"):
    won = {"symbol": name, "kind": 3, "win": 50, "positions": at((0, row), (1, row), (2, row))}
    return event("winInfo", totalWin=50, wins=[won])


def read(folder, *books, **config):
    if config:
        (folder / "config_fe_test.json").write_text(json.dumps(config))
    return read_rounds(write_lines(folder / "books.jsonl", *books))


def spins_of(result):
    return [result.spin, *(spin for feature in result.features for spin in feature.spins)]


@pytest.mark.parametrize("in_wins", [0, 1])
@pytest.mark.parametrize("in_triggers", [0, 1])
def test_with_no_config_one_win_tells_for_the_whole_file(tmp_path, in_wins, in_triggers):
    trigger = event("freeSpinTrigger", totalFs=1, positions=at((1, 1 + in_triggers), (2, 2 + in_triggers)))
    winning = book(reveal(BARE), wins(in_wins), trigger, reveal(BARE), payout=50, book_id=2)
    lost, won = read(tmp_path, book(reveal(BARE), payout=0), winning)
    assert names(lost.spin.board) == names(won.spin.board) == [*BARE]
    assert won.spin.steps[0].wins[0].cells == ((0, 0), (1, 0), (2, 0))
    assert won.spin.trigger.cells == ((1, 1), (2, 2))


@pytest.mark.parametrize(
    ("config", "height"),
    [
        ({"numRows": [4, 4, 4]}, 4),
        ({"numRows": 4, "numReels": 3}, 4),
        ({"numRows": [2, 2, 2]}, 2),
        ({"numRows": "several"}, 2),
        ({}, 2),
    ],
)
def test_where_nothing_wins_the_config_tells(tmp_path, config, height):
    (result,) = read(tmp_path, simple(1), **config)
    assert [*map(len, result.spin.board)] == [height] * 3


def test_another_games_config_does_not_uncover_the_hidden_rows(tmp_path):
    results = read(tmp_path, *(simple(number, 50) for number in range(12)), numRows=[4, 4, 4])
    assert names(results[0].spin.board) == ["H1 L2", "H1 L3", "H1 L1"]


def test_a_board_of_one_row_has_none_hidden(tmp_path):
    (result,) = read(tmp_path, book(reveal(("H1", "H1", "H1")), wins(1), payout=50))
    assert result.spin.steps[0].wins[0].cells == ((0, 0), (1, 0), (2, 0))


def test_tumbles_and_wilds_count_from_nought(tmp_path):
    new = [[symbol("W")], [symbol("L4")], [symbol("L5")]]
    tumble = event("tumbleBoard", explodingSymbols=at((0, 0), (1, 0), (2, 0)), newSymbols=new)
    wild = event("newExpandingWilds", newWilds=[{"reel": 1, "row": 2, "mult": 3}])
    tumbled, expanded = read(
        tmp_path,
        book(reveal(BARE), wins(1), tumble, payout=50),
        book(reveal(("H1 L1 L2", "H1 L3 W", "H1 L2 L1")), wild, payout=0, book_id=2),
    )
    assert tumbled.spin.steps[0].tumble.removed == ((0, 0), (1, 0), (2, 0))
    assert names(tumbled.spin.last_board) == ["W L1 L2", "L4 S L3", "L5 L2 S"]
    assert expanded.spin.expansions[0].cell == (1, 2)
    assert names(expanded.spin.last_board) == ["H1 L1 L2", "W W W", "H1 L2 L1"]


@pytest.mark.parametrize("alone", [False, True])
@pytest.mark.parametrize("mode", ["base", "bonus"])
def test_real_books_without_hidden_rows(tmp_path, mode, alone):
    folder = shared("rounds/slot/lines_unpadded")
    path = folder / f"books_{mode}.jsonl.zst"
    lines = json.loads((folder / "config_fe_0_0_lines.json").read_text())["paylines"]
    if alone:
        shutil.copy(path, path := tmp_path / path.name)
    spins = [spin for result in read_rounds(path) for spin in spins_of(result)]
    assert {len(reel) for spin in spins for reel in spin.board} == {3}
    won = [(spin, win) for spin in spins for step in spin.steps for win in step.wins]
    assert len(won) > 20
    for spin, win in won:
        assert [row for _, row in win.cells] == lines[str(win.line)][: len(win.cells)]
        assert {spin.board[reel][row].name for reel, row in win.cells} <= {win.symbol, "W"}
    for spin in filter(lambda spin: spin.trigger, spins):
        assert len(spin.trigger.cells) == sum(each.scatter for reel in spin.board for each in reel)


@pytest.mark.parametrize(("game", "height"), [("lines", 3), ("cluster", 7), ("expwilds", 5), ("ways", 3)])
def test_real_books_with_hidden_rows_need_no_config(tmp_path, game, height):
    path = shutil.copy(shared(f"rounds/slot/{game}/books_base.jsonl.zst"), tmp_path / "books.jsonl.zst")
    assert {len(reel) for result in read_rounds(path) for reel in result.spin.board} == {height}


@pytest.mark.skipif(sys.platform == "win32", reason="There is no /dev/stdin.")
def test_a_pipe_is_read_only_once():
    books = [book(reveal(BARE), payout=0), book(reveal(BARE), wins(1), payout=50, book_id=2)]
    piped = "".join(json.dumps(each) + "\n" for each in books)
    traced = winstage("trace", sample_root("slot"), "--rounds", "/dev/stdin", input=piped).stdout
    boards = [json.loads(line)["final"]["board"] for line in traced.splitlines()]
    assert boards == [[reel.split() for reel in BARE]] * 2
