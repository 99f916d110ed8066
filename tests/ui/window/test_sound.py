"""The whole window, in a process of its own, heard through a real sound server."""

import json
import os
import subprocess
import sys

import pytest

from studio.audio.decode import read_sound
from tests.pulse import pulse  # noqa: F401
from tests.samples import sample_root
from tests.senses import times_heard_ms

PLAY_THE_HOLE_CARDS = """
import asyncio, json, sys
from ui.event_loop import run_on_qt
from PySide6.QtWidgets import QApplication
from studio.base.time import SECOND
from ui.document import Document
from ui.window.main_window import MainWindow

async def main():
    window = MainWindow(Document())
    await window.open()
    transport = window.bench.transport
    transport.pause()
    await window.warming_up
    transport.seek(-SECOND // 2)
    transport.toggle_play()
    while transport.time < 2.2 * SECOND:
        await asyncio.sleep(0.05)
    print(json.dumps(window.status.silence.text()))
    window.close()

application = QApplication(["test", "-platform", "offscreen"])
application.setQuitOnLastWindowClosed(False)
run_on_qt(main())
"""


def silence_notice(environment, before=""):
    command = [sys.executable, "-c", before + PLAY_THE_HOLE_CARDS]
    return json.loads(
        subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True, timeout=200).stdout
    )


def test_the_hole_cards_are_heard_300_ms_apart(pulse):  # noqa: F811
    # A busy machine can starve the device, and sound is then dropped by design, so allow a retake.
    for _ in range(3):
        with pulse.recording() as heard:
            assert silence_notice(pulse.env) == ""
        times = times_heard_ms(heard.samples, read_sound(sample_root() / "sounds/dealing_cards.wav"))
        if on_time := [time - times[0] for time in times] == pytest.approx(range(0, 1800, 300), abs=17):
            break
    assert on_time, times


def test_with_no_device_the_window_plays_and_says_that_it_is_silent(pulse):  # noqa: F811
    pulse.pactl("unload-module", pulse.null_module)
    assert "Silent" in silence_notice(pulse.env)


def test_with_no_sound_library_the_window_plays_and_says_that_it_is_silent():
    assert "Silent" in silence_notice(os.environ, "import sys; sys.modules['PySide6.QtMultimedia'] = None")
