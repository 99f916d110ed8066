"""The wheel sample, judged by where its face is drawn. No code of the product knows of wheels."""

import asyncio
import json
import random
from itertools import pairwise

import pytest

from assets.sources.wheel.wheel import SEGMENTS
from studio.base.time import MS
from studio.flow.build import build_timeline
from studio.project.edits import edited
from studio.project.scenario import Scenario
from studio.timeline.log import Drop
from tests.samples import played, sample, sample_root, take_of
from tests.studio.play.test_by_hand import Visit

WHEEL = sample("wheel")
ROUNDS = [json.loads(line) for line in (sample_root("wheel") / "rounds.jsonl").read_text().splitlines()]
DEGREES_A_MS = 360 / 750


def part(timeline, time, name):
    (node,) = (node for node in timeline.frame(time) if node.origin and node.origin[1] == name)
    return node


def under_the_flapper(timeline, time):
    return -part(timeline, time, "face").angle / 18 % 20


def speeds(timeline, start, end, step_ms=10):
    """In degrees a millisecond. A jump shows as a speed that no wheel has."""
    angles = [part(timeline, time, "face").angle for time in range(start, end, step_ms * MS)]
    return [((after - before + 180) % 360 - 180) / step_ms for before, after in pairwise(angles)]


def test_every_round_pays_what_is_painted_on_its_segments():
    for result in (*ROUNDS, *(each.round.model_dump() for each in WHEEL.scenarios.values())):
        payout = result["cost"]
        for event in result["events"]:
            label = f"×{event['times']}" if event["type"] == "multiplier" else str(event["pays"] or "-")
            assert SEGMENTS[event["segment"]] == label
            payout *= event.get("times") or event["pays"]
        assert payout == result["payout"]
    assert {event["segment"] for result in ROUNDS for event in result["events"]} == set(range(20))


@pytest.mark.parametrize("seed", range(6))
def test_it_never_jumps_or_lurches_however_late_the_answer_is(seed):
    chance = random.Random(seed)
    result = chance.choice([each for each in ROUNDS if len(each["events"]) == 1 + seed % 2])
    timeline = played(Scenario(round=result), WHEEL, delay_ms=chance.randrange(4000))
    stops = [phase.end for phase in timeline.phases if phase.name == "slow_down"]
    assert [under_the_flapper(timeline, time) for time in stops] == [e["segment"] for e in result["events"]]
    found = speeds(timeline, -50 * MS, stops[-1] + 50 * MS)
    assert max(found) == pytest.approx(DEGREES_A_MS, rel=0.02)
    assert max(abs(after - before) for before, after in pairwise(found)) < 0.03


@pytest.mark.parametrize(("fast", "turn_ms"), [(True, 750), (False, 900)])
def test_nor_does_it_jump_in_fast_play_or_with_a_retimed_loop(fast, turn_ms):
    keys = ("clips", "wheel_spin", "tracks", "face.angle", "keys")
    changes = {("clips", "wheel_spin", "sections", 1, "ms"): turn_ms, (*keys, 3, "ms"): 1350 + turn_ms}
    timeline = played("multiplier", edited(WHEEL, changes), delay_ms=1630, fast=fast)
    assert max(map(abs, speeds(timeline, 0, timeline.find_phase("winner").start))) < 2.1 * DEGREES_A_MS


def test_each_tick_is_a_peg_that_slips_past_the_bent_flapper():
    timeline = played("win", WHEEL)
    start = timeline.find_phase("slow_down").start
    ticks = [cue.start for cue in timeline.sounds if cue.key == "peg" and cue.start > start]
    assert len(ticks) == 2 * len(SEGMENTS)
    for time in ticks:
        assert under_the_flapper(timeline, time) % 1 == pytest.approx(0.4, abs=0.05)
        assert part(timeline, time, "flapper").angle < -30
    assert part(timeline, timeline.end, "flapper").angle == 0


@pytest.mark.parametrize("phase", ["spin", "slow_down", "multiplier", "respin", "slow_down[2]", "winner"])
def test_after_a_skip_or_a_lost_connection_one_wheel_stands_on_the_server_s_segment(phase):
    time = played("multiplier", WHEEL, delay_ms=2000).find_phase(phase).start + 100 * MS
    dropped = take_of(WHEEL, "multiplier", delay_ms=2000).with_entries(Drop(at=time))
    for take in dropped, take_of(WHEEL, "multiplier", [time / MS], 2000):
        timeline = build_timeline(WHEEL, take)
        assert not timeline.faults
        assert all(
            part(timeline, each.start, "face") for each in timeline.phases[2:] if each.name != "recovery"
        )
        assert under_the_flapper(timeline, timeline.find_phase("win").start) == 14
        for quiet in (each.start + 50 * MS for each in timeline.phases if each.name in ("recovery", "win")):
            assert not [cue for cue in timeline.sounds if cue.loop and cue.start <= quiet < cue.stop]


def test_the_next_round_starts_from_where_the_last_one_stopped():
    visit = Visit(WHEEL, [WHEEL.scenarios[name].round for name in ("win", "no-win")])

    async def play():
        for _ in range(2):
            visit.press()
            await visit.settle()

    asyncio.run(play())
    timeline = visit.timeline
    assert under_the_flapper(timeline, pressed := timeline.wagers[1]) == 3
    assert max(speeds(timeline, pressed - 50 * MS, timeline.awaited_from)) < 1.02 * DEGREES_A_MS
    assert under_the_flapper(timeline, timeline.awaited_from) == 7


def test_a_round_that_names_no_segment_still_stops_the_wheel_and_pays():
    timeline = played(Scenario(round={"id": "1", "cost": 100, "payout": 300}), WHEEL)
    assert not any(speeds(timeline, timeline.find_phase("win").start, timeline.end, 100))


def test_waiting_for_the_loop_of_a_clip_that_is_not_playing_is_named():
    step = ("flow", "routines", "stop", "steps", 1, "steps", 0)
    (fault,) = played("win", edited(WHEEL, {(*step, "given", "clip"): "winner"})).faults
    assert fault.path == step and "winner is not staying on the stage" in fault.cause
