"""Rows that hang on the marks of a clip which another row plays."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from studio.base.errors import InputError
from studio.base.time import MS, NEVER
from studio.flow.build import build_timeline
from studio.timeline.log import Drop, Skip
from tests.clip_making import BOX, keys, with_clip, with_row
from tests.samples import played, take_of

SECTIONS = [{"name": "in", "ms": 1000}, {"name": "out", "ms": 400}]
LOOPING = [SECTIONS[0], {"name": "stay", "ms": 300, "fill": "loop"}, SECTIONS[1]]
SOUND = {"id": "ding", "action": "play_sound", "target": "card_flip", "clip": None}


def flying(mark="arrive", clip=None, on_skip="cut", fields=None):
    content = {"sections": SECTIONS, "marks": {"arrive": 800}, "layers": {"box": BOX}} | (clip or {})
    project = with_row(with_clip(content), id="fly", anchor="win.start", target="balance", on_skip=on_skip)
    return with_row(project, **SOUND | {"anchor": f"cue.fly.{mark}"} | (fields or {}))


def heard(project, *entries, **options):
    """Each entry is a kind, and a time within the win."""
    start = played(project=project, **options).find_phase("win").start
    take = take_of(project, "win", **options).with_entries(
        *(kind(at=start + ms * MS) for kind, ms in entries)
    )
    return [(cue.start - start) / MS for cue in build_timeline(project, take).sounds if cue.row == "ding"]


@pytest.mark.parametrize(
    ("options", "times"),
    [({}, [800]), ({"fast": True}, [400]), ({"mute": True}, []), ({"no_effects": True}, [])],
)
def test_a_sound_plays_at_the_mark_as_the_switches_allow(options, times):
    assert heard(flying(), **options) == times


@pytest.mark.parametrize(("offset_ms", "time"), [(150, 950), (-300, 500), (-5000, 0)])
def test_an_offset_reaches_back_as_far_as_the_clips_start(offset_ms, time):
    assert heard(flying(fields={"offset_ms": offset_ms})) == [time]


@pytest.mark.parametrize(
    ("project", "entry", "times"),
    [
        ({}, Skip, []),
        ({"on_skip": "ring_out"}, Skip, [800]),
        ({"fields": {"on_skip": "play_once"}}, Skip, [600]),
        ({"fields": {"on_skip": "play_once"}}, Drop, []),
        ({"fields": {"offset_ms": -300}}, Skip, [500]),
        ({"mark": "end"}, Skip, [600]),
        ({"mark": "out", "clip": {"skip_to": "out"}}, Skip, [600]),
        ({"mark": "end", "clip": {"skip_to": "out"}}, Skip, [1000]),
    ],
)
def test_what_a_skip_or_a_lost_connection_leaves_of_it(project, entry, times):
    assert heard(flying(**project), (entry, 600)) == times


def test_a_mark_in_a_loop_comes_in_each_pass_and_the_rest_after_the_stop():
    stop = {"action": "stop_clip", "anchor": "win.start", "offset_ms": 1700, "target": "balance"}
    clip = {"sections": LOOPING, "marks": {"beat": 1050}}
    assert heard(with_row(flying("beat", clip), **stop)) == [1050, 1350, 1650]
    assert heard(with_row(flying("out", clip), **stop)) == [1700]


@pytest.mark.parametrize(("mark", "ms"), [("arrive", 800), ("beat", 1050)])
def test_a_loop_that_a_mark_ends_is_ended_by_a_skip_before_it(mark, ms):
    project = flying(mark, {"sections": LOOPING, "marks": {mark: ms}}, fields={"action": "stop_sound"})
    project = with_row(project, action="stop_clip", anchor="win.end", target="balance")
    project = with_row(
        project, **SOUND | {"id": "hum", "action": "loop_sound", "anchor": "cue.fly", "on_skip": "ring_out"}
    )
    start = played(project=project).find_phase("win").start
    for skips_ms, length in (([], ms), ([start / MS + 600], 600)):
        (hum,) = (cue for cue in played(project=project, skips_ms=skips_ms).sounds if cue.row == "hum")
        assert hum.stop - hum.start == length * MS


def test_a_clip_may_start_on_anothers_mark_and_a_tier_is_a_mark():
    money = {"type": "money", "sample": 100}
    tiers = {"section": "in", "first_ms": 700, "each_ms": 200}
    count = {"parameters": {"amount": money, "bet": money}, "sections": SECTIONS, "tiers": tiers}
    project = with_clip({"marks": {"arrive": 50}}, name="next", project=with_clip(count, "slot"))
    project = with_row(
        project, id="count", anchor="big_win.start", target="balance", arguments={"amount": 4000, "bet": 100}
    )
    project = with_row(project, id="then", clip="next", anchor="cue.count.reached_super", target="balance")
    project = with_row(project, **SOUND | {"anchor": "cue.then.arrive", "target": "tick"})
    timeline = played("big-win", project)
    (super_at,) = next(each for each in timeline.clips if each.cue.row == "count").run.marks["reached_super"]
    start = timeline.find_phase("big_win").start
    assert super_at == 900 * MS
    assert [cue.start - start for cue in timeline.sounds if cue.row == "ding"] == [950 * MS]


def test_only_a_row_that_plays_a_clip_has_marks():
    with pytest.raises(InputError, match="coins_start plays no clip"):
        with_row(flying(), **SOUND | {"id": "odd", "anchor": "cue.coins_start.arrive"})


def test_a_clip_that_ends_in_a_loop_goes_on_until_something_stops_it():
    project = flying(clip={"sections": LOOPING[:2]})
    assert [each.end for each in played(project=project).drawn_clips] == [NEVER]


@settings(max_examples=25)
@given(
    st.integers(1, 2400),
    st.sampled_from(["arrive", "beat", "out", "end"]),
    st.integers(-900, 400),
    st.booleans(),
)
def test_appending_a_skip_changes_nothing_earlier(ms, mark, offset_ms, loops):
    clip = {
        "sections": LOOPING if loops else SECTIONS,
        "marks": {"arrive": 800, "beat": 1100},
        "skip_to": "out",
    }
    nudge = {"layers": {"it": {"drives": ""}}, "tracks": {"it.x": keys((0, None), (500, 90))}}
    project = with_clip(nudge, name="nudge", project=flying(mark, clip, fields={"offset_ms": offset_ms}))
    project = with_row(project, clip="nudge", anchor=f"cue.fly.{mark}", offset_ms=offset_ms, target="hud_bar")
    if loops:
        project = with_row(project, action="stop_clip", anchor="win.start", offset_ms=1700, target="balance")
    take = take_of(project, "win")
    before = build_timeline(project, take)
    at = before.find_phase("win").start + ms * MS
    after = build_timeline(project, take.with_entries(Skip(at=at)))
    assert [cue.start for cue in before.sounds if cue.start < at] == [
        cue.start for cue in after.sounds if cue.start < at
    ]
    for time in range(at - 1, at - ms * MS, -170 * MS):
        assert before.layer_poses.drives.at("hud_bar", time) == after.layer_poses.drives.at("hud_bar", time)
