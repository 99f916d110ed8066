import asyncio
import json

from tests.hedgeem import record
from tests.ui.meters import meters

DEAL_BUTTON, STAKE_UP = (1170, 688), (1014, 688)


def test_a_round_from_a_file_is_played_by_mouse_and_keys(studio, tmp_path):
    (tmp_path / "rounds.jsonl").write_text(json.dumps(record(odds=2.5)))
    studio.window.commands["open_rounds"].trigger()
    studio.give_path(tmp_path / "rounds.jsonl")
    studio.wait_until(lambda: studio.window.docks["Rounds"].widget().view.model().rowCount())
    studio.click("Play these by hand")
    studio.wait_until(lambda: studio.bench.programme.by_hand)
    studio.transport.set_speed(4)
    studio.click_stage(*DEAL_BUTTON)
    studio.wait_for_phase("betting[hole]")
    studio.click_stage(*STAKE_UP)
    studio.click_stage(640, 542)
    studio.wait_until(lambda: meters(studio) == (200, 0, 99_800))
    studio.keys("1")
    studio.wait_until(lambda: meters(studio) == (400, 0, 99_600))
    for next_phase in ("betting[flop]", "betting[turn]"):
        studio.keys("D", "D")  # The second comes while the first is being presented, and does nothing.
        studio.wait_for_phase(next_phase)
    studio.transport.set_speed(1)
    studio.keys("D")
    studio.wait_for_phase("win")
    studio.click_stage(640, 100)
    studio.wait_for_phase("ready[2]")
    assert studio.timeline.find_phase("win").skipped_at is not None
    assert meters(studio) == (400, 500, 100_100)
    assert len(studio.timeline.wagers) == 1


def test_a_slow_server_keeps_the_table_waiting_and_leaving_cancels_its_call(studio):
    standing = asyncio.all_tasks()
    studio.choose("Server", "Answers in 2 s")
    studio.choose("Scenario", "Play by hand")
    studio.keys("D")
    studio.wait_for_phase("waiting")
    studio.wait_for_phase("betting[hole]")
    assert studio.timeline.find_phase("waiting").end > studio.timeline.wagers[0]
    studio.keys("D")
    assert asyncio.all_tasks() - standing
    studio.choose("Scenario", "win")
    studio.wait_until(lambda: not asyncio.all_tasks() - standing)
    assert not studio.bench.programme.entries
