import json
import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from studio.project.edits import edited
from studio.project.storage import load_project, save_project
from studio.references.store import load_reference
from tests.referencing import GRAVITY, new_project, recipe_of, recorded
from tests.samples import winstage

WIN = "VIS-HEDGE-WIN-01"
SMALL = ("--size", "320x180", "--fps", "10")


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return new_project(tmp_path / "game")[0]


def test_from_capture_to_verify(root, tmp_path):
    round_ = ("--scenario", "win", "--bet", "1:hole:2", "--bet", "2:flop", "--bet", "3:hole")
    added = winstage("ref", "add", root, *round_, "--phase", "win", "--to", 1000, *SMALL)
    assert added.stdout.split()[-1] == WIN
    winstage("ref", "note", root, WIN, "--by", "Ann", "--frame", 3, "Late")
    assert "still open" in winstage("ref", "approve", root, WIN, "--by", "Ann").stderr
    project = load_project(root)
    save_project(edited(project, {GRAVITY: 420}), root, project)
    listed = winstage("ref", "list", root, "--json", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    (line,) = json.loads(listed.stdout)
    assert (line["id"], line["status"], line["stale"]) == (WIN, "approved", True)
    assert (root / line["file"]).is_file()
    assert not {"numba", "PySide6"} & set(listed.stderr.split())
    assert "gravityY 300 → 420" in winstage("ref", "verify", root, "-o", tmp_path / "ci", status=1).stdout
    assert (tmp_path / "ci" / f"{WIN}-difference.png").is_file()
    winstage("ref", "add", root, "--ref", WIN, "--option", "Heavy")
    shown = winstage("ref", "show", root, WIN).stdout
    assert all(part in shown for part in ("candidate", "option Heavy", "gravityY 300 → 420", "frame 3: Late"))
    winstage("ref", "restore", root, WIN)
    assert load_project(root) == project
    assert f"{WIN} v1 ok" in winstage("ref", "verify", root).stdout


def test_a_still_is_refused(root):
    refused = winstage("ref", "add", root, "--scenario", "win", "--phase", "win", "--to", 5, status=2)
    assert "single still" in refused.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_killed_capture_leaves_the_project_as_it_was(root, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    before = sorted(root.rglob("*"))
    command = [sys.executable, "-m", "ui", "ref", "add", root, "--scenario", "win"]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(scratch)}) as capturing:
        while not any(scratch.glob("*.partial")) and capturing.poll() is None:
            time.sleep(0.01)
        capturing.kill()
    assert capturing.returncode == -signal.SIGKILL
    assert sorted(root.rglob("*")) == before


def test_people_count_frames_from_one_and_files_from_zero(root):
    recorded(root, load_project(root))
    winstage("ref", "note", root, WIN, "--by", "Ann", "--frame", 1, "--to-frame", 3, "Late")
    (note,) = load_reference(root, WIN).notes
    assert (note.frame, note.last_frame) == (0, 2)
    assert "frames 1–3: Late" in winstage("ref", "show", root, WIN).stdout
    winstage("ref", "note", root, WIN, "--by", "Ann", "--frame", 0, "Early", status=2)


def test_a_version_is_added_after_its_scenario_is_renamed_and_says_how_it_was_played(root):
    play = "--scenario", "win", "--fast", "--skip-at", 100, "--fail-asset", "coins"
    winstage("ref", "add", root, *play, "--phase", "win", "--to", 300, *SMALL)
    (root / "scenarios/win.json").rename(root / "scenarios/flush.json")
    winstage("ref", "add", root, "--ref", WIN)
    played = "played: scenario win, seed 48, landscape, Fast Play, 1 skip, coins failing to load"
    assert winstage("ref", "show", root, WIN).stdout.count(played) == 2


def test_prune_removes_only_what_no_version_uses(root):
    project = load_project(root)
    hole = recorded(root, project, recipe_of(project, "hole", last_ms=300))
    needed = set((root / "references/kept").rglob("*"))
    recorded(root, edited(project, {GRAVITY: 420}))
    assert not winstage("ref", "prune", root).stdout
    (root / "references" / WIN / "reference.json").write_text("{")
    assert WIN in winstage("ref", "prune", root, status=2).stderr
    shutil.rmtree(root / "references" / WIN)
    listed = winstage("ref", "prune", root, "--dry-run").stdout
    assert listed and all((root / line).exists() for line in listed.splitlines())
    assert winstage("ref", "prune", root).stdout == listed
    assert set((root / "references/kept").rglob("*")) == needed
    assert hole.id in winstage("ref", "list", root).stdout
