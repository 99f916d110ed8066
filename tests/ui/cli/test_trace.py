import json
from decimal import ROUND_HALF_UP, Decimal

import pytest

from tests.hedgeem import STAGES, record
from tests.outside import shared
from tests.samples import sample_root, traces, winstage


def rounds_file(folder, *lines):
    path = folder / "rounds.jsonl"
    path.write_text("\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines))
    return path


def test_a_new_project_traces_the_win_as_the_specs_time_it(tmp_path):
    winstage("new", tmp_path / "demo", "--template", "cards")
    (result,) = traces(tmp_path / "demo", "--scenario", "win")
    phases = {phase["name"]: phase for phase in result["phases"]}
    start = phases["win"]["start_ms"]
    assert phases["hole"]["start_ms"] == 0
    assert result["emitters"] == [
        {
            "name": "coin_spill",
            "depth": 22,
            "start_ms": start,
            "stop_ms": start + 2000,
            "hide_ms": start + 5000,
        }
    ]
    assert [sound["at_ms"] for sound in result["sounds"][:6]] == [300, 600, 900, 1200, 1500, 1800]
    assert result["final"]["balance"] == 100_000 - 100 + result["final"]["win"]
    assert (len(result["final"]["hands"]), result["final"]["wagers"]) == (3, 1)


@pytest.mark.parametrize(("name", "count"), [("three-hands", 50), ("four-hands", 40)])
def test_every_real_record_plays_and_is_settled(name, count):
    path = shared(f"rounds/cards/{name}.jsonl")
    records = [json.loads(line, parse_float=Decimal) for line in path.read_text().splitlines()]
    bets = [(hand, stage, 15 + 40 * hand) for hand in range(3) for stage in STAGES[:3]]
    flags = [f"--bet={hand + 1}:{stage}:{stake / 100}" for hand, stage, stake in bets]
    results = traces(sample_root(), "--rounds", path, *flags)
    assert len(results) == count
    for given, result in zip(records, results, strict=True):
        info = {
            (each["handIndex"], each["gameState"][7:].lower()): each for each in given["handStageInfoList"]
        }
        taken = [(hand, stake, Decimal(info[hand, stage]["oddsRounded"])) for hand, stage, stake in bets]
        taken = [bet for bet in taken if bet[2]]
        win = sum(
            (stake * odds).quantize(1, ROUND_HALF_UP)
            for hand, stake, odds in taken
            if info[hand, "river"]["statusIsWinner"]
        )
        assert result["round"] == given["gameId"]
        assert result["final"] == {
            "win": win,
            "balance": 100_000 - sum(stake for _, stake, _ in taken) + win,
            "wagers": 1,
            "board": [given[f"bc{number}"] for number in range(1, 6)],
            "hands": given["hands"],
        }
        assert bool(result["emitters"]) == bool(win)


def test_a_broken_line_is_named_and_the_other_rounds_still_play(tmp_path):
    path = rounds_file(
        tmp_path, record("1"), "", '{"gameId": "2", "han', record("3") | {"bc1": "Ks"}, record("4")
    )
    done = winstage("trace", sample_root(), "--rounds", path, status=2)
    assert [json.loads(line)["round"] for line in done.stdout.splitlines()] == ["1", "4"]
    assert "rounds.jsonl: line 3" in done.stderr
    assert "line 4: the card Ks is dealt twice" in done.stderr
    assert (
        traces(sample_root(), "--rounds", path, "--id", "4", "--bet", "2:flop:1.50")[0]["final"]["win"] == 375
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--id", "7"], "line 1 and line 3"),
        (["--id", "9"], "no round has the id 9"),
        (["--id", "8", "--bet", "2:hole:1"], "line 2: no bet is offered on hand 2 at the hole"),
        (["--id", "8", "--bet", "4:hole:1"], "there is no hand 4"),
        (["--id", "8", "--bet", "0:hole:1"], "hands from 1"),
        (["--id", "8", "--bet", "1:river:1"], "hole, flop or turn"),
        (["--id", "8", "--bet", "1:hole:1,50"], "not an amount"),
        (["--id", "8", "--bet", "1:hole:1.005"], "2 decimals"),
        (["--id", "8", "--skip-at", "nan"], "--skip-at"),
        (["--scenario", "win"], "either --scenario"),
    ],
)
def test_bad_options_name_their_cause(tmp_path, options, cause):
    path = rounds_file(tmp_path, record("7"), record("8", odds=0), record("7"))
    done = winstage("trace", sample_root(), "--rounds", path, *options, status=2)
    assert cause in done.stderr
    assert not done.stdout


def test_a_missing_or_malformed_project_is_named(tmp_path):
    assert "no such folder" in winstage("trace", tmp_path / "gone", "--scenario", "win", status=2).stderr
    winstage("new", tmp_path / "demo")
    (tmp_path / "demo/timing.json").write_text('{\n"format": 1,\n<<<<<<< HEAD\n}')
    assert "timing.json: line 3" in winstage("trace", tmp_path / "demo", "--scenario", "win", status=2).stderr


def test_an_asset_can_be_made_to_fail():
    round_ = sample_root(), "--scenario", "win"
    (whole,), (failed,) = traces(*round_), traces(*round_, "--fail-asset", "dealing_cards")
    assert {each["key"] for each in whole["sounds"]} - {each["key"] for each in failed["sounds"]} == {
        "dealing_cards"
    }
    assert failed["final"] == whole["final"]
    assert "dealing_cards" in winstage("trace", *round_, "--fail-asset", "nothing", status=2).stderr
