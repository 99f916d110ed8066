import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.base.time import MS, NEVER, to_ms
from studio.flow.build import build_timeline
from studio.flow.hud import read_meters
from studio.flow.trace import trace
from studio.project.edits import edited
from studio.timeline.log import Answer, Press, Skip, Switch, Switches, Take
from studio.timeline.nodes import Art, Label, Particles
from tests.samples import played, sample, take_of


def flying(timeline, ms):
    (node,) = [node for node in timeline.frame(round(ms * MS)) if node.layer == "flying_cards"]
    return node.x, node.y, node.angle


def test_the_whole_flow_in_order():
    names = [phase.name for phase in played().phases]
    assert " ".join(names) == "splash loading ready hole betting flop betting turn betting river win ready"
    assert [phase.name for phase in played("no-win").phases][-3:] == ["river", "settle", "ready"]


def test_a_card_slides_from_the_shoe_then_flies_for_half_its_distance_in_ms():
    timeline = played(
        project=edited(sample(), {("timing", "phases", "hole", "durations", "stagger_ms"): 1000})
    )
    assert flying(timeline, 1000) == (1118, 79, -59)
    assert flying(timeline, 1050) == pytest.approx((1104, 114.5, -49.5))
    assert flying(timeline, 1100) == (1090, 150, -40)
    seat = (264, 430)
    flight_ms = math.dist((1090, 150), seat) / 2
    halfway = math.sin(math.pi / 4)
    assert flying(timeline, 1100 + flight_ms / 2)[0] == pytest.approx(1090 + (264 - 1090) * halfway)
    assert flying(timeline, 1099.9 + flight_ms)[:2] == pytest.approx(seat, abs=0.01)


def test_nothing_gives_the_result_away_before_the_river_is_up():
    timeline = played()
    river = timeline.find_phase("river")
    face_up = river.marks["card_flip"][0].time + 200 * MS
    for time in range(0, face_up, 20 * MS):
        for node in timeline.frame(time):
            assert not (isinstance(node.content, Art) and node.content.frame == "winner")
            assert not (isinstance(node.content, Label) and node.content.text in ("WINNER", "LOST"))
    assert read_meters(timeline.frame(river.end - 1), sample().settings.currency) == (100, 0, 99_900)


def test_a_slow_answer_delays_the_deal_and_a_skip_waits_for_it():
    slow = trace(played(delay_ms=2000), "")
    assert slow["phases"][0] == {"name": "waiting", "path": "waiting", "start_ms": 0, "end_ms": 2000}
    assert slow["sounds"][0]["at_ms"] == 2300
    hole = played(delay_ms=2000, skips_ms=[500, 700]).find_phase("hole")
    assert hole.start == hole.end == 2000 * MS
    assert (
        sum(phase.skipped_at is not None for phase in played(delay_ms=2000, skips_ms=[500, 700]).phases) == 1
    )


def test_a_skip_in_the_win_cuts_the_coins_and_the_loop():
    start = math.ceil(to_ms(played().find_phase("win").start))
    result = trace(played(skips_ms=[start + 700]), "")
    assert result["emitters"][0]["stop_ms"] == result["emitters"][0]["hide_ms"] == start + 700
    assert (result["sounds"][-1]["key"], result["sounds"][-1]["stop_ms"]) == ("ramp_loop", start + 700)


def test_a_skip_waits_until_the_phase_is_skippable():
    def hole_end_ms(skippable_after_ms):
        project = edited(sample(), {("timing", "phases", "hole", "skippable_after_ms"): skippable_after_ms})
        timeline = played(project=project, skips_ms=[100])
        assert timeline.find_phase("betting").skipped_at is None
        return to_ms(timeline.find_phase("hole").end)

    assert hole_end_ms(0) == 100
    assert hole_end_ms(1000) == 1000
    assert hole_end_ms(None) == to_ms(played().find_phase("hole").end)


def test_rows_anchored_on_the_coins_stop_follow_it():
    stop = next(index for index, row in enumerate(sample().timing.cues) if row.action == "stop_emitter")
    result = trace(played(project=edited(sample(), {("timing", "cues", stop, "offset_ms"): 3000})), "")
    assert result["sounds"][-1]["at_ms"] == result["emitters"][0]["start_ms"] + 3000


@given(
    st.sampled_from(["win", "no-win", "tie"]),
    st.lists(st.integers(0, 15_000), max_size=12),
    st.sampled_from([0, 40, 900]),
    st.booleans(),
)
def test_skips_and_delays_never_change_the_outcome(scenario, skips, delay, fast):
    timeline = played(scenario, skips_ms=skips, delay_ms=delay, fast=fast)
    assert trace(timeline, "")["final"] == trace(played(scenario), "")["final"]
    assert [phase.start for phase in timeline.phases[1:]] == [phase.end for phase in timeline.phases[:-1]]
    assert len({phase.path for phase in timeline.phases}) == len(timeline.phases)
    assert all(cue.stop != NEVER for cue in timeline.sounds if cue.loop)


@given(st.randoms(use_true_random=False))
def test_appending_to_the_log_never_changes_an_earlier_frame_or_sound(rng):
    opening, *script = take_of(sample(), "win").log
    entries, now = [], 0
    for entry in script:
        for _ in range(rng.randrange(3)):
            now += rng.randrange(1, 1500) * MS
            switches = Switches(fast=rng.random() < 0.5, mute=rng.random() < 0.3)
            entries.append(rng.choice([Skip(at=now), Switch(at=now, switches=switches)]))
        now += rng.randrange(1, 2500) * MS
        entries.append(entry.model_copy(update={"at": now}))
    entries.append(Skip(at=now + rng.randrange(6000) * MS))
    whole = build_timeline(sample(), Take(log=(opening, *entries), open=True))
    for count, entry in enumerate(entries):
        earlier = build_timeline(sample(), Take(log=(opening, *entries[:count]), open=True))
        for time in (entry.at - 1, entry.at - rng.randrange(1, 3000) * MS):
            assert shown(earlier, time) == shown(whole, time)
        assert sounds_before(earlier, entry.at) == sounds_before(whole, entry.at)


def shown(timeline, time):
    """An emitter's stop makes no difference until it comes."""

    def so_far(content):
        if isinstance(content, Particles) and (content.stop_step or 0) >= content.step:
            return content._replace(stop_step=None)
        return content

    return [node._replace(content=so_far(node.content)) for node in timeline.frame(time)]


def sounds_before(timeline, time):
    return [(cue.key, cue.start, min(cue.stop, time)) for cue in timeline.sounds if cue.start < time]


def test_an_answer_with_another_token_releases_nothing():
    opening, press, answer, *_ = take_of(sample(), "win").log
    assert isinstance(press, Press) and isinstance(answer, Answer)
    stale = answer.model_copy(update={"token": 99})
    assert build_timeline(sample(), Take(log=(opening, press, stale), open=True)).phases[-1].name == "waiting"
    assert (
        build_timeline(sample(), Take(log=(opening, press, answer), open=True)).phases[-1].name == "betting"
    )


def test_a_round_in_which_nothing_takes_time_still_has_its_result():
    phases = sample().timing.phases
    zeros = {
        ("timing", "phases", name, "durations", key): 0 for name in phases for key in phases[name].durations
    }
    timeline = played(project=edited(sample(), zeros))
    assert (timeline.end, timeline.phase_at(0).name) == (0, "ready")
    assert trace(timeline, "win")["final"] == trace(played(), "win")["final"]
