"""The acceptance criteria of F046 and F048, judged on the mixed samples and the rendered pixels."""

import numpy as np
import pytest

from studio.base.time import MS, to_ms
from studio.project.edits import edited
from tests.samples import played, sample
from tests.senses import differing, heard, media_of, renderer_of, seen, times_heard_ms

pytestmark = pytest.mark.usefixtures("qapp")
FRAME_MS = 1000 / 60


def plays_ms(timeline, key, phase=None):
    times = times_heard_ms(heard(timeline), media_of(timeline).sound(key))
    if phase is None:
        return times
    span = timeline.find_phase(phase)
    return [time for time in times if to_ms(span.start) - 1 <= time < to_ms(span.end) - 1]


def coins(timeline, time):
    return differing(seen(timeline, time), seen(timeline, time, without={"coin_spill"}))


def win_at(timeline, ms):
    return timeline.find_phase("win").start + round(ms * MS)


@pytest.mark.parametrize(("scenario", "cards"), [("win", 6), ("tie", 8)])
def test_ac_f046_01_one_dealing_sound_for_each_hole_card(scenario, cards):
    assert len(plays_ms(played(scenario), "dealing_cards", "hole")) == cards


def test_ac_f046_02_each_sound_comes_as_its_card_leaves_the_shoe_300_ms_apart():
    timeline = played()
    launches = [300, 600, 900, 1200, 1500, 1800]
    assert plays_ms(timeline, "dealing_cards", "hole") == pytest.approx(launches, abs=1)
    in_the_shoe = np.s_[70:90, 1108:1128]
    empty = seen(timeline, 0, without={"shoe"})[in_the_shoe]
    for launch in launches:
        assert not differing(seen(timeline, launch * MS - 1, without={"shoe"})[in_the_shoe], empty).any()
        assert differing(seen(timeline, launch * MS, without={"shoe"})[in_the_shoe], empty).mean() > 0.8


def test_ac_f046_03_mute_silences_everything_and_leaves_the_coins():
    timeline = played(mute=True)
    assert not heard(timeline).any()
    assert coins(timeline, win_at(timeline, 1000)).sum() > 20_000


@pytest.mark.parametrize("stage", ["flop", "turn", "river"])
def test_ac_f046_04_one_dealing_sound_as_each_later_stage_begins(stage):
    timeline = played()
    begins = to_ms(timeline.find_phase(stage).start)
    assert plays_ms(timeline, "dealing_cards", stage) == pytest.approx([begins], abs=1)


@pytest.mark.parametrize(("stage", "columns"), [("flop", [408, 524, 640]), ("turn", [756]), ("river", [872])])
def test_ac_f046_05_a_flip_sound_for_each_board_card_as_it_turns(stage, columns):
    timeline = played()
    flips = plays_ms(timeline, "card_flip", stage)
    assert len(flips) == len(columns)
    for flip_ms, x in zip(flips, columns, strict=True):
        card = np.s_[150:250, x - 40 : x + 40]
        face_up = seen(timeline, timeline.find_phase(stage).end - 1)[card]
        assert differing(seen(timeline, round(flip_ms * MS))[card], face_up).mean() > 0.5
        assert not differing(seen(timeline, round((flip_ms + 201) * MS))[card], face_up).any()


@pytest.mark.parametrize("scenario", ["win", "tie"])
@pytest.mark.parametrize(("orientation", "source"), [("landscape", (640, 440)), ("portrait", (360, 760))])
def test_ac_f048_01_coins_burst_from_the_win_plate(scenario, orientation, source):
    timeline = played(scenario, orientation=orientation)
    assert not coins(timeline, win_at(timeline, 0) - 1).any()
    # Phaser first draws a coin with an alpha curve a frame after its birth, when it has risen a little.
    risen = (100 + 350) / 2 * FRAME_MS / 1000
    rows, columns = np.nonzero(coins(timeline, win_at(timeline, 3.5 * FRAME_MS)))
    assert (columns.mean(), rows.mean() + risen) == pytest.approx(source, abs=4)
    assert coins(timeline, win_at(timeline, 1000)).sum() > 20_000


def test_ac_f048_02_coins_are_in_front_of_the_plate():
    timeline = played()
    time, middle_of_plate = win_at(timeline, 1500), np.s_[300:440, 520:760]
    assert coins(timeline, time)[middle_of_plate].mean() > 0.7
    behind = played(project=edited(sample(), {("layout", "layers", "coin_spill", "depth"): 19}))
    assert not coins(behind, time)[middle_of_plate].any()

    renderer = renderer_of(timeline)
    renderer.render(timeline.frame(time))
    depths = {name.split(".")[0]: item.zValue() for name, item in renderer.scene.node_items.items()}
    assert [depths[name] for name in ("win_plate", "win_title", "win_amount", "coin_spill")] == [
        20,
        21,
        21,
        22,
    ]
    assert sum(item.zValue() == 22 for item in renderer.scene.items()) == 1


def test_ac_f048_03_coins_are_emitted_for_two_seconds_and_then_coast():
    # With no lateral speed and no way back down, the source is covered only while it emits.
    # A coin is 40 px across.
    config = ("presets", "coin_spill", "config")
    straight_up = {(*config, "speedY"): -100, (*config, "speedX"): 0, (*config, "gravityY"): 0}
    timeline = played(project=edited(sample(), straight_up))
    for ms, top, bottom in ((1990, 223, 460), (3000, 123, 360), (4000, 23, 260)):
        rows = np.nonzero(coins(timeline, win_at(timeline, ms)))[0]
        assert rows.max() == pytest.approx(bottom, abs=6)
        assert ms == 4000 or rows.min() == pytest.approx(top, abs=8)


def test_ac_f048_03_the_loop_gives_way_to_its_ending_after_two_seconds():
    timeline = played()
    start = to_ms(timeline.find_phase("win").start)
    loops = plays_ms(timeline, "ramp_loop")
    assert loops[0] == pytest.approx(start, abs=1)
    assert loops[-1] < start + 2000
    assert plays_ms(timeline, "ramp_loop_end") == pytest.approx([start + 2000], abs=1)


def test_ac_f048_04_plate_and_coins_are_gone_after_five_seconds():
    timeline = played()
    win_layers = {"coin_spill", "win_plate", "win_title", "win_amount", "win_rays", "win_dim"}
    before, after = win_at(timeline, 4750), win_at(timeline, 5000)
    assert differing(seen(timeline, before), seen(timeline, before, without={"win_plate"})).sum() > 50_000
    assert coins(timeline, before).any()
    assert np.array_equal(seen(timeline, after), seen(timeline, after, without=win_layers))


def test_ac_f048_05_a_losing_round_has_no_coins_and_settles_in_silence():
    timeline = played("no-win")
    for time in range(timeline.find_phase("river").start, timeline.end, 400 * MS):
        assert not coins(timeline, time).any()
    assert not heard(timeline)[round(to_ms(timeline.find_phase("settle").start) * 48) :].any()


def test_ac_f048_06_no_effects_removes_the_coins_and_the_sounds_but_not_the_plate():
    timeline = played(no_effects=True)
    time = win_at(timeline, 1000)
    assert not coins(timeline, time).any()
    assert not heard(timeline).any()
    assert differing(seen(timeline, time), seen(timeline, time, without={"win_amount"})).sum() > 5000


def test_fast_play_halves_the_deal_and_keeps_its_sounds():
    timeline = played(fast=True)
    assert plays_ms(timeline, "dealing_cards", "hole") == pytest.approx([150, 300, 450, 600, 750, 900], abs=1)
    assert len(plays_ms(timeline, "card_flip")) == 5
