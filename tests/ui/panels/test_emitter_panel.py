import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QColorDialog, QLabel, QMenu

from studio.base.time import MS
from studio.particles.keys import KEYS
from studio.project.edits import edited
from studio.project.storage import load_project
from tests.phaser import random_presets
from tests.senses import differing
from tests.ui.driver import LEFT

PRESET = ("presets", "coin_spill")


@pytest.fixture
def panel(studio):
    studio.pause_at("win", 1500)
    studio.focus()  # An activation that came later would close any popup.
    shown = studio.show_panel("Emitter")
    studio.wait_until(lambda: shown.census_view.census)
    return shown


def preset(studio):
    return studio.project.presets["coin_spill"]


def config(studio):
    return preset(studio).config


def test_every_key_has_a_row_built_when_opened_and_all_fit_the_dock(studio, panel):
    assert [title for title, section in panel.sections.items() if section.rows] == ["Essentials"]
    for title in list(panel.sections)[1:]:
        studio.click(title)
    assert {key for section in panel.sections.values() for key in section.rows} >= set(KEYS)
    assert panel.area.widget().minimumSizeHint().width() <= panel.area.viewport().width() <= 350
    assert studio.document.history.count() == 0


def test_particles_are_sent_to_a_layer_in_one_step(studio, panel):
    before = studio.stage_pixels()
    studio.choose("fly to", "balance")
    assert studio.project.layout.layers["coin_spill"].fly_to == "balance"
    assert differing(studio.stage_pixels(), before).sum() > 5000
    studio.document.history.undo()
    assert not differing(studio.stage_pixels(), before).any()


def test_the_essentials_hold_the_keys_that_the_preset_launches_by(open_studio):
    sections = open_studio("slot").show_panel("Emitter").sections
    assert {"speed", "angle"} <= sections["Essentials"].rows.keys()
    assert {"speedX", "speedY"} <= set(sections["Direction and forces"].keys)


def test_a_slider_drag_shows_at_once_is_one_step_and_keeps_its_widget(studio, panel):
    slider, before = studio.named("speedY slider"), studio.stage_pixels()
    studio.drag(slider, -40, start=QPoint(round(slider.x_of(-350)), 10), release=False)
    assert config(studio)["speedY"]["min"] < -500 < config(studio)["speedY"]["max"] == -100
    assert differing(studio.stage_pixels(), before).sum() > 5000
    QTest.mouseRelease(slider, LEFT)
    assert (studio.named("speedY slider"), studio.document.history.count()) == (slider, 1)
    slider = studio.named("frequency slider")
    studio.drag(slider, -300, release=False)
    assert config(studio)["frequency"] == 1
    QTest.keyClick(slider, Qt.Key.Key_Escape)
    assert (config(studio)["frequency"], studio.document.history.count()) == (25, 1)


def test_forms_are_changed_and_keys_reset(studio, panel):
    studio.choose("speedY form", "Fixed")
    assert config(studio)["speedY"] == -225
    studio.choose("speedY form", "List")
    studio.type_into("speedY values", "-100, -200.5")
    studio.type_into("speedY values", "fast")
    assert (config(studio)["speedY"], studio.named("speedY values").text()) == (
        [-100, -200.5],
        "-100, -200.5",
    )
    studio.click("Reset speedY")
    assert ("speedY" in config(studio), studio.named("speedY").text()) == (False, "0 px/s")
    studio.click("speedX int")
    assert config(studio)["speedX"] == {"min": -200, "max": 200, "int": True}
    studio.click("Drawing order")
    studio.click("particleBringToTop")
    assert config(studio)["particleBringToTop"] is False
    studio.choose("frequency mode", "Burst")
    assert config(studio)["frequency"] == -1


def test_a_curve_is_dragged_eased_and_given_points(studio, panel):
    fade = {"start": 1, "end": 0, "ease": "Quint.easeIn"}
    studio.document.edit("Fade", {("presets", "coin_spill", "config", "alpha"): fade})
    studio.document.history.clear()
    panel.reveal("alpha")
    curve = studio.named("alpha curve")
    start = curve.place_of(1).toPoint()
    studio.drag(curve, 0, round((curve.place_of(0).y() - start.y()) / 2), start=start)
    assert config(studio)["alpha"]["end"] == pytest.approx(0.5, abs=0.05)
    assert studio.document.history.count() == 1
    studio.click("alpha ease")
    eases = studio.named("Eases", studio.dialog(QMenu))
    (back,) = eases.findItems("Back Out", Qt.MatchFlag.MatchExactly)
    QTest.mouseClick(eases.viewport(), LEFT, pos=eases.visualItemRect(back).center())
    studio.type_into("alpha easeParams 1", "3")
    assert (config(studio)["alpha"]["ease"], config(studio)["alpha"]["easeParams"]) == ("Back.easeOut", [3])
    studio.choose("alpha form", "Curve")
    curve = studio.named("alpha curve")
    QTest.mouseDClick(curve, LEFT, pos=((curve.place_of(0) + curve.place_of(1)) / 2).toPoint())
    assert len(config(studio)["alpha"]["values"]) == 4


