"""What an artist adds to a clip that the flow plays."""

import random

import pytest

from studio.base.time import MS, NEVER, to_ms
from studio.flow.build import TimelineCache, build_timeline
from studio.flow.trace import trace
from studio.project.changes.clip_timing import rename_mark
from studio.project.edits import ABSENT, edited
from studio.project.settings import TEMPLATES
from studio.project.storage import open_stored, save_project
from studio.timeline.log import Drop, Skip
from studio.timeline.nodes import Particles
from tests.clip_making import BOX, keys
from tests.samples import played, sample, take_of
from tests.studio.flow.slot_rounds import texts

CELEBRATION = {
    "parameters": {"amount": {"type": "money", "sample": 1}, "bet": {"type": "money", "sample": 1}},
    "fast": False,
    "sections": [
        {"name": "in", "ms": 100},
        {"name": "roll", "ms": 1000},
        {"name": "idle", "ms": 400, "fill": "loop"},
        {"name": "out", "ms": 250},
    ],
    "tiers": {"section": "roll"},
    "marks": {"halfway": 600},
    "sounds": {
        "bed": {"key": "bonus_music", "loop": True},
        "sting": {"key": "lock", "at": "roll"},
        "step": {"key": "drop", "at": "reached_super"},
        "bye": {"key": "cascade_pop", "at": "out"},
    },
    "layers": {
        "box": BOX,
        "figure": {"text": {"words": "{count}"}},
        "sparks": {"emitter": {"preset": "coin_spill"}},
        "quake": {"drives": "reels"},
    },
    "tracks": {
        "box.angle": keys((0, 0), (1000, 360), repeat=-1),
        "box.x": keys((1100, 0), (1500, 400)),
        "box.alpha": keys((1500, 1), (1750, 0)),
        "quake.y": keys((0, 0), (100, 20), (1500, 20), (1750, 0)),
    },
}
PRESSED = {("timing", "phases", "big_win_hold", "dismiss"): "press"}
PHASES = ("big_win_handover", "big_win", "big_win_hold")


def celebrating(changes=()):
    return edited(
        sample("slot"), {("clips", "big_win"): CELEBRATION, ("timing", "cues"): [], **dict(changes)}
    )


def node(timeline, time, layer):
    return next(each for each in timeline.frame(time) if each.origin == ("big_win", layer))


def heard(timeline):
    """From the handover's start."""
    start = timeline.find_phase(PHASES[0]).start
    return {
        cue.key: (to_ms(cue.start - start), None if cue.stop >= NEVER else to_ms(cue.stop - start))
        for cue in timeline.sounds
    }


def upset(project, kind, phase, ms, **options):
    take = take_of(project, "big-win").model_copy(update=options)
    time = build_timeline(project, take).find_phase(phase).start + ms * MS
    return build_timeline(project, take.with_entries(kind(at=time)))


def test_the_timing_table_gives_the_lengths_whatever_the_sections_are_called():
    own, usual = (played("big-win", project) for project in (celebrating(), sample("slot")))
    assert [(each.path, each.end) for each in own.phases] == [(each.path, each.end) for each in usual.phases]
    leaving = own.find_phase("big_win_hold").end - 250 * MS
    assert [node(own, leaving + ms * MS, "box").alpha for ms in (-1, 125)] == [1, 0.5]


def test_its_sounds_are_heard_and_it_moves_the_stage():
    timeline = played("big-win", celebrating())
    handover, _, hold = map(timeline.find_phase, PHASES)
    whole = to_ms(hold.end - handover.start)
    assert heard(timeline) == {
        "bonus_music": (0, whole),
        "lock": (300, None),
        "drop": (300 + 3500 + 2500, None),
        "cascade_pop": (whole - 250, None),
    }
    frames = (timeline.frame(time) for time in (handover.start, hold.start, hold.end))
    assert [next(each.y for each in frame if each.layer == "reels") for frame in frames] == [318, 338, 318]
    assert not played("big-win", celebrating(), mute=True).sounds


def test_a_skip_lands_on_the_whole_amount_with_the_music_unbroken():
    timeline = upset(celebrating(), Skip, "big_win", 1000)
    assert heard(timeline) == {
        "bonus_music": (0, 1300 + 2200),
        "lock": (300, 1300),
        "cascade_pop": (1300 + 2200 - 250, None),
    }
    won = timeline.project.settings.currency.show(timeline.project.scenarios["big-win"].round.payout)
    assert node(timeline, timeline.find_phase("big_win_hold").start, "figure").content.text == won


