import json
import signal
import subprocess
import sys

import pytest

from studio.project.templates import create_project
from tests.samples import winstage


def test_a_broken_file_stops_only_the_jobs_that_use_it(tmp_path):
    create_project(tmp_path, "cards")
    whole = winstage("trace", tmp_path, "--scenario", "win").stdout
    (tmp_path / "scenarios/tie.json").write_text("{\n<<<<<<< HEAD\n")
    (tmp_path / "presets/spare.json").write_text('{"format": 3}')
    done = winstage("trace", tmp_path, "--scenario", "win")
    assert done.stdout == whole and "tie.json: line 2" in done.stderr and "format 3" in done.stderr
    assert "tie.json: line 2" in winstage("trace", tmp_path, "--scenario", "tie", status=2).stderr
    (tmp_path / "presets/coin_spill.json").write_text("{")
    assert "coin_spill.json: line 1" in winstage("trace", tmp_path, "--scenario", "win", status=2).stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Signals differ there.")
@pytest.mark.parametrize("end", [lambda run: run.stdout.close(), lambda run: run.send_signal(signal.SIGINT)])
def test_a_closed_pipe_and_ctrl_c_are_quiet(tmp_path, end):
    create_project(root := tmp_path / "game", "slot")
    one = json.loads((root / "scenarios/line-win.json").read_bytes())["round"]
    (tmp_path / "books.jsonl").write_text(f"{json.dumps(one)}\n" * 3000)
    command = [sys.executable, "-m", "ui", "trace", root, "--rounds", tmp_path / "books.jsonl"]
    with (
        (tmp_path / "errors").open("w") as errors,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors) as run,
    ):
        assert run.stdout.readline().startswith(b"{")
        end(run)
        run.stdout.closed or run.stdout.read()
    assert run.returncode in (1, 130)
    assert [line for line in (tmp_path / "errors").read_text().splitlines() if ": round " not in line] == []


def test_check_names_a_bad_clip_and_goes_through_the_rest(tmp_path):
    create_project(tmp_path, "cards")
    clip = {"layers": {"orb": {}}, "tracks": {"orb.alpha": {"keys": [{"ms": 0, "value": "clear"}]}}}
    (tmp_path / "clips").mkdir(exist_ok=True)
    (tmp_path / "clips/fly.json").write_text(json.dumps(clip, indent=2))
    (tmp_path / "art/shoe.png").unlink()
    found = json.loads(winstage("check", tmp_path, "--json", status=1).stdout)
    errors = {each["rule"]: each for each in found if each["severity"] == "error"}
    assert (
        errors.keys() == {"broken-clip", "unreadable-asset"}
        and errors["broken-clip"]["where"] == "clips/fly.json"
    )
    assert "tracks.orb.alpha: the key at 0 ms should be a number" in errors["broken-clip"]["message"]
