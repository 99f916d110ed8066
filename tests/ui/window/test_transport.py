from itertools import pairwise

import pytest
from PySide6.QtCore import QPoint

from studio.base.time import MS, SECOND, frame_start
from tests.senses import differing


def test_the_window_opens_playing_and_space_pauses_it(open_studio):
    studio = open_studio(None)
    assert studio.transport.playing
    studio.wait_until(lambda: studio.transport.time > 0)
    studio.keys("Space")
    paused_at = studio.transport.time
    studio.qtbot.wait(60)
    assert studio.transport.clock.now() == paused_at
    studio.keys("Space")
    studio.wait_until(lambda: studio.transport.time > paused_at)


def test_stepping_scrubbing_and_jumping_come_back_to_the_same_picture(studio):
    studio.keys("K", "Home")
    studio.choose("Phase", "win")
    assert studio.transport.time == studio.timeline.find_phase("win").start
    studio.transport.seek(9 * SECOND)
    picture = studio.stage_pixels()
    studio.keys("Right", "Right", "Right", "Left")
    assert studio.transport.time == frame_start(542, 60)
    assert differing(studio.stage_pixels(), picture).sum() > 2000
    studio.keys("Left", "Left")
    assert not differing(studio.stage_pixels(), picture).any()

    tracks = studio.named("Timeline")
    nine, two = (round(tracks.x_of(seconds * SECOND)) for seconds in (9, 2))
    studio.drag(tracks, two - nine, start=QPoint(nine, 10))
    assert studio.transport.time == pytest.approx(2 * SECOND, abs=30 * MS)
    assert not studio.transport.playing
    studio.keys("Shift+Right", "Shift+Right", "Shift+Left")
    assert studio.transport.time == studio.timeline.find_phase("betting[hole]").start


def test_a_loop_range_holds_the_playhead_at_any_speed(studio):
    studio.pause_at("hole", 500)
    studio.keys("I")
    studio.pause_at("hole", 1500)
    studio.keys("O", "Home")
    studio.type_into("Speed", "4")
    times = []
    studio.transport.moved.connect(lambda: times.append(studio.transport.time))
    studio.keys("Space")
    studio.wait_until(lambda: sum(later < earlier for earlier, later in pairwise(times)) >= 2)
    assert studio.transport.clock.speed == 4
    assert all(500 * MS <= time < 1500 * MS for time in times)
    studio.type_into("Speed", "9")
    assert "not between 0.1 and 4" in studio.window.status.error.text()


def test_a_new_seed_changes_the_coins_and_not_the_playhead(studio):
    studio.pause_at("win", 1500)
    time, picture = studio.transport.time, studio.stage_pixels()
    studio.keys("N")
    assert studio.transport.time == time
    assert differing(studio.stage_pixels(), picture).sum() > 5000
    studio.type_into("Seed", "48")
    assert not differing(studio.stage_pixels(), picture).any()


def test_the_switches_the_orientation_and_a_skip_reach_the_timeline(studio):
    studio.choose("Scenario", "tie")
    studio.pause_at("win", 500)
    studio.keys("S")
    assert studio.timeline.find_phase("win").end == studio.transport.time
    studio.keys("Shift+S", "F", "Ctrl+2")
    assert studio.timeline.sounds[0].start == 150 * MS
    assert studio.window.stage.renderer.pixels.shape[:2] == (1280, 720)
    studio.keys("M")
    assert not studio.timeline.sounds and studio.timeline.emitters
    studio.keys("M", "Shift+M")
    assert not studio.timeline.sounds and not studio.timeline.emitters


@pytest.mark.parametrize(("pause_ms", "phase"), [(5000, "ready"), (0, "hole")])
def test_a_chosen_scenario_starts_once_the_game_has_loaded(studio, pause_ms, phase):
    studio.document.edit("Retime", {("timing", "phases", "ready", "durations", "pause_ms"): pause_ms})
    studio.bench.programme.play_scenario("tie")
    assert studio.timeline.phase_at(studio.transport.time).name == phase
