import json

import pytest

from tests.books import bonus, book, event, paying, publish, reveal, simple, write_lines
from tests.samples import sample, sample_root, traces, winstage


@pytest.fixture
def game(tmp_path):
    return publish(tmp_path / "game", base=(1, [simple(0), simple(1, 40), simple(0)]), bonus=(80, [bonus(1)]))


def test_a_folder_plays_its_first_mode_or_the_chosen_one(game):
    start = sample("slot").settings.start_balance
    results = traces(sample_root("slot"), "--rounds", game)
    assert [(each["round"], each["final"]["balance"] - start) for each in results] == [
        ("0", -100),
        ("1", -60),
        ("0", -100),
    ]
    (bought,) = traces(sample_root("slot"), "--rounds", game, "--mode", "bonus", "--id", "1")
    assert bought["final"]["balance"] == start - 8000 + 280


def test_a_reconnect_recovers_to_the_same_result(game):
    options = sample_root("slot"), "--rounds", game, "--mode", "bonus"
    (calm,), (dropped,) = traces(*options), traces(*options, "--reconnect-at", 400, "--reconnect-at", 9000)
    assert dropped["final"] == calm["final"]
    assert [phase["start_ms"] for phase in dropped["phases"] if phase["name"] == "recovery"] == [400, 9000]


@pytest.mark.parametrize("command", ["trace", "capture"])
def test_an_unknown_event_is_named_once_and_the_total_is_the_round_s(tmp_path, command):
    odd = book(reveal(), event("mystery"), *paying(40, 40), event("mystery"), payout=900, book_id=7)
    output = ("-o", tmp_path / "frame.png") if command == "capture" else ()
    done = winstage(command, sample_root("slot"), "--rounds", write_lines(tmp_path / "a.jsonl", odd), *output)
    assert done.stderr.count("round 7: the flow has no routine for the event 'mystery'") == 1
    assert output or json.loads(done.stdout)["final"]["win"] == 900


def test_a_broken_book_does_not_stop_the_others(tmp_path):
    path = write_lines(tmp_path / "a.jsonl", simple(0), book(reveal(), payout=-1), simple(2))
    done = winstage("trace", sample_root("slot"), "--rounds", path, status=2)
    assert len(done.stdout.splitlines()) == 2 and "a.jsonl: line 2: needs a finalWin" in done.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--id", "0"), "the id 0 occurs more than once, at line 1 and line 3"),
        (("--mode", "super"), "has no mode 'super'; its modes are base, bonus"),
        (("--bet", "1:flop:1"), "a slot's round has its own bet"),
    ],
)
def test_mistakes_are_named(game, options, message):
    assert message in winstage("trace", sample_root("slot"), "--rounds", game, *options, status=2).stderr


def test_many_books_are_traced_in_their_order_with_each_broken_one_named(tmp_path):
    books = [simple(number, number % 7 * 10) if number != 95 else "{oops" for number in range(150)]
    done = winstage(
        "trace", sample_root("slot"), "--rounds", write_lines(tmp_path / "a.jsonl", *books), status=2
    )
    found = [(int(each["round"]), each["final"]["win"]) for each in map(json.loads, done.stdout.splitlines())]
    assert found == [(number, number % 7 * 10) for number in range(150) if number != 95]
    assert "a.jsonl: line 96" in done.stderr
