import json
import re
import socket
from http.client import IncompleteRead

import pytest

from studio.from_rounds.create import create_from_rounds
from studio.project.storage import load_project
from tests.books import SCATTERS, bonus, book, paying, publish, read_rounds, reveal, simple, write_lines
from tests.samples import sample, sample_root, winstage
from tests.studio.game_server.serving import GAME, UNIT, command, small_maths
from tests.studio.recordings.visits import Visit


@pytest.fixture(scope="module")
def maths(tmp_path_factory):
    return small_maths(tmp_path_factory.mktemp("maths"))


@pytest.fixture(scope="module")
def project(maths, tmp_path_factory):
    create_from_rounds(root := tmp_path_factory.mktemp("own") / "game", maths)
    return root


def test_it_prints_its_address_then_each_call_and_has_the_faults(maths):
    options = ("--game", GAME, "--port", 0, "--balance", "25", "--answer-delay", 5, "--json")
    faults = ("--fault", "play:2=err_ipb", "--fault", "end-round:2=lost-answer")
    with command(sample_root("slot"), "--rounds", maths, "--id", 2, *options, *faults) as (process, game):
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+", game.address)
        assert game.whole_round()["payout"] == 12_500_000
        game.play(status=400)
        with pytest.raises(IncompleteRead):
            game.whole_round()
        logged = [json.loads(process.stdout.readline()) for _ in range(5)]
        assert [(each["call"], each["status"], each["fault"], each["balance"]) for each in logged] == [
            ("play", 200, None, 24_000_000),
            ("end-round", 200, None, 36_500_000),
            ("play", 400, "ERR_IPB", 36_500_000),
            ("play", 200, None, 35_500_000),
            ("end-round", None, "lost-answer", 48_000_000),
        ]
        assert (json.loads(logged[0]["request"])["amount"], logged[0]["delay_ms"]) == (UNIT, 5)
        taken = winstage("serve", sample_root("slot"), "--rounds", maths, "--port", game.port, status=2)
        assert f"port {game.port} is taken" in taken.stderr
        with socket.create_connection(("127.0.0.1", game.port)) as tried_as_https:
            tried_as_https.sendall(b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03")
            assert b" 400 " in tried_as_https.recv(100)
        process.terminate()
        said = process.stderr.read()
        assert f"{game.address}/?replay=true&game=STARS&version=1&mode=BASE&event=2&" in said
        assert "Traceback" not in said


def test_a_log_that_nobody_reads_holds_nothing_up(maths):
    with command(sample_root("slot"), "--rounds", maths, "--port", 0, "--json") as (process, game):
        for _ in range(200):
            game.post("/bet/event", event="é" * 200)
        process.stdout.close()
        assert [game.whole_round()["payout"] for _ in range(4)] == [0, 12_500_000, 2_800_000, 0]


def test_a_scenario_is_served_from_the_book_that_it_was_made_from(project, tmp_path):
    name = next(name for name, each in load_project(project).scenarios.items() if each.round.id == "2")
    same_id = book(reveal(SCATTERS), *paying(1250, 1250), payout=1250, book_id=2)
    other_maths = publish(tmp_path / "other", base=(1, [same_id]))
    with command(project, "--scenario", name, "--books", other_maths, "--port", 0) as (_, game):
        assert game.whole_round()["state"] == simple(2, 1250)["events"]


def test_a_recordings_rounds_are_served_in_turn(maths, tmp_path):
    visit, rounds = Visit(sample("slot"), 3), iter(read_rounds(maths, "bonus")[::-1] + read_rounds(maths))
    visit.house.supply.coming = lambda _stake: next(rounds)
    recording = visit.play(4).save(4, tmp_path / "bug.winrec").path
    with command(sample_root("slot"), "--recording", recording, "--books", maths, "--port", 0) as (
        process,
        game,
    ):
        played = [game.whole_round() for _ in range(5)]
        lines = [process.stdout.readline() for _ in range(8)]
    assert played[0]["state"] == bonus(4)["events"]
    assert re.findall(r"play .*? (\w+ \d)\b[ :]", "".join(lines)) == [
        "bonus 4",
        "bonus 3",
        "base 1",
        "base 2",
        "bonus 4",
    ]


def test_what_cannot_be_served_is_named(maths, tmp_path):
    own = write_lines(tmp_path / "own.jsonl", {"id": 1, "cost": 100, "payout": 0})
    for template, arguments, words in [
        ("slot", ("--scenario", "big-win"), "name its file with --books"),
        ("slot", ("--rounds", own), "line 1: is not a Stake Engine book"),
        ("slot", ("--rounds", maths, "--id", 9), "no round has the id 9"),
        ("slot", ("--rounds", maths, "--game", tmp_path), "has no index.html"),
        ("slot", ("--rounds", maths, "--fault", "spin=ERR_GEN"), "there are authenticate, play"),
        ("cards", ("--scenario", "win"), "The card game has no Stake Engine books"),
    ]:
        done = winstage("serve", sample_root(template), *arguments, status=2)
        assert words in done.stderr and not done.stdout
