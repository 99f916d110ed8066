"""Skeletons on the command line."""

import json
import os
import shutil

import numpy as np
import pytest
from PIL import Image

from studio.project.storage import load_project, save_project
from studio.project.templates import create_project
from studio.skeletons.runtimes import runtimes_folder
from tests.clip_making import with_clip
from tests.ffmpeg import probe
from tests.samples import winstage
from tests.skeleton_making import (
    gem,
    needle_skel,
    puppet,
    runtime_file,
    skeleton_clip,
    with_skeleton,
    write_atlas,
    write_skeleton,
)


@pytest.fixture
def root(tmp_path):
    create_project(tmp_path / "game", "slot")
    return tmp_path / "game"


def import_(root, *arguments, **options):
    return winstage("asset", "import", root, *arguments, **options).stderr


def files_of(root):
    return {each: each.read_bytes() for each in root.rglob("*") if each.is_file()}


def lit_box(path):
    with Image.open(path) as picture:
        return picture.convert("L").point(lambda level: level > 2 and 255).getbbox()


def test_the_runtime_is_named_once_and_a_skeleton_is_shown_alone(root, tmp_path, no_spine):
    file = write_skeleton(tmp_path / "art", "Gem 1", gem("4.1", "swell"))
    assert "needs the Spine 4.1 runtime" in import_(root, file, status=2)
    assert "licence" in import_(root, file, "--key", "gem", "--spine-runtime", runtime_file("4.1"))
    assert not any(root.rglob("*.js"))
    alone = ("capture", root, "--asset", "gem", "--animation", "swell", "--size", "400x300")
    for ms, radius in ((0, 100), (300, 130)):
        winstage(*alone, "--from", ms, "-o", tmp_path / "gem.png")
        around = [200 - radius, 150 - radius, 200 + radius, 150 + radius]
        assert lit_box(tmp_path / "gem.png") == pytest.approx(around, abs=3)
    winstage(*alone, "--fps", 10, "-o", tmp_path / "gem.mp4")
    assert probe(tmp_path / "gem.mp4")["video"]["nb_read_frames"] == "6"
    assert "swell" in winstage(*alone[:5], "shrink", "-o", tmp_path / "x.png", status=2).stderr


def test_a_binary_one_with_an_atlas_elsewhere(root, tmp_path, spine):
    (file := tmp_path / "needle.skel").write_bytes(needle_skel("4.3"))
    import_(root, file, "--atlas", write_atlas(tmp_path / "pages"))
    shutil.rmtree(tmp_path / "pages")
    out = tmp_path / "turned.png"
    winstage("capture", root, "--asset", "needle", "--animation", "turn", "--from", 999, "-o", out)
    # The bar is 160 by 60 with a margin of a sixteenth and a twelfth, and now points up.
    assert lit_box(out) == pytest.approx([640 - 25, 360 - 170, 640 + 25, 360 - 30], abs=3)


def test_a_folder_pairs_itself_with_the_symbols(root, tmp_path, spine):
    write_skeleton(tmp_path / "art/symbols", "h1", gem("4.2", "h1", "h1_static"), colour=(255, 0, 255))
    write_skeleton(tmp_path / "art/effects", "fire", gem("4.1", "burn"))
    said = import_(root, tmp_path / "art", "--symbols")
    assert "H1 plays h1 of h1 for win (a guess)" in said and "H1 plays h1_static of h1 for idle." in said
    assert sorted(load_project(root).asset_keys("skeleton")) == ["fire", "h1"]
    winstage("capture", root, "--scenario", "line-win", "-o", tmp_path / "reels.png")
    red, green, blue = np.array(Image.open(tmp_path / "reels.png").convert("RGB"), int).transpose(2, 0, 1)
    assert ((red > 80) & (red == blue) & (green < 5)).sum() > 3000
    winstage("check", root)


def _changed(change):
    def spoil(file):
        file.write_text(change(file.read_text()))

    return spoil


def _cut_short(file):
    file.unlink()
    file.with_suffix(".skel").write_bytes(needle_skel("4.2")[:120])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: (file.parent / "art.png").unlink(), "art.png"),
        (lambda file: (file.parent / "art.png").write_text("words"), "art.png"),
        (lambda file: (file.parent / "art.atlas").write_text("art.png\nwords\n"), "not a Spine atlas"),
        (_changed(lambda text: text.replace('"disc"', '"disk"')), "Region not found in atlas: disk"),
        (_changed(lambda text: text.replace("4.2.20", "3.8.99")), "is from Spine 3.8"),
        (_changed(lambda text: text[:300]), "puppet.json"),
        (_changed(lambda text: text.replace('"bone": "arm"', '"bone": "wing"')), "wing"),
        (_changed(lambda text: text.replace('"time": 0.4', '"time": 1e30')), "'swell' does not end"),
        (_cut_short, "cannot play it"),
    ],
)
def test_what_is_broken_is_named_and_the_project_is_unchanged(root, tmp_path, spine, spoil, cause):
    write_skeleton(tmp_path / "art/a", "good", gem("4.2", "swell"))
    spoil(write_skeleton(tmp_path / "art/b", "puppet", puppet()))
    before = files_of(root)
    assert cause in import_(root, tmp_path / "art", status=2)
    assert files_of(root) == before


def test_a_runtime_of_another_version_or_from_the_project_is_never_taken(root, tmp_path, no_spine):
    file = write_skeleton(tmp_path / "art", "puppet", puppet("4.1"))
    (tmp_path / "other.js").write_text("var game = 1;")
    for runtime, cause in (
        (runtime_file("4.2"), "has the Spine 4.2 runtime, and the skeleton is from Spine 4.1"),
        (shutil.copy(runtime_file("4.1"), root), "is inside the project"),
        (tmp_path / "other.js", "is not the dist/iife/spine-core.js"),
        (tmp_path / "art", "npm install"),
    ):
        assert cause in import_(root, file, "--spine-runtime", runtime, status=2)
    assert not runtimes_folder().exists()


def test_a_producer_with_no_runtime_approves_and_exports_but_cannot_capture(root, tmp_path, spine):
    before = load_project(root)
    project = with_skeleton(root, before, write_skeleton(tmp_path / "art", "puppet", puppet()))
    clip = skeleton_clip("puppet", {"animation": "wave"}, ms=500)
    save_project(with_clip(clip, project=project), root, before)
    adding = ("ref", "add", root, "--clip", "fx", "--size", "160x90", "--fps", 10)
    reference = winstage(*adding).stdout.split()[-1]

    shutil.rmtree(runtimes_folder())
    kept = files_of(root / "references")
    assert "needs the Spine 4.2 runtime" in winstage(*adding, status=2).stderr
    assert files_of(root / "references") == kept
    assert "Placeholders show for puppet" in winstage("check", root).stdout
    winstage("ref", "approve", root, reference, "--by", "Pat")
    assert [each["stale"] for each in json.loads(winstage("ref", "list", root, "--json").stdout)] == [False]
    winstage("export", root, "-o", tmp_path / "pack")
    assert json.loads((tmp_path / "pack/skeletons/puppet.json").read_text()) == puppet()


def test_the_engine_is_loaded_only_for_a_project_with_a_skeleton(root, tmp_path, spine):
    def loads_it():
        profiling = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
        return "py_mini_racer" in winstage("check", root, env=profiling).stderr.split()

    assert not loads_it()
    import_(root, write_skeleton(tmp_path / "art", "gem", gem("4.2", "swell")))
    assert loads_it()
