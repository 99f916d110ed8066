"""Names and paths in any script, under any locale."""

import json
import os
import shutil
import sys
from unicodedata import normalize

import pytest

from studio.play.scripts import find_scenario
from studio.project.edits import edited
from studio.project.intake.importing import import_asset
from studio.project.media import Media
from studio.project.names import check_name
from studio.project.storage import load_project, open_stored, save_project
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


@pytest.mark.parametrize(("on_disk", "in_text"), [("NFD", "NFC"), ("NFC", "NFD"), ("NFD", "NFD")])
def test_a_project_from_macos_opens_and_is_saved_into_its_own_files(tmp_path, on_disk, in_text):
    root, disk = shutil.copytree(sample_root(), tmp_path / "game"), normalize(on_disk, "café")
    atlas = root / sample().assets.assets["coins"].file
    page = atlas.with_suffix(".png").rename(atlas.with_name(f"{disk} 1.png"))
    preset = (root / "presets/coin_spill.json").rename(root / f"presets/{disk}.json")
    for path, old, new in (
        (root / "layout.json", '"preset": "coin_spill"', '"preset": "café"'),
        (root / "assets.json", atlas.name, "café.json"),
        (atlas, f"{atlas.stem}.png", "café 1.png"),
    ):
        path.write_text(path.read_text("utf-8").replace(old, normalize(in_text, new)), "utf-8")
    atlas.rename(page.with_name(f"{disk}.json"))

    project = load_project(root)
    Media(root, project.assets.assets).require_all()
    save_project(edited(project, {("presets", "café", "config", "gravityY"): 420}), root, project)
    assert list(preset.parent.iterdir()) == [preset] and '"gravityY": 420' in preset.read_text("utf-8")
    winstage("preset", "export", root, normalize(in_text, "café"), "-o", tmp_path / "out.json")


@pytest.mark.skipif(sys.platform == "darwin", reason="they are one file there")
def test_of_two_files_of_one_name_the_second_is_named(tmp_path):
    root = shutil.copytree(sample_root(), tmp_path / "game")
    for form, name in (("NFC", "win"), ("NFD", "tie")):
        (root / f"scenarios/{name}.json").rename(root / normalize(form, "scenarios/café.json"))
    stored = open_stored(root)
    assert stored.project.scenarios["café"] == sample().scenarios["win"]
    assert list(stored.broken) == [normalize("NFD", "scenarios/café.json")]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such names")
@pytest.mark.parametrize("name", [b"sp\xe4t", b"sp:t", b"sp\\t"])
def test_imported_files_get_names_that_every_system_can_hold(tmp_path, name):
    root = shutil.copytree(sample_root(), tmp_path / "game")
    shutil.copy(root / "art/coins.png", tmp_path)
    atlas = shutil.copy(root / "art/coins.json", tmp_path / f"{os.fsdecode(name)}.json")
    image = shutil.copy(root / "art/chip.png", root / f"{os.fsdecode(name)}.png")
    assert [import_asset(root, each).file for each in (atlas, image)] == [
        "art/sp_t/sp_t.json",
        "art/sp_t.png",
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such names")
def test_a_scenario_whose_name_is_not_utf8_is_left_out(tmp_path):
    root = shutil.copytree(sample_root(), tmp_path / "game")
    (root / "scenarios/tie.json").rename(root / os.fsdecode(b"scenarios/sp\xe4t.json"))
    assert "name is not UTF-8" in winstage("trace", root, "--scenario", "win").stderr
