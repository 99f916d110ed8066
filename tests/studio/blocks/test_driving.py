"""Loops, dismissals and fallbacks, as the preview and captures play them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.base.time import MS, NEVER
from studio.blocks.editing import animation_change
from studio.flow.build import build_timeline
from studio.flow.trace import trace
from studio.project.edits import edited
from studio.timeline.failed_assets import asset_of
from studio.timeline.log import Drop, Skip
from tests.samples import played, sample, take_of

PRESS = {("timing", "phases", "win", "dismiss"): "press"}


def having(phase, template="cards", **values):
    return edited(sample(template), animation_change(sample(template), phase, **values))


def length_ms(timeline, name):
    phase = timeline.find_phase(name)
    return (phase.end - phase.start) / MS


def by_hand(project, *entries):
    """The winning round, left open for the player."""
    take = take_of(project, "win").model_copy(update={"open": True})
    log = [entry.model_copy(update={"at": 0}) if entry.kind == "press" else entry for entry in take.log]
    return build_timeline(project, take.model_copy(update={"log": (*log, *entries)}))


def plate(timeline, time):
    return [node for node in timeline.frame(time) if node.layer.startswith("win_")]


def failing(project, key, scenario="win"):
    return build_timeline(project, take_of(project, scenario).model_copy(update={"failed_assets": (key,)}))


def test_a_loop_repeats_the_pictures_and_not_the_cues():
    timeline = played(project=having("win", loop="loop", passes=3))
    start = timeline.find_phase("win").start
    assert length_ms(timeline, "win") == 15_000
    assert plate(timeline, start + 10_100 * MS) == plate(timeline, start + 100 * MS)
    assert plate(timeline, start + 10_100 * MS) != plate(timeline, start + 1000 * MS)
    assert len(timeline.emitters) == 1


def test_a_looped_splash_leaves_the_first_press_at_time_zero():
    assert played(project=having("splash", loop="loop")).wagers == [0]


@pytest.mark.parametrize("project", [having("win", loop="until signal"), edited(sample(), PRESS)])
def test_a_scenario_presses_after_one_pass_and_a_player_is_waited_for(project):
    assert length_ms(played(project=project), "win") == 5000
    waiting = by_hand(project)
    assert (waiting.awaited, waiting.phases[-1].name, waiting.phases[-1].end) == ("dismissal", "win", NEVER)
    assert plate(waiting, 61_000 * MS) and "win_presented" not in [each.event for each in waiting.completions]
    pressed = by_hand(project, Skip(at=61_000 * MS))
    assert 61_000 * MS <= pressed.find_phase("win").end <= 61_200 * MS
    assert pressed.awaited == "press" and not plate(pressed, 61_200 * MS)
    assert pressed.completions[-1][:2] == (pressed.find_phase("win").end, "win_presented")


def test_until_signal_ends_on_the_answer_where_one_is_awaited():
    project = having("spin_start", "slot", loop="until signal")
    assert length_ms(played("no-win", project, delay_ms=3000), "spin_start") == 3000


@given(
    st.integers(0, 20_000), st.sampled_from([Skip, Drop]), st.sampled_from(["none", "loop", "until signal"])
)
def test_a_press_or_a_drop_never_changes_an_earlier_frame_or_the_payout(ms, entry, loop):
    project = edited(having("win", loop=loop), PRESS)
    before, after = by_hand(project), by_hand(project, entry(at=ms * MS), Skip(at=60_000 * MS))
    for time in (ms * MS - 1, ms * MS // 2 - 1):
        assert after.frame(time) == before.frame(time)
    assert after.awaited == "press" and len(after.wagers) == 1
    meters = [node for node in played().frame(played().end) if node.layer in ("win", "balance")]
    assert all(node in after.frame(70_000 * MS) for node in meters)


@pytest.mark.parametrize(("fallback", "drawn"), [("placeholder", ["win_plate failed"]), ("omit", [])])
def test_a_failed_picture_is_replaced_or_left_out_and_the_amount_stays(fallback, drawn):
    timeline = failing(having("win", fallback=fallback), "win_plate")
    nodes = plate(timeline, timeline.find_phase("win").start + 1000 * MS)
    assert [asset_of(node) for node in nodes if node.layer == "win_plate"] == drawn
    assert any(node.layer == "win_amount" for node in nodes)


def test_snapping_takes_no_time_and_keeps_the_result():
    project = having("win", fallback="snap")
    timeline = failing(project, "coins")
    assert length_ms(timeline, "win") == 0 and not timeline.emitters
    assert trace(timeline, "")["final"] == trace(played(), "")["final"]
    assert length_ms(failing(project, "card_flip"), "win") == 5000


def test_a_failed_sound_is_silent():
    keys = {cue.key for cue in failing(sample(), "card_flip").sounds}
    assert keys == {"dealing_cards", "ramp_loop", "ramp_loop_end"}


def test_a_skipped_phase_completes_when_it_is_skipped():
    at_ms = round(played().find_phase("win").start / MS) + 700
    completions = trace(played(skips_ms=[at_ms]), "")["completions"]
    assert completions[-1] == {"event": "win_presented", "path": "win", "at_ms": at_ms}
