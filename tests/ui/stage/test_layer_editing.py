import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.stage.hands import MOVE, PRESS, RELEASE, SHIFT, drag, layers_drawn, mouse, on_screen


def place(studio, layer, orientation="landscape"):
    found = studio.project.layout.layers[layer].placement(orientation)
    return found.x, found.y, found.scale


def test_a_click_picks_by_pixels_through_the_veil_and_never_the_background(studio):
    studio.pause_at("win", 400)
    studio.focus()
    selection, tree = studio.bench.selection, studio.named("Layers")
    for point, layer in (((1150, 70), "shoe"), ((640, 450), "coin_spill"), ((420, 360), "win_plate")):
        studio.click_stage(*point)
        assert selection.layer == tree.currentItem().text(1) == layer
        assert QApplication.focusWidget() is studio.window.stage
    studio.pause_at("ready")
    studio.click_stage(1036, 165)  # Within the shoe's box, where its picture is clear.
    assert selection.layer is None
    studio.pause_at("splash", 800)
    studio.click_stage(1150, 70)
    assert selection.layer is None
    assert not studio.document.history.count()


def test_a_drag_is_one_undo_step_in_one_orientation_and_escape_cancels(studio):
    studio.pause_at("ready")
    (x, y, _), portrait = place(studio, "shoe"), place(studio, "shoe", "portrait")
    drag(studio, (x, y), (-200, 90))
    assert place(studio, "shoe") == (x - 200, y + 90, 1)
    assert (place(studio, "shoe", "portrait"), studio.document.history.count()) == (portrait, 1)
    assert studio.named("Layer x").value == x - 200
    drag(studio, (x - 200, y + 90), (50, 50), release=False)
    assert place(studio, "shoe") == (x - 150, y + 140, 1)
    studio.keys("Ctrl+Z", "Esc")
    mouse(studio, MOVE, QPointF(5, 5))
    mouse(studio, RELEASE, QPointF(5, 5))
    assert (place(studio, "shoe"), studio.document.history.count()) == ((x - 200, y + 90, 1), 1)
    drag(studio, (x - 200, y + 90), (-80, 30), SHIFT)
    studio.keys("Alt+Left", "Alt+Shift+Down")
    assert place(studio, "shoe") == (x - 281, y + 100, 1)
    studio.keys(*["Ctrl+Z"] * 4)
    assert not studio.document.modified


def test_an_anchored_layer_follows_the_pointer_under_a_scaled_anchor(studio):
    studio.pause_at("win", 400)
    studio.bench.selection.select_layer("win_plate")
    studio.type_into("Layer scale", "2")
    studio.bench.selection.select_layer("win_title")
    before = studio.timeline.spots["win_title"]
    drag(studio, (before.x, before.y), (100, -40))
    after = studio.timeline.spots["win_title"]
    assert (after.x - before.x, after.y - before.y) == (100, -40)
    assert place(studio, "win_title") == (50, -72, 1)


def test_a_corner_scales_about_the_layers_place_and_is_not_in_the_picture(studio):
    studio.pause_at("win", 400)
    stage = studio.window.stage
    picture, view = stage.renderer.pixels.copy(), studio.stage_pixels()
    studio.bench.selection.select_layer("win_plate")
    assert np.array_equal(picture, stage.renderer.pixels)
    assert not np.array_equal(view, studio.stage_pixels())
    corner = stage.overlay.box.bottomRight()
    drag(studio, corner.toTuple(), ((corner - QPointF(640, 360)) / 2).toTuple())
    assert place(studio, "win_plate") == (640, 360, 1.5)


def test_in_play_by_hand_a_drag_edits_nothing(studio):
    studio.bench.selection.select_layer("shoe")
    studio.choose("Scenario", "Play by hand")
    drag(studio, (1150, 70), (-200, 90))
    assert not studio.document.modified
    assert not studio.window.stage.overlay.drawing.figures


def test_zoom_keeps_the_point_under_the_pointer_and_fit_goes_back(studio):
    studio.pause_at("ready")
    stage, at = studio.window.stage, on_screen(studio, 1150, 70)
    fitted = stage.viewportTransform()
    keys, phase = Qt.KeyboardModifier.ControlModifier, Qt.ScrollPhase.NoScrollPhase
    wheel = QWheelEvent(at, at, QPoint(), QPoint(0, 480), Qt.MouseButton.NoButton, keys, phase, False)
    QApplication.sendEvent(stage.viewport(), wheel)
    assert stage.zoom > 2 * fitted.m11()
    assert on_screen(studio, 1150, 70).toTuple() == pytest.approx(at.toTuple(), abs=3)
    for kind, point in ((PRESS, at), (MOVE, at + QPointF(-90, 60)), (RELEASE, at)):
        mouse(studio, kind, point, Qt.MouseButton.MiddleButton)
    assert on_screen(studio, 1150, 70).toTuple() == pytest.approx((at.x() - 90, at.y() + 60), abs=3)
    drag(studio, (1150, 70), (-7, 5))
    assert place(studio, "shoe") == (1143, 75, 1)
    studio.keys("Ctrl+0")
    assert stage.viewportTransform() == fitted


def test_an_added_emitter_is_seen_at_once_and_can_be_removed(studio):
    studio.pause_at("flop")
    before = studio.project
    studio.click("Add Emitter")
    scene = studio.window.stage.renderer.scene
    (item,) = [scene.node_items[node.id] for node in scene.nodes if node.layer == "emitter"]
    assert item.alive > 5
    assert studio.bench.selection.layer == "emitter"
    assert studio.project.emitters()["emitter"] not in before.presets
    studio.click("Remove Emitter")
    assert "emitter" not in layers_drawn(studio)
    assert (studio.project.layout, studio.project.timing) == (before.layout, before.timing)
    studio.keys("Ctrl+Z")
    studio.bench.selection.select_layer("emitter")  # The emitter panel is showing it as it goes.
    studio.keys("Ctrl+Z")
    assert studio.project == before


def test_a_double_click_opens_the_clip_that_draws_there_at_that_moment(studio):
    studio.pause_at("win", 4500)
    stage, editing, time = studio.window.stage, studio.bench.clip_editing, studio.transport.time
    title = studio.timeline.spots["win_title"]
    QTest.mouseDClick(stage.viewport(), Qt.MouseButton.LeftButton, pos=stage.mapFromScene(title.x, title.y))
    assert studio.window.workspaces.current == "Animate"
    assert (editing.name, editing.layers, editing.alone) == ("win", ("title",), False)
    assert studio.transport.time == time
