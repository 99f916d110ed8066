import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QInputDialog, QMenu

from assets.sources.craft.packing import write_atlas
from studio.base.time import MS
from studio.exchange.export import export_preset
from studio.project.storage import load_project
from tests.outside import shared
from tests.ui.driver import LEFT
from tests.ui.dropping import drop
from tests.ui.panels.preset_hands import click, double_click, middle_of
from ui.panels.assets.import_dialog import ImportDialog


@pytest.fixture
def panel(studio):
    studio.pause_at("ready")
    return studio.show_panel("Presets")


def pixels_of(panel, key):
    image = panel.thumbnails.image(key)
    return np.frombuffer(image.constBits(), np.uint8).reshape(-1, 4)[:, 2::-1].astype(int)


def test_a_double_click_plays_the_preset_at_once_and_undo_takes_it_back(studio, panel):
    before, notices = studio.project, []
    studio.bench.notice.connect(notices.append)
    double_click(panel, "library/floor_bounce")
    assert studio.project.emitters() == {"coin_spill": "floor_bounce"}
    assert studio.project.presets["coin_spill"] == before.presets["coin_spill"]
    assert studio.transport.playing
    assert studio.timeline.phase_at(studio.transport.time).name == "win"
    assert "portrait" in notices[-1]
    studio.pause_at("win", 1700)
    studio.keys("Ctrl+Z")
    assert studio.project == before


def test_browsing_leaves_no_copies_but_a_tuned_preset_stays(studio, panel):
    for name in ("fountain", "coin_rain"):
        double_click(panel, f"library/{name}")
    assert set(studio.project.presets) == {"coin_spill", "coin_rain"}
    studio.document.edit("Tune", {("presets", "coin_rain", "config", "gravityY"): 77})
    double_click(panel, "library/coin_rain")
    assert studio.project.emitters() == {"coin_spill": "coin_rain_2"}
    assert studio.project.presets["coin_rain"].config["gravityY"] == 77
    click(panel, "coin_spill")
    QTest.keyClick(panel.gallery, Qt.Key.Key_Return)
    assert studio.project.layout == studio.document.saved_project.layout


def test_a_new_emitter_brings_its_texture_and_is_saved(studio, panel):
    studio.pause_at("win", 1500)
    plain = studio.stage_pixels()
    click(panel, "library/confetti")
    studio.click(studio.named("New emitter", panel))
    menu = studio.dialog(QMenu)
    assert menu.actions()[0].text() == "Play during win"
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[0]).center())
    assert studio.bench.selection.layer == "confetti"
    assert studio.transport.time - studio.timeline.find_phase("win").start < 1000 * MS
    studio.pause_at("win", 1500)

    def blue(pixels):
        return (pixels[..., 2] > pixels[..., 0] + 100).sum()

    assert blue(studio.stage_pixels()) > blue(plain) + 100
    studio.save()
    saved = load_project(studio.document.root)
    assert (studio.document.root / saved.assets.assets[saved.presets["confetti"].texture].file).is_file()


def test_duplicate_rename_and_delete(studio, panel):
    before, refusals = studio.project, []
    studio.document.refused.connect(refusals.append)
    click(panel, "coin_spill")
    studio.click("Delete preset")
    assert "is played by coin_spill" in refusals[0]
    studio.click("Rename preset")
    dialog = studio.dialog(QInputDialog)
    dialog.setTextValue(" big  win ")
    dialog.accept()
    studio.wait_until(lambda: panel.gallery.chosen == "big_win")
    assert studio.project.emitters() == {"coin_spill": "big_win"}
    studio.click("Duplicate preset")
    assert set(studio.project.presets) == {"big_win", "big_win_2"}
    studio.click("Delete preset")
    assert set(studio.project.presets) == {"big_win"}
    studio.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert studio.project == before


def test_thumbnails_follow_edits_only_while_seen_and_move_under_the_pointer(studio, panel):
    studio.wait_until(lambda: panel.thumbnails.up_to_date)
    for key in panel.gallery.tiles:
        assert (pixels_of(panel, key).max(axis=1) > 110).sum() > 50, key
    gold = pixels_of(panel, "coin_spill")
    studio.show_panel("Layers")
    studio.document.edit("Tint", {("presets", "coin_spill", "config", "tint"): 0x00FF00})
    studio.qtbot.wait(400)
    assert np.array_equal(pixels_of(panel, "coin_spill"), gold)
    studio.show_panel("Presets")
    studio.wait_until(lambda: pixels_of(panel, "coin_spill")[:, 0].max() < 40)
    QTest.mouseMove(panel.gallery.viewport(), middle_of(panel, "library/fountain"))
    seen = set()
    studio.wait_until(lambda: seen.add(pixels_of(panel, "library/fountain").tobytes()) or len(seen) > 4)


@pytest.mark.parametrize("art", ["drawn", "real"])
def test_a_dropped_spinning_coin_spins_and_bounces_in_the_export(studio, panel, tmp_path, art):
    atlas = shared("art/spinningCoin.json") if art == "real" else tmp_path / "spinningCoin.json"
    if art == "drawn":
        write_atlas({f"turn_{n}": Image.new("RGBA", (20 * n, 120), "cyan") for n in range(1, 7)}, atlas)
    drop(studio.window, atlas)
    dialog = studio.dialog(ImportDialog)
    dialog.for_particles.click()
    studio.click(studio.named("Import", dialog))
    studio.wait_until(lambda: studio.document.modified)
    double_click(studio.show_panel("Presets"), "library/floor_bounce")
    preset = studio.project.presets[studio.project.emitters()["coin_spill"]]
    assert "spinningCoin" in studio.project.assets.assets[preset.texture].file
    (anim,) = preset.anims
    assert sorted(anim["frames"]) == sorted(studio.document.media.sheet(preset.texture).frames)
    assert "frame" not in preset.config
    module = export_preset(studio.project, "floor_bounce", "ts")
    assert all(word in module for word in ("bounce:", "bounds:", anim["frames"][-1]))


def test_applying_in_a_round_with_no_win_shows_the_win(studio, panel):
    studio.choose("Scenario", "no-win")
    double_click(panel, "library/fountain")
    assert studio.timeline.phase_at(studio.transport.time).name == "win"
