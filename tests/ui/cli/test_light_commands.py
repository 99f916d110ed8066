"""Commands that draw nothing start quickly, since they load neither Qt nor numba."""

import os
import re
import tomllib
from pathlib import Path

import pytest

from tests.referencing import new_project, recorded
from tests.samples import sample_root, winstage

HEAVY = {"PySide6", "shiboken6", "numba", "llvmlite"}


def loaded_by(*arguments, **environment):
    done = winstage(*arguments, env=os.environ | environment | {"PYTHONPROFILEIMPORTTIME": "1"})
    packages = set(re.findall(r"^import time:.*\| +(\w+)", done.stderr, re.MULTILINE))
    assert "studio" in packages
    return packages, done.stdout


@pytest.mark.parametrize(("template", "scenario"), [("cards", "win"), ("slot", "combined")])
def test_trace_loads_neither_qt_nor_numba(template, scenario):
    packages, printed = loaded_by("trace", sample_root(template), "--scenario", scenario)
    assert '"emitters"' in printed
    assert not packages & HEAVY


def test_ref_list_loads_neither_qt_nor_numba_to_judge_a_reference_of_particles(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    root, project = new_project(tmp_path / "game")
    reference = recorded(root, project)
    packages, printed = loaded_by("ref", "list", root, XDG_CACHE_HOME=str(tmp_path / "empty cache"))
    assert reference.id in printed
    assert not packages & HEAVY


def test_a_still_loads_no_encoder_and_a_kept_kernel_no_compiler(tmp_path):
    arguments = ("capture", sample_root(), "--scenario", "win", "--phase", "win", "--from", 2000, "-o")
    winstage(*arguments, tmp_path / "first.png")
    done = winstage(*arguments, tmp_path / "second.png", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    modules = set(re.findall(r"^import time:.*\| +([\w.]+)", done.stderr, re.MULTILINE))
    assert "numba" in modules
    assert not modules & {"av", "numba.np.arraymath"}
    assert (tmp_path / "first.png").read_bytes() == (tmp_path / "second.png").read_bytes()


def test_the_version_is_the_packages():
    package = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text("utf-8"))["project"]
    assert winstage("--version").stdout == f"winstage {package['version']}\n"
