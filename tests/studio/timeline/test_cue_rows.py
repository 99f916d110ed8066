from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from studio.audio.mixer import mix
from studio.base.time import MS
from studio.blocks.asset_uses import Use, asset_uses
from studio.exchange.plays import plays_of
from studio.flow.build import build_timeline
from studio.flow.trace import trace
from studio.project.changes.cue_edits import change_row, find_row
from studio.project.changes.effects import add_motion, add_picture, centred_on, remove_rows
from studio.project.changes.emitters import add_emitter, appended, remove_emitter
from studio.project.edits import edited
from studio.timeline.intervals import Intervals
from studio.timeline.log import Skip, Switch, Switches
from tests.clip_making import with_old_rows
from tests.samples import played, sample, take_of


def with_rows(project, *rows):
    for row in rows:
        is_old = row["action"] == "tween"
        project = with_old_rows(project, row) if is_old else edited(project, appended(project, [row]))
    return project


def tween(target, anchor="win.start", offset_ms=0, on_skip="cut", duration_ms=1000, **changes):
    row = {"anchor": anchor, "offset_ms": offset_ms, "action": "tween", "target": target, "on_skip": on_skip}
    return row | {"tween": {"duration_ms": duration_ms, **changes}}


def with_picture(project, phase="win", frames=("a", "b", "c")):
    return edited(project, add_picture(project, "coins", phase, (64, 64), frames)[1])


def node(timeline, layer, ms, phase="win"):
    nodes = timeline.frame(timeline.find_phase(phase).start + ms * MS)
    return next((each for each in nodes if each.layer == layer), None)


def ms_into(project, ms):
    return played(project=project).find_phase("win").start / MS + ms


@pytest.mark.parametrize(("loop", "frames"), [(True, "abcab"), (False, "abccc")])
def test_a_sprite_animation_plays_through_its_phase(loop, frames):
    path = ("clips", "coins", "layers", "coins", "picture")
    timeline = played(project=edited(with_picture(sample()), {(*path, "rate"): 10, (*path, "loop"): loop}))
    assert "".join(node(timeline, "coins", ms).content.frame for ms in range(0, 500, 100)) == frames
    result = trace(timeline, "")
    (image,), (win,) = result["images"], [each for each in result["phases"] if each["name"] == "win"]
    assert (image["show_ms"], image["hide_ms"]) == (win["start_ms"], win["end_ms"])
    assert node(timeline, "coins", -1) is None
    assert Use("clip", "coins") in asset_uses(timeline.project)["coins"]


def test_a_tween_eases_holds_and_hands_over():
    first = tween("coins", x={"end": 100}, alpha={"start": 0.2, "end": 1}, ease="Quad.easeIn")
    timeline = played(
        project=with_rows(with_picture(sample()), first, tween("coins", offset_ms=1500, x={"end": 0}))
    )
    assert [node(timeline, "coins", ms).x - 640 for ms in (0, 500, 1200, 2000)] == [0, 25, 100, 50]
    assert node(timeline, "coins", 500).alpha == pytest.approx(0.4)


def test_a_tween_takes_anchored_layers_along_and_emitters_only_by_their_place():
    timeline = played(project=with_rows(sample(), tween("win_plate", scale={"end": 2}, angle={"end": 90})))
    plate, rest = node(timeline, "win_plate", 1500), node(played(), "win_title", 1500)
    title, coins = node(timeline, "win_title", 1500), node(timeline, "coin_spill", 1500)
    assert (title.x, title.y) == pytest.approx((plate.x + 2 * (plate.y - rest.y), plate.y))
    assert (title.angle, title.scale_y) == (90, 2 * rest.scale_y)
    assert (coins.x, coins.angle, coins.content.home) == (pytest.approx(plate.x - 160), 0, (640, 440))


@pytest.mark.parametrize(("on_skip", "moved"), [("cut", 100), ("ring_out", 60)])
def test_a_skip_snaps_tweens_to_their_ends_in_the_order_that_they_were_due(on_skip, moved):
    late = [tween("hud_bar", offset_ms=ms, y={"end": ms / 100}) for ms in (2000, 1500)]
    project = with_rows(sample(), tween("hud_bar", on_skip=on_skip, x={"end": 100}), *late)
    timeline = played(project=project, skips_ms=[ms_into(project, 600)])
    after, rest = node(timeline, "hud_bar", 600), timeline.spots["hud_bar"]
    assert (after.x - rest.x, after.y - rest.y) == pytest.approx((moved, 20))


def test_a_picture_follows_the_focus_and_starts_afresh_each_time():
    project = with_picture(sample("slot"), "anticipation")
    project = edited(project, centred_on(project, "coins", "focus"))
    project = with_rows(project, tween("coins", "anticipation.start", 100, duration_ms=100, y={"end": 50}))
    timeline = played("anticipation-miss", project)
    phases = [phase for phase in timeline.phases if phase.name == "anticipation"]
    assert len({phase.focus for phase in phases}) > 1
    for phase in phases:
        first, later = (node(timeline, "coins", ms, phase.path) for ms in (0, 300))
        assert ((first.x, first.y), later.y - first.y) == (phase.focus, 50)
        assert timeline.spot_at("coins", phase.start)[2:4] == phase.focus