def test_frames_are_picked_cycled_and_animated(studio, panel):
    picker = studio.named("frame frames")
    QTest.mouseClick(picker.viewport(), LEFT, pos=picker.visualRect(picker.model().index(3, 0)).center())
    studio.choose("frame cycle", "In turn")
    faces = [0, 1, 2, 4, 5, 6, 7, 8, 9]
    assert config(studio)["frame"] == {"frames": faces, "cycle": True}
    studio.click("Add an animation")
    studio.type_into("animation 1 frameRate", "30")
    studio.type_into("animation 1 key", "spin")
    assert ("frame" in config(studio), config(studio)["anim"]) == (False, ["spin"])
    assert [(anim["frames"], anim["frameRate"]) for anim in preset(studio).anims] == [(faces, 30)]
    studio.choose("texture", "chip")
    assert (preset(studio).texture, preset(studio).anims) == ("chip", [])


def test_a_colour_previews_and_is_one_step_or_none(studio, panel):
    for key, steps in ((Qt.Key.Key_Escape, 0), (Qt.Key.Key_Return, 1)):
        studio.click("tint colours")
        dialog = studio.dialog(QColorDialog)
        for colour in ("#00ff00", "#ff0000"):
            dialog.setCurrentColor(QColor(colour))
        assert config(studio)["tint"] == 0xFF0000
        QTest.keyClick(dialog, key)
        assert ("tint" in config(studio), studio.document.history.count()) == (bool(steps), steps)


def test_zones_bounds_and_wells_are_added_and_shaped(studio, panel):
    for name in ("Birthplace", "Bounds and death zones", "Target and gravity wells"):
        studio.click(name)
    for name in ("an emit zone", "bounds", "a death zone", "a gravity well"):
        studio.click(f"Add {name}")
    studio.choose("emitZone 1 source shape", "Circle")
    studio.type_into("bounds height", "600")
    studio.type_into("gravity_wells 1 power", "-1.5")
    studio.click("Remove deathZone 1")
    assert config(studio)["emitZone"]["source"] == {"shape": "circle", "x": 0, "y": 0, "radius": 150}
    assert (config(studio)["bounds"]["height"], "deathZone" in config(studio)) == (600, False)
    assert preset(studio).gravity_wells[0]["power"] == -1.5


def test_findings_sit_in_their_rows_and_are_fixed_or_kept(studio, panel):
    rows = panel.sections["Essentials"].rows
    studio.document.edit("Ask again", {("presets", "coin_spill", "accepted"): []})
    studio.click(studio.named("Keep the tilt", rows["rotate"]))
    assert preset(studio).accepted == ["fixed-tilt"]
    assert not [
        label
        for label in rows["rotate"].findChildren(QLabel)
        if "tumble" in label.text() and label.isVisible()
    ]
    studio.type_into("gravityY", "0")
    studio.click("Reset alpha")
    studio.wait_until(lambda: panel.census_view.census.findings)
    studio.click(studio.named("Live 2,950 ms", rows["lifespan"]))
    studio.wait_until(lambda: not panel.census_view.census.findings)


def test_the_plot_counts_follows_edits_and_scrubs(studio, panel):
    assert studio.named("Particles alive").text() == "180 alive now, 240 at most"
    studio.type_into("quantity", "6")
    studio.wait_until(lambda: studio.named("Particles alive").text() == "360 alive now, 480 at most")
    studio.click("Live particles")
    since_ms = (studio.transport.time - studio.timeline.emitters[0].start) / MS
    assert since_ms == pytest.approx(3000, abs=100)
    assert studio.named("Live particles").playhead.value() == pytest.approx(since_ms / 1000)


def test_holding_backslash_shows_the_saved_preset_and_changes_nothing(studio, panel):
    def shown():
        nodes = studio.window.stage.renderer.scene.nodes
        return next(node for node in nodes if node.layer == "coin_spill").content.preset.config["gravityY"]

    saved = studio.stage_pixels()
    studio.type_into("gravityY", "900")
    QTest.keyPress(studio.window.stage, Qt.Key.Key_Backslash)
    assert (shown(), differing(studio.stage_pixels(), saved).any()) == (300, False)
    assert studio.timeline.project is studio.project
    assert studio.document.history.count() == 1
    studio.save()
    assert load_project(studio.document.root).presets["coin_spill"].config["gravityY"] == 900
    QTest.keyRelease(studio.window.stage, Qt.Key.Key_Backslash)
    assert shown() == 900


def test_any_valid_preset_is_shown_without_being_changed(studio, panel):
    for section in panel.sections.values():
        section.header.setChecked(True)
    for seed in range(25):
        made = random_presets.random_preset(seed)
        assert studio.document.edit("Replace", {PRESET: made})
        assert studio.project == edited(studio.project, {PRESET: made})
        assert panel.area.widget().minimumSizeHint().width() <= panel.area.viewport().width(), seed


def test_typing_is_dropped_when_an_undo_takes_its_emitter_away(studio):
    before = studio.project
    studio.window.commands["add_emitter"].trigger()
    studio.wait_until(lambda: studio.project is not before)
    studio.focus()
    studio.click(field := studio.named("lifespan"))
    QTest.keyClicks(field, "12")
    studio.window.commands["undo"].trigger()
    studio.wait_until(lambda: studio.named("Emitter to edit").count() == 1)
    assert studio.project == before
