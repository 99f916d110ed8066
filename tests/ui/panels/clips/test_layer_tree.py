"""The project's clips, and the open one's layers."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.clip_making import BOX, keys
from tests.ui.driver import LEFT
from tests.ui.dropping import drop
from ui.panels.clips.tree import HIDE, LOCK

THREE = {
    "layers": {"back": BOX, "holder": {"x": 100, "angle": 90, "scale": 2}, "front": BOX | {"x": 40}},
    "tracks": {"front.alpha": keys((0, 1), (500, 0.5))},
}


def test_a_clip_is_made_renamed_cued_copied_and_deleted_and_all_is_undone(animator, studio):
    before = studio.project
    animator.new_clip("my glow")
    animator.add("Solid", "Rectangle")
    assert (animator.node("solid").x, animator.node("solid").y) == (640, 360)
    animator.pick("Clip actions", "Play It on a Phase…")
    animator.answer("flop")
    animator.pick("Clip actions", "Rename Clip…")
    animator.answer("glow")
    assert (animator.editing.name, animator.editing.alone) == ("glow", False)
    studio.pause_at("flop", 50)
    assert (animator.node("solid").x, animator.node("solid").y) == (640, 360)
    animator.pick("Clip actions", "Duplicate Clip")
    assert studio.named("Clip").currentText() == "glow_2"
    animator.pick("Clip actions", "Delete Clip")
    studio.wait_until(lambda: "glow_2" not in studio.project.clips)
    studio.keys(*["Ctrl+Z"] * 6)
    assert studio.project == before


def test_every_kind_of_layer_can_be_added_and_is_drawn(animator, studio):
    animator.new_clip("fx")
    for titles in (
        ["Group"],
        ["Picture", "logo"],
        ["Sprite animation", "coins"],
        ["Text"],
        ["Emitter", "Confetti"],
    ):
        animator.add(*titles)
    animator.add("Stage layer", "balance")
    animator.editing.seek_key(300)
    assert [each.origin[1] for each in animator.stage.renderer.scene.nodes] == [
        "logo",
        "coins",
        "text",
        "confetti",
    ]
    assert [each.parent for each in animator.clip.layers.values()] == [None, *["group"] * 4, None]
    assert studio.project.presets["confetti"].texture in studio.project.asset_keys("picture")
    assert not animator.refusals


def test_keys_follow_a_rename_and_a_copy_and_go_with_a_deleted_layer(animator, studio):
    animator.given(THREE)
    animator.select("front")
    studio.keys("F2")
    QTest.keyClicks(QApplication.focusWidget(), "big title")
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    studio.wait_until(lambda: "big_title" in animator.clip.layers)
    studio.keys("Ctrl+D")
    assert [*animator.clip.tracks] == ["big_title.alpha", "big_title_2.alpha"]
    animator.select("big_title", "back")
    studio.keys("Ctrl+G")
    assert animator.clip.back_to_front() == ["holder", "group", "back", "big_title", "big_title_2"]
    studio.keys("Del")
    assert ([*animator.clip.layers], [*animator.clip.tracks]) == (
        ["holder", "big_title_2"],
        ["big_title_2.alpha"],
    )
    animator.select("holder")
    studio.type_into("Layer's name", "big_title_2")
    assert animator.refusals == ["there is a layer called 'big_title_2' already"]
    assert studio.named("Layer's name").text() == "holder"


def test_a_dragged_row_changes_the_order_or_the_parent_and_the_layer_stays_where_it_is(animator, studio):
    animator.given(THREE)
    animator.drag_row("back", "front", 0)
    assert animator.clip.back_to_front() == ["holder", "front", "back"]
    studio.keys("Ctrl+Down")
    assert animator.clip.back_to_front() == ["holder", "back", "front"]
    animator.drag_row("front", "holder", 0.5)
    node = animator.node("front")
    assert animator.clip.layers["front"].parent == "holder"
    assert (node.x, node.y, node.angle, node.zoom * node.scale_x) == pytest.approx((680, 360, 0, 1))
    animator.drag_row("holder", "front", 0.5)
    assert animator.refusals == ["a layer cannot go into itself"]


def test_a_hidden_layer_is_not_drawn_and_a_locked_one_is_not_picked(animator):
    animator.given(THREE)
    QTest.mouseClick(animator.tree.viewport(), LEFT, pos=animator.row("front", column=LOCK))
    animator.click_stage(660, 360)
    assert animator.editing.layers == ("back",)
    QTest.mouseClick(animator.tree.viewport(), LEFT, pos=animator.row("back", column=HIDE))
    assert [each.origin[1] for each in animator.stage.renderer.scene.nodes] == ["front"]


def test_a_dropped_picture_is_imported_as_a_layer_in_one_step(animator, studio, tmp_path):
    image = QImage(90, 40, QImage.Format.Format_ARGB32)
    image.fill(QColor("#ff0000"))
    image.save(str(file := tmp_path / "red ribbon.png"))
    animator.given(THREE)
    before = studio.project
    drop(animator.tree.viewport(), file)
    studio.wait_until(lambda: "red_ribbon" in animator.clip.layers)
    assert animator.node("red_ribbon").content[:3] == ("red_ribbon", 90, 40)
    assert tuple(animator.stage.renderer.pixels[360, 640]) == (0, 0, 255, 255)
    studio.keys("Ctrl+Z")
    assert studio.project == before