@pytest.mark.parametrize("phase", ["spin_start", "reel_stop"])
@pytest.mark.parametrize(
    ("scenario", "tiers"),
    [("no-win", ["none"]), ("line-win", ["small"]), ("big-win", ["big", "super", "mega", "epic"])],
)
def test_rows_know_the_spins_tier_and_pass_their_condition_on(phase, scenario, tiers):
    sound = {"action": "play_sound", "target": "tick"}
    for wanted, count in ((tiers, 2), (["small" if scenario != "line-win" else "none"], 0)):
        project = with_rows(
            sample("slot"), sound | {"anchor": f"{phase}.start", "when": {"tiers": wanted}}, sound
        )
        timeline = played(scenario, project, delay_ms=3000)
        starts = [cue.start for cue in timeline.sounds if cue.row.startswith("tick_play")]
        assert starts == [timeline.find_phase("reel_stop").start] * count


@settings(max_examples=25)
@given(st.lists(st.integers(0, 9000), min_size=1, max_size=3, unique=True).map(sorted))
def test_appending_a_skip_changes_no_earlier_frame(skips_ms):
    project = with_rows(
        with_picture(sample("slot"), "anticipation"),
        tween("coins", "anticipation.end", -400, x={"end": 90}),
        tween("reels", "spin_start.start", 100, y={"end": 9}) | {"when": {"tiers": ["none"]}},
        tween("reels", "reel_stop.reel_land", 100, angle={"start": 3, "end": 0}),
    )
    take, last = take_of(project, "anticipation-miss", skips_ms[:-1], delay_ms=1500), skips_ms[-1] * MS
    before, after = (build_timeline(project, each) for each in (take, take.with_entries(Skip(at=last))))
    for time in range(last - 1, 0, -230 * MS):
        assert before.frame(time) == after.frame(time)


@given(st.lists(st.tuples(st.sampled_from("ab"), st.integers(0, 20), st.integers(0, 30))), st.integers(0, 30))
def test_intervals_find_what_a_plain_search_finds(spans, time):
    spans.sort(key=lambda span: span[1])
    assert Intervals(spans).at(time) == [n for n, (_, start, end) in enumerate(spans) if start <= time < end]


def test_removing_a_row_keeps_its_dependants_times_and_conditions():
    project = edited(sample(), change_row(sample(), "coins_stop", when={"orientation": "landscape"}))
    project = with_rows(
        project, {"anchor": "cue.coins_stop", "offset_ms": 50, "action": "play_sound", "target": "ramp_loop"}
    )
    after = edited(project, remove_rows(project, ["coins_stop"]))
    assert find_row(after, "coins_stop") is None
    for orientation in ("landscape", "portrait"):
        assert (
            played(project=after, orientation=orientation).sounds
            == played(project=project, orientation=orientation).sounds
        )


def test_a_sound_fades_after_its_stop_unless_mute_comes_first():
    project = edited(sample(), change_row(sample(), "ramp_start", gain=0.5, fade_out_ms=1000))
    take = take_of(project, "win")
    stop = build_timeline(project, take).emitters[0].stop
    muted = take.with_entries(Switch(at=stop + 600 * MS, switches=Switches(mute=True)))
    for each, expected in ((take, [0.25, 0.1]), (muted, [0.25, 0])):
        cues = [cue for cue in build_timeline(project, each).sounds if cue.row == "ramp_start"]
        heard = [
            mix(cues, lambda _: np.ones((9, 2), np.float32), stop + ms * MS, 1)[0, 0] for ms in (500, 800)
        ]
        assert heard == pytest.approx(expected)


def test_a_layer_and_its_rows_leave_together():
    project = edited(
        pictured := with_picture(sample()), remove_rows(pictured, ["coins_play", "coins_stop_2"])
    )
    assert replace(project, clips=sample().clips) == sample()
    project = edited(project, add_emitter(project, "extra", "coin_spill", "win"))
    project = edited(project, add_motion(project, "extra", "win"))
    assert replace(edited(project, remove_emitter(project, "extra")), clips=sample().clips) == sample()


def test_exported_code_does_not_take_a_conditional_stop_for_granted():
    stop = {
        "anchor": "win.start",
        "action": "stop_emitter",
        "target": "coin_spill",
        "when": {"orientation": "portrait"},
    }
    (play,) = plays_of(with_rows(sample(), stop, tween("win_plate", x={"end": 9})), "coin_spill")
    assert play.ends["stop"] == 2000
    assert "portrait" in play.about[-2] and "which moves it from win.start" in play.about[-1]
