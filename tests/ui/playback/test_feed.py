"""The feed against a model of a device, which makes minutes, drift and stalls quick and repeatable."""

import numpy as np
import pytest

from studio.audio.cue import SoundCue
from studio.audio.mixer import mix
from studio.base.time import MS
from tests.pulse import onsets_ms
from tests.ui.playback.watch import Watch
from ui.playback.clock import Clock
from ui.playback.feed import Feed

CLIPS = {"beep": np.full((4800, 2), 0.5, np.float32), "hum": np.full((100, 2), 0.01, np.float32)}
CAPACITY = 48 * 50


class Rig:
    def __init__(self, beeps_ms, crystal=1.0, late_ms=0, **settings):
        self.cues = [SoundCue("beep", ms * MS) for ms in beeps_ms]
        self.watch = Watch()
        self.clock = Clock(self.watch)
        for name, value in settings.items():
            setattr(self.clock, name, value)
        self.clock.play()
        self.crystal = crystal
        self.queue = np.zeros((0, 2), np.float32)
        self.played = []
        self.owed = 0.0
        self.wait(late_ms)
        self.feed = Feed(self.clock, lambda *block: mix(self.cues, CLIPS.get, *block))

    def wait(self, ms):
        self.watch.time += ms * MS
        count, self.owed = divmod(self.owed + ms * 48 * self.crystal, 1)
        played, self.queue = np.split(self.queue, [int(count)])
        self.played += [played[:, :1].copy(), np.zeros((int(count) - len(played), 1), np.float32)]

    def top_up(self):
        block = self.feed.take(CAPACITY - len(self.queue), len(self.queue))
        self.queue = np.concatenate([self.queue, block])

    def play(self, ms):
        for _ in range(ms // 25):
            self.top_up()
            self.wait(25)

    def heard_ms(self):
        return onsets_ms(np.concatenate(self.played), quiet_ms=10) / self.crystal

    def loud_samples(self):
        return np.count_nonzero(np.concatenate(self.played) > 0.1)


@pytest.mark.parametrize("crystal", [0.999, 1.001])
@pytest.mark.parametrize(("hum", "tolerance_ms"), [(False, 6), (True, 32)])
def test_it_holds_step_for_minutes_with_a_device_that_drifts(crystal, hum, tolerance_ms):
    beeps = range(0, 120_000, 10_000)
    rig = Rig(beeps, crystal)
    if hum:
        rig.cues.append(SoundCue("hum", 0, loop=True))
    rig.play(120_000)
    assert rig.heard_ms() == pytest.approx(beeps, abs=tolerance_ms)


def test_a_stall_drops_sound_and_leaves_no_lag():
    rig = Rig([0, 300, 600, 900])
    rig.play(200)
    rig.wait(350)
    rig.play(600)
    assert rig.heard_ms().tolist() == [0, 600, 900]


def test_a_slow_start_keeps_the_first_sound_whole_and_then_catches_up():
    rig = Rig([0, 1000], late_ms=80)
    rig.play(1500)
    assert rig.heard_ms().tolist() == [80, 1000]
    assert rig.loud_samples() == 2 * 4800


@pytest.mark.parametrize("speed", [0.5, 1, 4])
def test_a_loop_repeats_exactly_and_nothing_past_its_end_is_heard(speed):
    rig = Rig([0, 333], loop=(0, 333 * MS), speed=speed)
    rig.play(3000)
    assert rig.heard_ms() == pytest.approx(np.arange(0, 2999, 333 / speed), abs=0.03)


def test_it_is_silent_at_the_end_of_the_timeline():
    rig = Rig([0, 200], bounds=(0, 50 * MS))
    rig.play(500)
    assert rig.loud_samples() == 48 * 50


def test_a_cue_at_the_horizon_is_heard_whole():
    rig = Rig([])
    rig.play(500)
    rig.top_up()
    assert rig.feed.horizon() - rig.clock.now() == 50 * MS
    rig.cues.append(SoundCue("beep", rig.feed.horizon()))
    rig.play(500)
    assert rig.heard_ms().tolist() == [550]
    assert rig.loud_samples() == 4800
