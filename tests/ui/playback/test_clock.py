import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.base.time import NEVER, SECOND
from tests.ui.playback.watch import Watch
from ui.playback.clock import Clock


def playing(**settings):
    watch = Watch()
    clock = Clock(watch)
    for name, value in settings.items():
        setattr(clock, name, value)
    clock.play()
    return clock, watch


def test_play_pause_seek_and_speed():
    clock, watch = playing()
    watch.time += 100
    clock.speed = 0.5
    watch.time += 100
    assert clock.now() == 150
    clock.pause()
    watch.time += 100
    assert (clock.now(), clock.playing) == (150, False)
    clock.seek(1000)
    clock.speed = -4
    clock.play()
    watch.time += 100
    assert clock.now() == 600


@pytest.mark.parametrize(("asked", "given"), [(0, 0.1), (9, 4), (-9, -4), (-0.01, -0.1), (1.5, 1.5)])
def test_speed_stays_in_range(asked, given):
    assert playing(speed=asked)[0].speed == given


def test_a_loop_wraps_exactly_however_long_it_runs():
    clock, watch = playing(loop=(SECOND, 2 * SECOND))
    watch.time += SECOND // 2
    assert clock.now() == SECOND // 2
    watch.time += 3 * SECOND // 2
    assert clock.now() == SECOND
    watch.time += 1_000_000 * SECOND + 7
    assert clock.now() == SECOND + 7


def test_a_loop_wraps_backwards():
    clock, watch = playing(loop=(100, 200), speed=-1)
    clock.seek(110)
    watch.time += 30
    assert clock.now() == 180


def test_a_paused_playhead_may_leave_the_loop_and_play_starts_the_loop_afresh():
    clock, watch = playing(loop=(100, 200))
    clock.pause()
    clock.seek(555)
    assert clock.now() == 555
    clock.play()
    watch.time += 5
    assert clock.now() == 105


def test_clearing_a_loop_goes_on_from_the_playhead():
    clock, watch = playing(loop=(0, 100))
    watch.time += 1030
    clock.loop = None
    watch.time += 100
    assert clock.now() == 130


def test_it_waits_at_a_bound_and_goes_on_when_that_moves():
    clock, watch = playing(bounds=(-50, 100))
    watch.time += 500
    assert clock.now() == 100
    clock.bounds = (-50, NEVER)
    watch.time += 10
    assert clock.now() == 110


def test_moving_a_distant_bound_does_not_restart_the_sound():
    clock, watch = playing(bounds=(0, 1000))
    since = clock.course.since
    watch.time += 10
    clock.bounds = (0, 2000)
    assert clock.course.since == since


times = st.integers(-300, 300)
spans = st.tuples(times, times).map(lambda pair: tuple(sorted(pair)))


@given(st.lists(st.tuples(times, spans, st.none() | spans, st.floats(-4, 4), st.integers(0, 500))))
def test_the_playhead_never_leaves_its_bounds(steps):
    clock, watch = playing()
    for seek, bounds, loop, speed, wait in steps:
        clock.seek(seek)
        clock.bounds, clock.loop, clock.speed = bounds, loop, speed
        watch.time += wait
        assert bounds[0] <= clock.now() <= bounds[1]
