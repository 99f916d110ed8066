"""The player's sound, recorded from a PulseAudio null sink."""

import subprocess
import sys

import numpy as np
import pytest

from tests.pulse import onsets_ms, pulse  # noqa: F401
from tests.ui.review.test_clip import FPS, FRAMES, make

pytest.importorskip("PySide6.QtMultimedia", exc_type=ImportError)

PLAY = """
import asyncio, sys
from pathlib import Path
import qasync
from PySide6.QtCore import QCoreApplication
from ui.review.player.clip import open_clip
from ui.review.player.player import Player
from ui.tasks import Tasks

async def play():
    player = Player(Tasks())
    player.load(lambda: [open_clip(Path(sys.argv[1]))], keep_time=False)
    while not player.pictures:
        await asyncio.sleep(0.01)
    player.show_frame(20)
    player.toggle_play()
    await asyncio.sleep(2.5)
    player.close()

qasync.QEventLoop(QCoreApplication([])).run_until_complete(play())
"""


def test_a_click_is_heard_once_each_time_round(request, tmp_path):
    server, clip = request.getfixturevalue("pulse"), make(tmp_path / "click.mp4")
    with server.recording() as heard:
        subprocess.run([sys.executable, "-c", PLAY, clip], env=server.env, check=True, timeout=50)
    assert np.diff(onsets_ms(heard.samples))[0] == pytest.approx(1000 * FRAMES / FPS, abs=45)
