"""Skeletons in the real window."""

import json

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from studio.base.time import MS
from studio.project.edits import ABSENT
from studio.skeletons.runtimes import runtimes_folder
from studio.skeletons.stance import Stance
from studio.timeline.nodes import Art
from tests.skeleton_making import adopt_runtimes, gem, puppet, skeleton_clip, write_atlas, write_skeleton
from tests.ui.driver import pixels_of
from tests.ui.dropping import drop
from tests.ui.panels.assets import spine_game
from tests.ui.panels.clips.hands import Animator

TITLES = [
    f"{tier}_win_{stage}" for tier in ("big", "super", "mega", "epic") for stage in ("in", "idle", "out")
]


@pytest.fixture
def art(tmp_path):
    folder = tmp_path / "spine"
    write_skeleton(folder / "symbols", "h1", gem("4.2", "h1", "h1_static"), colour=(255, 0, 255))
    write_skeleton(folder / "symbols", "wild", gem("4.2", "wild_land", "wild_win", "sparkle_static"))
    write_skeleton(folder / "effects", "titles", gem("4.2", *TITLES))
    write_skeleton(folder / "effects", "tease", gem("4.2", "tease_intro", "tease_loop"))
    return folder


def shown(studio):
    """Each skeleton on the stage, with its latest animation."""
    contents = (node.content for node in studio.window.stage.renderer.scene.nodes)
    return {
        (each.key, each.stints[-1].animation) for each in contents if isinstance(each, Stance) and each.stints
    }


def mean_colour(studio, frame):
    pixels = studio.document.media.sheet("symbols").frames[frame].pixels
    return (pixels[..., 2::-1].sum(axis=(0, 1)) > 0.1 * pixels[..., 3].sum()).tolist()


def test_a_folder_of_skeletons_becomes_the_symbols_the_anticipation_and_the_big_win(
    open_studio, art, tmp_path
):
    studio = open_studio("slot")
    before = studio.project
    dialog = spine_game.drop_skeletons(studio, art, spine_game.game_folder(tmp_path / "web", "4.2"))
    assert {each[:4] + each[5:] for each in dialog.chosen()} == {
        ("h1", "h1", "H1", "win", True),
        ("h1", "h1_static", "H1", "idle", False),
        ("wild", "wild_land", "W", "land", False),
        ("wild", "wild_win", "W", "win", False),
        ("wild", "sparkle_static", "W", "idle", False),
    }
    first = pixels_of(dialog.rows)
    studio.wait_until(lambda: dialog.rows.findItems("a guess", Qt.MatchFlag.MatchRecursive, 4))
    studio.wait_until(lambda: (pixels_of(dialog.rows) != first).any())
    spine_game.pair(studio, dialog, "wild", "wild_land", symbol="H2", state="Win")
    spine_game.accept(studio)
    assert len({each.atlas for each in studio.project.assets.assets.values() if each.atlas}) == 2
    rows = {row.symbol: row.clips for row in studio.project.symbols.rows}
    assert studio.project.clips[rows["H2"]["win"]].skeletons()["symbol"].plays[0].animation == "wild_land"
    assert mean_colour(studio, "H1") == [True, False, True]
    studio.keys("Ctrl+Z")
    assert studio.project == before
    studio.keys("Ctrl+Shift+Z")

    animator = spine_game.big_win(studio, "titles", "amount", "plate", "title")
    spine_game.anticipation(animator, "tease")
    assert not animator.refusals
    studio.keys("F5")
    studio.choose("Scenario", "big-win")
    reached = studio.timeline.find_phase("big_win").marks["reached_super"][0].time
    for ms, animation in ((-100, "big_win_idle"), (100, "super_win_in"), (700, "super_win_idle")):
        studio.transport.pause()
        studio.transport.seek(reached + ms * MS)
        studio.wait_until(lambda animation=animation: ("titles", animation) in shown(studio))
    nodes = {node.origin: node for node in studio.window.stage.renderer.scene.nodes}
    rig, amount = nodes["big_win", "titles"], nodes["big_win", "amount"]
    # 100 ms into a swell to 1.3 that takes 300 ms, on a bone that is 120 below the root.
    assert (amount.y - rig.y) / (rig.zoom * rig.scale_y) == pytest.approx(120 * 1.1, abs=0.1)
    studio.choose("Scenario", "anticipation-miss")
    studio.pause_at("anticipation", 700)
    studio.wait_until(lambda: ("tease", "tease_loop") in shown(studio))


