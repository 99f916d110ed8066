import os
import signal
import subprocess
import sys

import pytest
from PIL import Image

from studio.project.edits import value_at
from studio.project.safety.drafts import left_behind
from studio.project.storage import load_project
from tests.referencing import GRAVITY
from tests.ui.safety.test_outside import NAME, change_outside, press

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Signals and the state folder differ there.")


@pytest.fixture(autouse=True)
def own_state(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_STATE_HOME", raising=False)


def meet_with(mishap, tmp_path):
    Image.new("RGBA", (8, 8), "gold").save(art := tmp_path / "mine.png")
    command = [sys.executable, "-m", "tests.ui.safety.mishaps", mishap, art]
    offscreen = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    return subprocess.run(command, capture_output=True, text=True, timeout=100, env=offscreen)


def test_errors_show_one_dialog_and_a_samples_work_outlives_a_kill(open_studio, tmp_path):
    done = meet_with("errors", tmp_path)
    assert done.returncode == -signal.SIGKILL, done.stderr
    assert done.stdout.count("Traceback") == 3 and done.stdout.endswith("0 dialogs\n")
    assert all(words in done.stdout for words in ("in a paint", "in a task", "ZeroDivisionError"))

    studio = open_studio(None)
    studio.window.safeguards.offer_drafts(of_any_project=True)
    assert "presets/coin_spill.json" in press(studio, "Recover")
    studio.wait_until(lambda: studio.document.modified)
    studio.keys("Ctrl+S")
    studio.give_path(kept := tmp_path / "kept")
    studio.wait_until(lambda: not studio.document.modified)
    assert value_at(project := load_project(kept), GRAVITY) == 420
    assert (kept / project.assets.assets["mine"].file).read_bytes() == (tmp_path / "mine.png").read_bytes()
    assert not list(left_behind())


def test_sigterm_closes_without_asking_and_keeps_the_edits(tmp_path):
    done = meet_with("terminate", tmp_path)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    ((draft, unsaved),) = left_behind()
    assert value_at(unsaved.projects()[1], GRAVITY) == 420 and (draft.sample / "art/mine.png").exists()
    draft.discard()


def test_edits_are_offered_back_over_files_that_have_changed_since(studio):
    document, root = studio.document, studio.document.root
    document.edit("Gravity", {GRAVITY: 420})
    studio.wait_until((document.draft.folder / "edits.json").exists)
    assert not list(left_behind()), "a window still has it"
    document.draft.release()  # As the system does after a crash.
    change_outside(root, {NAME: "Pulled"})
    document.open(root, load_project(root))
    press(studio, "Later")
    studio.qtbot.wait(50)
    document.open(root, load_project(root))
    press(studio, "Recover")
    studio.wait_until(lambda: document.modified)
    assert [value_at(studio.project, each) for each in (GRAVITY, NAME)] == [420, "Pulled"]
    studio.keys("Ctrl+Z")
    assert not document.modified and not list(left_behind())
