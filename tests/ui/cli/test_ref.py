import json
import os
import signal
import subprocess
import sys
import time

import pytest

from studio.project.edits import edited
from studio.project.storage import load_project, save_project
from tests.referencing import GRAVITY, new_project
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