def test_a_lost_connection_ends_it():
    timeline = upset(celebrating(), Drop, "big_win", 1000)
    assert heard(timeline) == {"bonus_music": (0, 1300), "lock": (300, 1300)}


def test_it_goes_on_moving_while_it_waits_for_a_press_and_the_press_changes_no_earlier_frame():
    project = celebrating(PRESSED)
    waiting = build_timeline(project, take_of(project, "big-win").model_copy(update={"open": True}))
    assert waiting.awaited == "dismissal" and heard(waiting)["bonus_music"] == (0, None)
    times = [waiting.awaited_from + ms * MS for ms in (5000, 5100)]
    one, other = (node(waiting, time, "box") for time in times)
    assert ((other.angle - one.angle) % 360, (other.x - one.x) % 400) == pytest.approx((36, 100))
    assert "PRESS TO CONTINUE" in texts(waiting, times[0]).values()

    press = waiting.awaited_from + 7000 * MS
    pressed = build_timeline(project, waiting.take.with_entries(Skip(at=press)))
    for time in random.Random(1).sample(range(waiting.find_phase(PHASES[0]).start, press), 30):
        before, after = (
            [each._replace(content=None) for each in it.frame(time)] for it in (waiting, pressed)
        )
        assert before == after
    assert pressed.find_phase("big_win_hold").end == press + 250 * MS
    assert next(cue.start for cue in pressed.sounds if cue.key == "cascade_pop") == press
    assert node(pressed, press + 125 * MS, "box").alpha == 0.5


def on_halfway():
    row = {"id": "half", "anchor": "big_win.halfway", "action": "play_sound", "target": "tick"}
    return celebrating({("timing", "cues"): [row]})


def test_its_marks_are_anchors_of_the_phase_that_they_lie_in():
    project = on_halfway()
    assert "halfway" not in project.anchors("big_win_hold") and "out" in project.anchors("big_win_hold")
    timeline = played("big-win", edited(project, rename_mark(project, "big_win", "halfway", "middle")))
    count = timeline.find_phase("big_win")
    assert [cue.start for cue in timeline.sounds if cue.row == "half"] == [(count.start + count.end) // 2]


def test_a_broken_clip_spares_the_rows_on_its_marks(tmp_path):
    save_project(on_halfway(), tmp_path, None)
    (tmp_path / "clips/big_win.json").write_text("{")
    stored = open_stored(tmp_path)
    assert list(stored.broken) == ["clips/big_win.json"]
    assert "half" in {cue.row for cue in played("big-win", stored.project).sounds}


def test_its_emitters_follow_the_seed_and_an_edit_of_their_preset():
    def sparks(timeline):
        found = node(timeline, timeline.find_phase("big_win").start, "sparks").content
        assert isinstance(found, Particles)
        return found

    project, cache = celebrating(), TimelineCache()
    seeds = [sparks(played("big-win", project, seed=seed)).seed for seed in (1, 1, 2)]
    assert seeds[0] == seeds[1] != seeds[2]
    cache(project, take := take_of(project, "big-win"))
    heavier = edited(project, {("presets", "coin_spill", "config", "gravityY"): 1234})
    assert sparks(cache(heavier, take)).preset.config["gravityY"] == 1234


def test_the_timeline_says_what_is_on_the_stage_and_at_what_time_of_its_own():
    timeline = played("big-win", celebrating())
    on_stage = timeline.drawings_at(timeline.find_phase("big_win").start + 700 * MS)
    times = {each.drawing.run.name: to_ms(each.time) for each in on_stage}
    assert times["big_win"] == 300 + 700 and {"hud", "background"} < times.keys()


@pytest.mark.parametrize("template", TEMPLATES)
def test_the_trace_reads_meters_that_were_renamed_and_restyled(template):
    project, scenario = sample(template), "line-win" if template == "slot" else "win"
    layers = {"purse": {"text": {"words": "2 UP: {win:digits} of {balance} (24/7)"}}}
    restyled = edited(project, {("clips", "hud", "layers"): layers})
    assert trace(played(scenario, restyled), "")["final"] == trace(played(scenario, project), "")["final"]
    bare = edited(restyled, {("clips", "hud", "layers", "purse"): ABSENT})
    assert trace(played(scenario, bare), "")["final"]["balance"] is None
