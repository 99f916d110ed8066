from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from studio.base.time import MS
from studio.project.storage import load_project
from studio.timeline.nodes import Label
from tests.senses import differing


def config(studio):
    return studio.project.presets["coin_spill"].config


def layers_shown(studio):
    return {node.layer for node in studio.window.stage.renderer.scene.nodes}


def test_a_drag_shows_at_once_and_is_one_undo_step(studio):
    studio.pause_at("win", 1500)
    time, before = studio.transport.time, studio.stage_pixels()
    field = studio.named("gravityY")
    studio.drag(field, 60, release=False)
    assert config(studio)["gravityY"] == 420
    assert differing(studio.stage_pixels(), before).sum() > 5000
    QTest.mouseRelease(field, Qt.MouseButton.LeftButton)
    assert (studio.transport.time, studio.document.history.count()) == (time, 1)
    studio.keys("Ctrl+Z")
    assert not differing(studio.stage_pixels(), before).any()
    assert not studio.window.isWindowModified()
    studio.keys("Ctrl+Shift+Z", "Ctrl+S")
    studio.wait_until(lambda: not studio.window.isWindowModified())
    assert load_project(studio.document.root).presets["coin_spill"].config["gravityY"] == 420


def test_escape_cancels_a_drag(studio):
    field = studio.named("speedY min")
    studio.drag(field, 30, release=False)
    assert config(studio)["speedY"]["min"] != -350
    QTest.keyClick(field, Qt.Key.Key_Escape)
    QTest.mouseRelease(field, Qt.MouseButton.LeftButton)
    assert (config(studio)["speedY"]["min"], field.text(), studio.document.history.count()) == (
        -350,
        "-350 px/s",
        0,
    )


def test_an_edit_while_playing_leaves_it_playing(studio):
    studio.transport.seek(studio.timeline.find_phase("win").start)
    course = studio.transport.clock.course
    studio.type_into("quantity", "7")
    assert config(studio)["quantity"] == 7
    assert studio.transport.clock.course == course


def test_a_value_that_would_hang_phaser_is_refused_with_the_reason(studio):
    studio.type_into("quantity", "90000")
    assert (config(studio)["quantity"], studio.named("quantity").text()) == (3, "3")
    assert "particles" in studio.window.status.error.text()


def test_the_timing_table_retimes_the_flow(studio):
    studio.pause_at("hole")
    table = studio.show_panel("Timing").table
    studio.type_into("hole stagger", "500 ms")
    assert [cue.start // MS for cue in studio.timeline.sounds[:3]] == [500, 1000, 1500]
    table.scrollToItem(table.item_for("win", "coins_stop"))
    studio.type_into("coins_stop", "3000")
    (coins,) = studio.timeline.emitters
    assert coins.stop - coins.start == 3000 * MS


def test_layers_are_hidden_soloed_and_restacked(studio):
    studio.pause_at("win", 1500)
    studio.click("Hide win_plate")
    assert "win_plate" not in layers_shown(studio)
    studio.click("Solo coin_spill")
    assert layers_shown(studio) == {"coin_spill"}
    studio.keys("Ctrl+Z", "Ctrl+Z")
    studio.type_into("coin_spill depth", "19")
    scene = studio.window.stage.renderer.scene
    assert scene.node_items["coin_spill.0"].zValue() == 19 < scene.node_items["win_plate.win.plate"].zValue()


def test_settings_change_the_currency_the_code_and_the_stage(studio):
    studio.pause_at("win", 1500)
    studio.show_panel("Settings")
    studio.type_into("currency Symbol", "$")
    studio.type_into("Game code", "demo7")
    studio.type_into("Starting balance", "50")
    studio.type_into("landscape Width", "1560")
    nodes = {node.id: node for node in studio.window.stage.renderer.scene.nodes}
    texts = {node.content.text for node in nodes.values() if isinstance(node.content, Label)}
    assert {"$3.50", "$52.50"} <= texts
    assert studio.project.settings.game_code == "DEMO7"
    assert (studio.window.stage.renderer.pixels.shape[1], nodes["win_plate.win.plate"].x) == (1560, 780)
    studio.type_into("Game code", "a/b")
    assert studio.named("Game code").text() == "DEMO7"


def test_an_emitter_added_during_an_anticipation_stands_on_its_reel(open_studio):
    studio = open_studio("slot")
    studio.bench.programme.play_scenario("bonus-trigger")
    studio.pause_at("anticipation", 300)
    studio.keys("Ctrl+Shift+N")
    assert studio.project.layout.layers["emitter"].anchor == "focus"
