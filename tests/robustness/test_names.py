"""Names and paths in any script, under any locale."""

import json
import os
import shutil
from unicodedata import normalize

import pytest

from studio.play.scripts import find_scenario
from studio.project.edits import edited
from studio.project.names import check_name
from tests.samples import sample, sample_root, winstage


@pytest.mark.parametrize("name", ["सिक्के", "เหรียญ", normalize("NFD", "pièce")])
def test_a_name_may_have_combining_marks(name):
    assert check_name(name) == name


@pytest.mark.parametrize(("stored", "typed"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_a_scenario_is_found_however_its_accent_is_written(stored, typed):
    tie = sample().scenarios["tie"]
    project = edited(sample(), {("scenarios", normalize(stored, "égalité")): tie})
    assert find_scenario(project, normalize(typed, "égalité")) == tie


def test_an_ascii_locale_changes_nothing(tmp_path):
    root = shutil.copytree(sample_root(), tmp_path / "моя игра")
    (root / "scenarios/win.json").rename(root / "scenarios/выигрыш.json")
    plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert (
        json.loads(winstage("trace", root, "--scenario", "выигрыш", env=plain).stdout)["round"] == "выигрыш"
    )
