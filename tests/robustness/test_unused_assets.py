"""A capture needs the assets that can be drawn or played, and no others."""

import shutil

import pytest

from studio.blocks.asset_uses import asset_uses
from studio.project.assets import Asset
from studio.project.edits import edited
from studio.project.settings import TEMPLATES
from studio.project.storage import load_project, save_project
from tests.samples import sample, sample_root, winstage


@pytest.mark.parametrize("template", TEMPLATES)
def test_all_that_the_scenarios_show_counts_as_used(template):
    uses = asset_uses(sample(template))
    shown = {key for key in uses if any(use.kind != "preset" for use in uses[key])}
    assert shown == sample(template).used_assets().keys()


def test_a_broken_asset_that_nothing_uses_does_not_stop_a_capture(tmp_path):
    root = shutil.copytree(sample_root(), tmp_path / "demo")
    project, spare = load_project(root), Asset(kind="picture", file="art/gone.png")
    save_project(edited(project, {("assets", "assets", "spare"): spare}), root, project)
    done = winstage("capture", root, "--scenario", "win", "--size", "160x90", "-o", tmp_path / "a.png")
    assert (tmp_path / "a.png").exists()
    assert "gone.png" in done.stderr
