"""No output lands on what a project is made of."""

import shutil

import pytest

from studio.base.errors import InputError
from studio.project import own_files
from studio.project.asset_files import Source
from studio.project.edits import edited
from studio.project.own_files import refuse_own
from studio.project.stored import read_stored
from tests.referencing import new_project, recorded
from tests.samples import winstage


@pytest.fixture
def game(tmp_path):
    return new_project(tmp_path / "game")


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_every_command_refuses(game):
    root, project = game
    recorded(root, project)
    picture = next((root / "art").rglob("*.png"))
    before = contents(root)
    for *command, output in (
        ("capture", root, "--scenario", "win", picture),
        ("preset", "export", root, "coin_spill", root / "timing.json"),
        ("doc", root, root / "references" / "flow.md"),
        ("ref", "send", root, root / "references" / "review.html"),
        ("export", root, root / "art"),
    ):
        message = winstage(*command, "-o", output, status=2).stderr
        assert output.name in message and "own files" in message
    assert contents(root) == before


def test_own_files_are_known_by_any_name(game, tmp_path):
    root, project = game
    own = [path for asset in project.assets.assets.values() for path in Source.of(root, asset).files()]
    (tmp_path / "alias").symlink_to(root)
    (tmp_path / "link.png").symlink_to(own[0])
    other = new_project(tmp_path / "other")[0]
    named = "alias/layout.json", "link.png", "game/art/../presets/coin_spill.json", "game/scenarios", "game"
    for path in (*own[:3], own[-1], other / "layout.json", *(tmp_path / name for name in named)):
        with pytest.raises(InputError, match="own files"):
            refuse_own(root, project, path)


def test_unsaved_assets_and_underlays_count(game):
    root, project = game
    (root / "spin").mkdir()
    for name in ("spin/1.png", "shipped.png"):
        shutil.copy(next((root / "art").rglob("*.png")), root / name)
    outputs = root / "spin" / "2.png", root / "shipped.png"
    refuse_own(root, project, *outputs, root / "art" / "new.png", root / "pack", root.parent)
    changes = {
        ("assets", "assets", "spin"): {"kind": "picture", "file": "spin"},
        ("layout", "underlays", "landscape"): {"file": "shipped.png"},
    }
    for path in outputs:
        with pytest.raises(InputError, match="own files"):
            refuse_own(root, edited(project, changes), path)


def test_the_project_is_read_once_however_many_outputs_there_are(game, monkeypatch):
    root, project = game
    reads = []
    monkeypatch.setattr(own_files, "read_stored", lambda home: reads.append(home) or read_stored(home))
    refuse_own(root, project, *(root / f"bug.{kind}" for kind in ("winrec", "csv", "mp4")))
    assert reads == [root]
