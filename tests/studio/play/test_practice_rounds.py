from studio.play.practice_rounds import practice_rounds
from studio.play.round_file import open_round_file
from tests.samples import sample, sample_root


def test_a_slot_gets_its_scenarios_and_made_up_rounds_and_a_wheel_its_own_file(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert practice_rounds(sample_root("wheel"), sample("wheel")) == sample_root("wheel") / "rounds.jsonl"
    slot = sample("slot")
    file = open_round_file(practice_rounds(sample_root("slot"), slot), slot.settings)
    rounds = {entry.id: file.scenario(entry).round for entry in file.entries()}
    assert len(rounds) == len(slot.scenarios) + 200
    assert rounds["big-win"].payout == slot.scenarios["big-win"].round.payout
