import os
import subprocess
import sys

import av
import pytest
from PySide6.QtTest import QTest

from studio.recordings.file import read_recording_file
from studio.recordings.unsaved_markers import left_behind
from tests.samples import traces
from tests.ui.record.test_record import mark, play_on
from tests.ui.safety.test_outside import press

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Signals and the state folder differ there.")


@pytest.fixture(autouse=True)
def state(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    return tmp_path / "state/Winstage/markers"


def end_by(signal):
    command = [sys.executable, "-m", "tests.ui.record.crash", signal]
    offscreen = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    done = subprocess.run(command, capture_output=True, text=True, timeout=100, env=offscreen)
    assert "Traceback" not in done.stderr, done.stderr


@pytest.mark.parametrize("signal", ["SIGKILL", "SIGTERM"])
def test_markers_outlive_the_process_with_their_round(open_studio, tmp_path, state, signal):
    end_by(signal)
    studio = open_studio(None)
    assert "the third card sticks" in press(studio, "Save…")
    studio.give_path(tmp_path / "bug")
    studio.wait_until((tmp_path / "bug.mp4").exists)
    assert "the third card sticks" in (tmp_path / "bug.csv").read_text("utf-8")
    (trace,) = traces(studio.document.root, "--recording", tmp_path / "bug.winrec")
    assert "hole" in [phase["name"] for phase in trace["phases"]]
    with av.open(tmp_path / "bug.mp4") as video:
        assert abs(video.streams.video[0].frames - trace["duration_ms"] * 60 / 1000) < 1
    assert not list(state.iterdir())


def test_they_can_be_put_off_and_get_no_video_from_other_art(open_studio, tmp_path, state):
    end_by("SIGTERM")
    press(open_studio("slot"), "Later")
    studio = open_studio("slot")
    press(studio, "Save…")
    studio.give_path(tmp_path / "bug")
    studio.wait_until(lambda: "no video" in studio.window.status.notice.text())
    assert read_recording_file(tmp_path / "bug.winrec").values["settings"]["template"] == "cards"
    assert not studio.bench.captures.waiting


def test_an_open_windows_markers_are_not_offered_and_discarded_ones_are_gone(open_studio, state):
    studio = open_studio("slot")
    studio.window.workspaces.show("Record")
    play_on(studio)
    mark(studio, "first")
    studio.wait_until(lambda: any("first" in file.read_text("utf-8") for file in state.glob("*.json")))
    assert not list(left_behind())
    assert not studio.window.close()
    studio.reply("Discard")
    studio.wait_until(lambda: not studio.window.isVisible() and not list(state.iterdir()))


def test_escape_takes_back_a_comment_that_was_autosaved_as_it_was_typed(open_studio):
    studio = open_studio("slot")
    studio.window.workspaces.show("Record")
    play_on(studio)
    studio.keys("R")
    QTest.keyClicks(studio.named("Marker comment"), "never mind")
    session = studio.bench.programme.session
    studio.wait_until(lambda: session.markers[0].comment == "never mind")
    studio.keys("Escape")
    assert [marker.comment for marker in session.markers] == [""]
