import json

import numpy as np
import pytest

from studio.approval.media_cache import MediaCache
from studio.approval.visibility import Visibility
from studio.art.sheets import read_sheet
from studio.base.time import MS
from studio.handoff.show.textures import write_art
from studio.project.assets import Asset
from studio.project.media import Media
from studio.timeline.nodes import Art, Node
from tests.art_files import atlas_of
from tests.phaser.browser import run_in_phaser
from tests.samples import played
from ui.drawing.renderer import StageRenderer

TRIMMED = {"trimmed": True, "spriteSourceSize": {"x": 10, "y": 30}, "sourceSize": {"w": 100, "h": 100}}
ENTRIES = [
    {"pivot": {"x": 0, "y": 1}},
    {"pivot": {"x": 0, "y": 1}, "anchor": {"x": 0.75, "y": 0.25}},
    {"anchor": {"x": 1.5, "y": -0.2}, **TRIMMED},
]
ASSETS = {"it": Asset(kind="picture", file="it.json")}


def drawn(root, nodes, assets=ASSETS):
    size = played().size
    return StageRenderer(Media(root, assets), size, (size.width, size.height)).render(nodes).pixels


def test_a_sprite_is_placed_and_turned_by_its_pivot_as_in_phaser(qapp, tmp_path):
    script = """({atlas, angle}) => {
      const key = `atlas${Math.random()}`;
      const page = Object.assign(document.createElement('canvas'), {width: 64});
      scene.textures.addAtlas(key, page, atlas);
      const sprite = scene.add.sprite(640, 360, key, 'a').setAngle(angle).setScale(2), {frame} = sprite;
      const [x, y] = [frame.x - sprite.displayOriginX + 32, frame.y - sprite.displayOriginY + 32];
      return sprite.getWorldTransformMatrix().transformPoint(x, y);
    }"""
    cases, ours = [], []
    for entry in ENTRIES:
        atlas = atlas_of(tmp_path / "it.json", ["a"], **entry)
        side = 2 * read_sheet(atlas).first.width
        for angle in (0, 70):
            pixels = drawn(tmp_path, [Node("n", "n", 0, Art("it", side, side), 640, 360, angle=angle)])
            ours.append(np.mean(np.nonzero(pixels[..., 0] > 127), axis=1)[::-1] + 0.5)
            cases.append({"atlas": json.loads(atlas.read_text()), "angle": angle})
    theirs = [(each["x"], each["y"]) for each in run_in_phaser(script, cases)]
    assert np.abs(np.array(ours) - theirs).max() < 1


def test_particles_ignore_a_pivot(qapp, tmp_path):
    timeline = played()
    nodes = timeline.frame(timeline.find_phase("win").start + 1000 * MS)
    pictures = []
    for entry in ({}, ENTRIES[0]):
        atlas_of(tmp_path / "it.json", "0123456789", **entry)
        coins = [node for node in nodes if node.layer == "coin_spill"]
        pictures.append(drawn(tmp_path, coins, {"coins": ASSETS["it"]}).copy())
    assert pictures[0][..., 0].any() and np.array_equal(*pictures)


@pytest.mark.parametrize("frame", [None, "a"])
def test_a_repacked_atlas_keeps_its_pivots(tmp_path, frame):
    atlas_of(tmp_path / "it.json", ["a", "b"], **ENTRIES[1])
    asset = Asset(kind="picture", file="it.json", frame=frame)
    texture = write_art(tmp_path, "out", "it", asset, Media(tmp_path, {"it": asset}))
    frames = json.loads((tmp_path / texture.arguments[1]).read_text())["frames"]
    assert [each["pivot"] for each in frames] == [{"x": 0.75, "y": 0.25}] * (1 if frame else 2)


def test_a_picture_that_its_pivot_brings_onto_the_stage_counts_as_seen(tmp_path):
    node, seen = Node("n", "n", 0, Art("it", 200, 200), -150, 300), []
    for entry in ({}, ENTRIES[0]):
        atlas_of(tmp_path / "it.json", ["a"], **entry)
        seen.append(len(Visibility(MediaCache(tmp_path), ASSETS, played().size).of([node])))
    assert seen == [0, 1]
