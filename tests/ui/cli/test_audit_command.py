import json

import pytest

from studio.project.storage import load_project
from studio.project.templates import create_project
from tests.books import book, event, publish, reveal, simple, write_lines
from tests.ffmpeg import probe
from tests.samples import sample_root, winstage


@pytest.fixture
def game(tmp_path):
    return publish(tmp_path / "game", base=(1, [simple(0), simple(1, 2000)]), bonus=(80, [simple(7, 2000)]))


def test_the_status_tells_whether_there_are_findings(game):
    options = "audit", sample_root("slot"), "--rounds", game
    assert (
        winstage(*options).stdout.splitlines()[-1] == "3 rounds in 2 modes, against no market: no findings."
    )
    report = json.loads(winstage(*options, "--market", "gb", "--json", status=1).stdout)
    (loss,) = [each for each in report["findings"] if each["rule"] == "celebrated-loss"]
    assert (report["rounds"], loss["mode"], loss["count"], loss["ids"]) == (3, "bonus", 1, ["7"])
    assert {(each["id"], each["why"]) for each in report["picks"]} >= {("0", "A loss")}
    assert json.loads(winstage(*options, "--mode", "bonus", "--json").stdout)["rounds"] == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--market", "moon"), "no market 'moon'"),
        (("--mode", "x"), "its modes are"),
        (("--bet", "1:hole"), "card"),
    ],
)
def test_bad_options_are_named(game, options, message):
    assert message in winstage("audit", sample_root("slot"), "--rounds", game, *options, status=2).stderr


def test_piped_rounds_cannot_steer_the_terminal():
    books = json.dumps(book(reveal(), event("\x1b[2Jodd"), payout=0, book_id="\x1b[31m"))
    done = winstage("audit", sample_root("slot"), "--rounds", "/dev/stdin", input=books, status=1)
    assert "[2Jodd, every spin" in done.stdout and "\x1b" not in done.stdout


def test_picks_are_saved_and_captured(tmp_path):
    create_project(root := tmp_path / "slot", "slot")
    rounds = write_lines(tmp_path / "a.jsonl", simple(4))
    winstage("audit", root, "--rounds", rounds, "--save-picks", "--capture-picks", tmp_path / "videos")
    assert load_project(root).scenarios["longest"].round.id == "4"
    assert float(probe(tmp_path / "videos/longest.mp4")["video"]["duration"]) > 2
