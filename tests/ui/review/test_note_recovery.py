"""A half-written note outlives a window that is killed."""

import os
import subprocess
import sys

import pytest

from studio.project.storage import open_stored
from studio.references.store import load_reference
from tests.referencing import captured, new_project, recipe_of
from tests.ui.review.reviewing import WIN, wait_for_picture
from tests.ui.safety.test_outside import press
from ui.review.reviewer import remember_name

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Signals and the state folder differ there.")


@pytest.fixture(autouse=True)
def state(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    return tmp_path / "state/Winstage/notes"


def left_by(signal, folder):
    root, project = new_project(folder / "reviewed")
    captured(root, project, recipe_of(project, "win", last_ms=500))
    command = [sys.executable, "-m", "tests.ui.review.crash", root, signal]
    offscreen = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    done = subprocess.run(command, capture_output=True, text=True, timeout=100, env=offscreen)
    assert "Traceback" not in done.stderr, done.stderr
    return root


def test_it_comes_back_with_its_drawing_and_its_range_when_its_project_is_opened(studio, tmp_path, state):
    root = left_by("SIGKILL", tmp_path)
    remember_name("Producer")
    studio.document.open(root, open_stored(root))
    assert f"{WIN} v1: Too heavy" in press(studio, "Recover")
    studio.wait_until(lambda: studio.bench.review.version)
    wait_for_picture(studio)
    assert (studio.window.workspaces.current, studio.named("Note").text()) == ("Review", "Too heavy")
    studio.click("Add Note")
    studio.wait_until(lambda: load_reference(root, WIN).notes and not list(state.iterdir()))
    (note,) = load_reference(root, WIN).notes
    assert (note.text, note.frame, note.last_frame, len(note.strokes)) == ("Too heavy", 1, 3, 1)


def test_it_can_be_put_off_and_then_discarded(studio, tmp_path, state):
    root = left_by("SIGTERM", tmp_path)
    for answer in ("Later", "Discard"):
        studio.document.open(root, open_stored(root))
        assert "Too heavy" in press(studio, answer)
    studio.wait_until(lambda: not list(state.iterdir()))
    assert not studio.bench.review.unfinished
