"""Real playback, recorded from a PulseAudio null sink. The tolerances allow for a busy machine."""

import json
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from tests.pulse import onsets_ms, pulse, wait_until  # noqa: F401

pytest.importorskip("PySide6.QtMultimedia", exc_type=ImportError)


@pytest.fixture
def server(request):
    return request.getfixturevalue("pulse")


@pytest.fixture
def run(server):
    command = [sys.executable, "-m", "tests.ui.playback.player"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=server.env, cwd=Path(__file__).parents[3], **pipes) as player:

        def run(line):
            print(line, file=player.stdin, flush=True)
            return json.loads(player.stdout.readline())

        yield run
        player.kill()


def play_until(run, ms):
    wait_until(lambda: run("clock.now() / MS") >= ms, f"{ms} ms")


def test_the_first_sound_is_whole_and_the_rest_keep_step_through_a_stall(server, run):
    run("speakers.open(), beep_at([5000, 5300, 5600, 6300, 7200, 7500])")
    with server.recording() as heard:
        run("clock.seek(5000 * MS), clock.play(), speakers.resync()")
        play_until(run, 5700)
        run("__import__('time').sleep(6.7 - clock.now() / MS / 1000)")
        play_until(run, 7700)
    onsets = onsets_ms(heard.samples)
    assert onsets - onsets[0] == pytest.approx([0, 300, 600, 2200, 2500], abs=45)
    assert np.count_nonzero(heard.samples[: round(onsets[0] * 48) + 4800, 0] > 0.4) == 480
    assert run("reasons") == []


def test_it_wraps_a_loop_at_speed(server, run):
    run("speakers.open(), beep_at([100, 700])")
    run("setattr(clock, 'loop', (0, 600 * MS)), setattr(clock, 'speed', 2)")
    with server.recording() as heard:
        run("clock.play(), speakers.resync()")
        time.sleep(1.5)
    gaps = np.diff(onsets_ms(heard.samples))
    assert len(gaps) >= 3
    assert np.median(gaps) == pytest.approx(300, abs=10)


def test_it_is_silent_when_paused_or_going_backwards(server, run):
    run("speakers.open(), beep_at(range(1000, 9000, 10)), clock.play(), speakers.resync()")
    with server.recording() as heard:
        play_until(run, 100)
        run("clock.pause(), clock.seek(5000 * MS), speakers.resync()")
        time.sleep(0.2)
        assert run("speakers.horizon() - clock.now()") == 0
        run("setattr(clock, 'speed', -1), clock.play(), speakers.resync()")
        time.sleep(0.2)
    assert not heard.samples.any()


def test_a_press_at_the_horizon_is_heard_whole(server, run):
    run("speakers.open()")
    with server.recording() as heard:
        run("clock.play(), speakers.resync()")
        play_until(run, 600)
        lead_ms, _ = run("((at := speakers.horizon()) - clock.now()) / MS, beep_at([at / MS])")
    assert lead_ms < 90
    assert np.count_nonzero(heard.samples[:, 0] > 0.4) == 480


def test_it_follows_the_default_device_and_says_when_there_is_none(server, run):
    run("speakers.open(), beep_at(range(0, 60_000, 100)), clock.play(), speakers.resync()")
    headphones = server.add_sink("headphones")
    server.pactl("set-default-sink", "headphones")
    wait_until(lambda: run("bytes(speakers._output.device.id().data()).decode()") == "headphones", "a move")
    with server.recording("headphones") as heard:
        time.sleep(0.3)
    assert len(onsets_ms(heard.samples)) >= 2

    server.pactl("unload-module", server.null_module)
    server.pactl("unload-module", headphones)
    wait_until(lambda: run("speakers.silent_reason"), "the reason")
    server.add_sink("again")
    wait_until(lambda: run("reasons[-1]") is None, "the reason to go")
    with server.recording("again") as heard:
        time.sleep(0.3)
    assert len(onsets_ms(heard.samples)) >= 2


def test_it_says_so_when_the_sound_server_goes(server, run):
    run("speakers.open(), clock.play(), speakers.resync()")
    play_until(run, 100)
    server.pactl("exit")
    wait_until(lambda: run("speakers.silent_reason"), "the reason")


def test_without_the_library_it_says_so_and_the_clock_runs(run):
    run(
        "sys.modules.update({'PySide6.QtMultimedia': None}), speakers.open(), clock.play(), speakers.resync()"
    )
    play_until(run, 50)
    assert "sound library cannot be loaded" in run("reasons")[0]
    assert run("clock.pause(), speakers.horizon() - clock.now(), speakers.close()")[1] == 0
