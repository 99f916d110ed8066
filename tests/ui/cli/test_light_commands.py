"""Commands that draw nothing start quickly, since they load neither Qt nor numba."""

import os
import re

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
