from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.audio.cue import SoundCue
from studio.audio.mixer import mix
from studio.audio.samples import SAMPLE, sample_step
from studio.base.time import MS, NEVER, SECOND


def stereo(wave):
    return np.column_stack([wave, wave]).astype(np.float32)


CLIPS = {
    "flat": stereo(np.full(4800, 0.5)),
    "noise": np.random.default_rng(1).uniform(-0.8, 0.8, (700, 2)).astype(np.float32),
    "tone": stereo(0.5 * np.sin(np.arange(48_000) * 2 * np.pi * 1000 / 48_000)),
}
clips = CLIPS.__getitem__

times = st.integers(-30 * MS, 30 * MS)
fades = st.integers(0, 20 * MS)
speeds = st.just(1.0) | st.floats(0.1, 4)
cues = st.builds(
    SoundCue,
    key=st.sampled_from(list(CLIPS)),
    start=times,
    stop=st.just(NEVER) | times,
    loop=st.booleans(),
    gain=st.floats(0, 2),
    fade_in=fades,
    fade_out=fades,
)


@given(st.lists(cues, max_size=5), times, st.integers(0, 2000), speeds)
def test_any_split_into_blocks_gives_the_same_samples(cues, start, split, speed):
    first = mix(cues, clips, start, split, speed)
    second = mix(cues, clips, start + split * sample_step(speed), 2000 - split, speed)
    whole = mix(cues, clips, start, 2000, speed)
    assert whole.dtype == np.float32
    assert np.array_equal(np.concatenate([first, second]), whole)


@given(cues, times, speeds)
def test_samples_before_a_stop_do_not_depend_on_it(cue, stop, speed):
    start = stop - 1500 * sample_step(speed)
    stopped = mix([replace(cue, stop=stop)], clips, start, 1500, speed)
    assert np.array_equal(stopped, mix([replace(cue, stop=NEVER)], clips, start, 1500, speed))


@pytest.mark.parametrize("start_ms", [-500, 0, 36_000_000])
@pytest.mark.parametrize("off_grid", [0, SAMPLE // 2])
def test_a_sound_is_played_untouched_at_its_cue(start_ms, off_grid):
    heard = mix([SoundCue("noise", (start_ms + 10) * MS - off_grid)], clips, start_ms * MS, 2000)
    assert np.array_equal(heard[480:1180], CLIPS["noise"])
    assert not heard[:480].any()
    assert not heard[1180:].any()


def test_a_loop_repeats_without_a_seam():
    heard = mix([SoundCue("noise", 0, loop=True)], clips, 0, 2100)
    assert np.array_equal(heard, np.tile(CLIPS["noise"], (3, 1)))


def test_gain_and_fades():
    cue = SoundCue("flat", 0, stop=200 * MS, loop=True, gain=0.5, fade_in=100 * MS, fade_out=40 * MS)
    heard = mix([cue], clips, 0, 48 * 300)[::48, 0]
    assert heard[[0, 50, 100, 200, 220, 240]] == pytest.approx([0, 0.125, 0.25, 0.25, 0.125, 0])


def test_a_stop_does_not_click_and_is_over_within_a_few_milliseconds():
    heard = mix([SoundCue("flat", 0, stop=10 * MS)], clips, 0, 2000)[:, 0]
    assert heard[480] == 0.5
    assert np.abs(np.diff(heard)).max() < 0.005
    assert not heard[48 * 16 :].any()


def test_a_cue_stopped_as_it_starts_is_never_heard():
    assert not mix([SoundCue("flat", 0, stop=0, fade_out=SECOND)], clips, 0, 2000).any()


@pytest.mark.parametrize("speed", [0.1, 0.5, 2, 4])
def test_pitch_and_time_follow_speed(speed):
    heard = mix([SoundCue("tone", 10 * MS, loop=True)], clips, 0, 48_000, speed)[:, 0]
    assert np.abs(np.fft.rfft(heard)).argmax() == 1000 * speed
    assert np.flatnonzero(heard)[0] == 480 / speed + 1


def test_a_loud_mix_bends_towards_full_level_without_a_corner():
    ramp = stereo(np.linspace(-1, 1, 4000))
    heard = mix([SoundCue("ramp", 0, gain=3)], lambda _: ramp, 0, 4000)[:, 0]
    assert 0.99 < np.abs(heard).max() <= 1
    assert np.abs(np.diff(heard, 2)).max() < np.diff(heard).max() / 20


def test_a_clip_is_asked_for_once_and_only_when_its_cue_is_due():
    asked = []
    many = [SoundCue("flat", n * SECOND) for n in range(3000)] + [SoundCue("noise", 4000 * SECOND)]
    heard = mix(many, lambda key: asked.append(key) or CLIPS[key], 2000 * SECOND, 100)
    assert asked == ["flat"]
    assert (heard == 0.5).all()
