"""What choosing a market does to play."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.base.time import MS, from_ms
from studio.flow.build import TimelineCache, build_timeline
from studio.flow.trace import trace
from studio.play.played_scenarios import scenario_timelines
from studio.project.changes.cue_edits import change_row
from studio.project.edits import edited
from studio.project.settings import TEMPLATES
from studio.recordings.recording import open_recording
from studio.references.staleness import Judge
from studio.timeline.log import Drop, Switches
from tests.markets import obeying, sample_in
from tests.referencing import new_project, recipe_of, recorded
from tests.samples import played, sample, take_of
from tests.studio.recordings.visits import Visit


def spans(timeline):
    return [(each.path, each.start, each.end) for each in timeline.phases]


def ready_ms(timeline):
    return (timeline.phases[-1].start - timeline.wagers[-1]) / MS


def with_cost(project, scenario, cost):
    return edited(project, {("scenarios", scenario, "round", "cost"): cost})


def test_a_short_game_waits_and_nothing_before_the_wait_changes():
    free, held = played("no-win", sample("slot")), played("no-win", sample_in("slot"))
    assert ready_ms(free) < ready_ms(held) == 2500
    assert spans(held)[:-2] == spans(free)[:-1] and held.phases[-2].name == "market_wait"
    assert trace(held, "")["final"] == trace(free, "")["final"]


@given(
    st.sampled_from(["no-win", "line-win", "small-return"]),
    st.sampled_from([("gb", 2500), ("se", 3000), ("de", 5000)]),
    st.lists(st.integers(0, 5000), max_size=8),
    st.lists(st.integers(1, 4000), max_size=2),
    st.booleans(),
)
def test_no_skip_drop_or_fast_play_gets_under_the_least_length(scenario, rule, skips, drops, fast):
    project = sample_in("slot", rule[0])
    take = take_of(project, scenario, skips, fast=fast).with_entries(*(Drop(at=from_ms(ms)) for ms in drops))
    timeline = build_timeline(project, take)
    assert ready_ms(timeline) >= rule[1]
    assert trace(timeline, "")["final"]["win"] == project.scenarios[scenario].round.payout


def test_a_retimed_round_is_held_as_a_fresh_layout_is():
    cache, take = TimelineCache(), take_of(project := sample_in("slot"), "no-win")
    for show_ms in (300, 2000, 100):
        retimed = edited(project, {("timing", "phases", "no_win", "durations", "show_ms"): show_ms})
        assert spans(cache(retimed, take)) == spans(build_timeline(retimed, take))


def test_fast_play_and_slam_stop_go_only_where_they_are_barred():
    def stopped(name, **play):
        return played("line-win", sample_in("slot", name), **play).find_phase("reel_stop").end

    calm = stopped("gb")
    assert stopped("gb", fast=True) == stopped("gb", skips_ms=[100, 1000]) == calm
    assert stopped("ontario", fast=True) == calm > stopped("ontario", skips_ms=[1000])
    assert stopped("se", fast=True) < calm


@pytest.mark.parametrize("path", ["big_win", "free_spin[2]/reel_stop"])
def test_a_win_and_a_free_spin_can_still_be_skipped(path):
    project, scenario = sample_in("slot"), "big-win" if path == "big_win" else "bonus-close"
    at_ms = round(played(scenario, project).find_phase(path).start / MS) + 50
    assert played(scenario, project, skips_ms=[at_ms]).find_phase(path).skipped_at == from_ms(at_ms)


def test_a_phase_can_be_noted_as_a_free_feature():
    project = edited(sample_in("wheel"), {("flow", "phases", "multiplier", "presents"): "a_free_feature"})
    at_ms = round(played("multiplier", project).find_phase("multiplier").start / MS) + 50
    for own, is_skipped in ((project, True), (sample_in("wheel"), False)):
        phase = played("multiplier", own, skips_ms=[at_ms]).find_phase("multiplier")
        assert (phase.skipped_at is not None) == is_skipped


@pytest.mark.parametrize(
    ("returns", "free", "in_gb"),
    [
        ("above_stake", [99], [99]),
        ("at_or_below_stake", [300, 301], [300, 301]),
        ("celebrated", [99, 300, 301], [99]),
        ("subdued", [], [300, 301]),
    ],
)
def test_a_row_fires_by_the_return_against_the_cost(returns, free, in_gb):
    """The round pays 300."""
    for project, expected in ((sample("slot"), free), (sample_in("slot"), in_gb)):
        project = edited(project, change_row(project, "line_win", when={"returns": returns}))
        heard = {
            cost: played("line-win", with_cost(project, "line-win", cost)).sounds for cost in (99, 300, 301)
        }
        assert [cost for cost, cues in heard.items() if "line_win" in (each.key for each in cues)] == expected


def test_a_bought_feature_is_subdued_until_it_has_paid_for_itself():
    timeline = played("bonus-close", with_cost(sample_in("slot"), "bonus-close", 1000))
    totals = [each.name for each in timeline.phases if each.name in ("returned", "total_win")]
    assert totals == sorted(totals) and {*totals} == {"returned", "total_win"}
    assert "bonus_outro" in [each.name for each in timeline.flow_clips]

    lost = played("bonus-close", with_cost(sample_in("slot"), "bonus-close", 10_000))
    assert {each.name for each in lost.flow_clips} >= {"returned", "bonus_return"}
    assert not {each.name for each in lost.flow_clips} & {"total_win", "big_win", "bonus_outro"}
    assert not lost.emitters and all(each.stop <= lost.end for each in lost.sounds if each.loop)


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_small_return_shows_its_amount_and_is_silent(template):
    timeline = scenario_timelines(sample_in(template))["small-return"]
    phase, paid = timeline.find_phase("returned"), trace(timeline, "")["final"]["win"]
    nodes = [each for each in timeline.frame((phase.start + phase.end) // 2) if "returned" in each.id]
    assert f"£{paid / 100:.2f}" in [getattr(each.content, "text", "") for each in nodes]
    assert not timeline.emitters and not [each for each in timeline.sounds if each.start > phase.start]
    assert not timeline.notices


def test_only_references_that_look_or_sound_different_turn_stale(tmp_path):
    root, project = new_project(tmp_path / "game", "slot")
    recipes = {
        "win": recipe_of(project, "line_win", "line-win"),
        "pause": recipe_of(project, "no_win", "no-win"),
        "small": recipe_of(project, "line_win", "small-return"),
        "fast": recipe_of(project, "reel_stop", "no-win", play={"fast": True}),
    }
    versions = {name: recorded(root, project, recipe).current for name, recipe in recipes.items()}
    judge = Judge(root, obeying(project))
    assert [name for name, version in versions.items() if judge.is_stale(version)] == ["small", "fast"]


@pytest.mark.parametrize("template", ["slot", "cards"])
def test_play_by_hand_keeps_the_length_and_an_earlier_recording_replays_either_way(template, tmp_path):
    chosen = sample_in(template)
    visit = Visit(chosen, 3).play(4)
    wagers = sorted({time for _, timeline in visit.shown for time in timeline.wagers})
    assert min(map(int.__sub__, wagers[1:], wagers)) >= from_ms(chosen.least_game_ms)

    recording = open_recording(
        Visit(sample(template), 3).play(3).save(2, tmp_path / "old.winrec").path, chosen
    )
    finals = []
    for today in (False, True):
        project = recording.project(chosen, today)
        timeline = build_timeline(project, recording.take(project, Switches(), (), 0, None, None))
        assert (project.settings.market is not None) == today
        finals.append(trace(timeline, "")["final"])
    assert finals[0] == finals[1]
