"""The player's sound, recorded from a PulseAudio null sink."""

import subprocess
import sys

import numpy as np
import pytest

from tests.pulse import pulse  # noqa: F401
from tests.small_videos import make

pytest.importorskip("PySide6.QtMultimedia", exc_type=ImportError)

PLAY = """
import asyncio, sys
from pathlib import Path
import qasync
from PySide6.QtCore import QCoreApplication
from studio.references.decoded_capture import decode_capture
from ui.review_state.player import Player
from ui.tasks import Tasks

async def play():
    player = Player(Tasks())
    player.load(lambda: [decode_capture(Path(sys.argv[1]))], keep_time=False)
    while not player.pictures:
        await asyncio.sleep(0.01)
    player.set_loop(player.start_of(int(sys.argv[2])), player.start_of(int(sys.argv[3])))
    player.show_frame(int(sys.argv[2]))
    player.toggle_play()
    await asyncio.sleep(1.5)
    player.close()

with qasync.QEventLoop(QCoreApplication([])) as loop:
    loop.run_until_complete(play())
"""


@pytest.mark.parametrize(("first", "last", "clicks"), [(26, 33, True), (32, 39, False)])
def test_a_click_is_heard_just_when_its_frame_is_in_the_loop(request, tmp_path, first, last, clicks):
    """The click is on frame 30."""
    server, capture = request.getfixturevalue("pulse"), make(tmp_path / "click.mp4")
    with server.recording() as heard:
        command = [sys.executable, "-c", PLAY, capture, str(first), str(last)]
        subprocess.run(command, env=server.env, check=True, timeout=50)
    assert np.any(heard.samples > 0.4) == clicks