def test_saving_over_a_skeleton_reaches_the_stage_its_marks_and_its_stills(open_studio, art):
    studio = open_studio("slot")
    adopt_runtimes(["4.2"])
    spine_game.drop_skeletons(studio, art / "symbols")
    spine_game.accept(studio)
    root, asset = studio.document.root, studio.project.assets.assets["h1"]
    write_atlas((root / asset.atlas).parent, colour=(0, 255, 0))
    studio.wait_until(lambda: mean_colour(studio, "H1") == [False, True, False])

    changed = gem("4.2", "h1", "h1_static") | {"events": {"pop": {}}}
    changed["animations"]["h1"]["events"] = [{"time": 0.3, "name": "pop"}]
    (root / asset.file).write_text(json.dumps(changed))
    studio.wait_until(lambda: studio.project.event_marks(studio.project.clips["h1_win"]) == ["symbol_pop"])

    good = studio.document.media.rig("h1")
    (root / asset.file).write_text(json.dumps(changed).replace('"disc"', '"disk"'))
    studio.wait_until(
        lambda: "Region not found in atlas: disk" in str(studio.document.media.problems.get("h1"))
    )
    assert studio.document.media.rig("h1") is good


def test_a_rider_is_dragged_along_its_bone_and_animations_are_edited(studio, tmp_path):
    adopt_runtimes(["4.2"])
    animator = Animator(studio)
    animator.given({"layers": {"box": {"solid": {"width": 40, "height": 40, "color": "#00ff00"}}}}, at_ms=500)
    drop(studio.window, write_skeleton(tmp_path / "art", "puppet", puppet()))
    studio.wait_until(lambda: "puppet" in animator.clip.layers)
    assert animator.clip.layers["puppet"].skeleton.plays[0].animation == "wave"
    assert studio.timeline.phases[0].marks["puppet_hit"][0].time == 250 * MS
    animator.select("box")
    studio.choose("Rides on", "hand (bone)")
    # The arm is 100 long and has turned by 70°, and the hand by 60° more.
    place = 640 + 100 * np.cos(np.radians(70)), 360 - 100 * np.sin(np.radians(70))
    studio.wait_until(lambda: animator.node("box").angle == pytest.approx(-130, abs=0.01))
    assert animator.node("box")[4:6] == pytest.approx(place, abs=0.01)
    animator.drag_stage((place[0] + 10, place[1]), (place[0] + 110, place[1]))
    studio.wait_until(lambda: animator.node("box")[4:6] == pytest.approx((place[0] + 100, place[1]), abs=4))

    animator.select("puppet")
    studio.click("Add animation")
    studio.choose("Animation 2 animation", "hop")
    studio.choose("Animation 2 at mark", "At a time")
    animator.set(Animation_2_mix="200")
    studio.choose("Skin", "blue")
    stance = animator.node("puppet").content
    assert (stance.skin, *stance.stints[-1]) == ("blue", 500 * MS, 0, "hop", False, 1, 200 * MS)
    studio.click("Remove animation 1")
    assert [each.animation for each in animator.clip.layers["puppet"].skeleton.plays] == ["hop"]


def test_with_no_runtime_there_are_stand_ins_until_the_game_is_shown(studio, tmp_path):
    adopt_runtimes(["4.2"])
    spine_game.drop_skeletons(studio, write_skeleton(tmp_path / "art", "puppet", puppet()))
    spine_game.accept(studio)
    animator = Animator(studio)
    animator.given(skeleton_clip("puppet", {"animation": "wave"}))
    (runtimes_folder() / "4.2.js").unlink()
    studio.wait_until(lambda: isinstance(animator.node("rig").content, Art))
    assert animator.node("rig").content.key == "puppet placeholder"
    studio.keys("F5")
    studio.show_panel("Assets").show_value(("assets", "assets", "puppet"))
    studio.click("Find the Spine runtime")
    spine_game.show_the_game(studio, spine_game.game_folder(tmp_path / "web", "4.2"))
    studio.wait_until(lambda: not studio.document.media.rig("puppet").obstacle)
    assert not studio.document.edit("Remove", {("assets", "assets", "puppet"): ABSENT})


def test_a_game_with_another_version_is_refused_and_nothing_changes(studio, tmp_path):
    before = studio.project
    drop(studio.window, write_skeleton(tmp_path / "art", "puppet", puppet("4.1")))
    spine_game.show_the_game(studio, spine_game.game_folder(tmp_path / "web", "4.3"))
    studio.wait_until(
        lambda: any("Spine 4.3 runtime" in box.text() for box in studio.window.findChildren(QMessageBox))
    )
    assert studio.project is before and not runtimes_folder().exists()
