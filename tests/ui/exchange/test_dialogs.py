"""Import and export in the real window."""

from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QMessageBox

from studio.exchange.importer import read_preset
from studio.timeline.spots import resolve_spots
from ui.exchange.export_dialog import ExportDialog
from ui.exchange.import_dialog import ImportDialog
from ui.window.drops import receive

PASTE = Path(__file__).parents[2] / "studio/exchange/paste"


def said(dialog):
    return " ".join(label.text() for label in dialog.findChildren(QLabel))


def test_a_paste_is_settled_applied_and_undone(studio):
    before = studio.project
    studio.keys("Ctrl+Shift+V")
    dialog = studio.dialog(ImportDialog)
    QApplication.clipboard().setText("{\n  x: { min: 0, max: width / 2 },\n  repeat: -1,\n  speed: 70,\n}")
    dialog.code.paste()
    studio.wait_until(lambda: dialog.code.marked == {2, 3})
    QTest.keyClicks(studio.named("Value of width", dialog), "1280")
    studio.wait_until(lambda: dialog.code.marked == {3})
    assert not dialog.confirm.isEnabled()
    studio.named("Drop repeat", dialog).click()
    studio.wait_until(dialog.confirm.isEnabled)
    studio.click(dialog.confirm)
    studio.wait_until(lambda: studio.project.emitters()["coin_spill"] == "imported")
    assert studio.project.presets["imported"].config == {"x": {"min": 0, "max": 640}, "speed": 70}
    studio.keys("Ctrl+Z")
    assert studio.project == before


def test_a_dropped_scene_offers_its_emitters(studio):
    studio.bench.tasks.start(receive(studio.window, studio.bench, [PASTE / "scene.ts"]))
    dialog = studio.dialog(ImportDialog)
    studio.wait_until(dialog.emitter.isVisible)
    assert not dialog.confirm.isEnabled()
    studio.choose("Emitter in the text", "coins (line 29)")
    dialog.name.setText("coin_spill")
    studio.wait_until(dialog.confirm.isEnabled)
    assert dialog.confirm.text() == "Replace"
    assert "setDepth: left out" in said(dialog)
    studio.click(dialog.confirm)
    studio.wait_until(lambda: studio.project.presets["coin_spill"].gravity_wells)


def test_export_to_the_clipboard_and_to_a_file(studio, tmp_path):
    studio.document.edit("Unsaved", {("presets", "coin_spill", "config", "gravityY"): 777})
    studio.keys("Ctrl+Shift+C")
    dialog = studio.dialog(ExportDialog)
    studio.wait_until(dialog.copy.isEnabled)
    studio.click(dialog.copy)
    copied = QApplication.clipboard().text()
    assert read_preset(copied, studio.project).preset == studio.project.presets["coin_spill"]
    studio.keys("Ctrl+Shift+C")
    studio.click(studio.dialog(ExportDialog).save)
    studio.give_path(tmp_path / "spill.ts")
    studio.wait_until((tmp_path / "spill.ts").exists)
    assert (tmp_path / "spill.ts").read_text("utf-8") == copied


def test_export_asks_before_it_replaces_an_edited_file(studio, tmp_path, monkeypatch):
    (output := tmp_path / "spill.ts").write_text("// Mine")

    async def chosen(*_):
        return output

    monkeypatch.setattr("ui.exchange.export_dialog.path_to_save", chosen)
    for title in ("Keep the File", "Replace"):
        studio.keys("Ctrl+Shift+C")
        studio.click(studio.dialog(ExportDialog).save)
        box = studio.dialog(QMessageBox)
        assert "edited by hand" in box.text() and output.read_text() == "// Mine"
        studio.click(next(button for button in box.buttons() if button.text() == title))
        studio.wait_until(lambda: not studio.window.findChildren(QMessageBox))
    studio.wait_until(lambda: "export function play" in output.read_text("utf-8"))


def test_a_dropped_pixi_config_is_converted_at_a_time_scale(studio):
    studio.bench.tasks.start(receive(studio.window, studio.bench, [PASTE / "pixi-emitter.json"]))
    dialog = studio.dialog(ImportDialog)
    studio.wait_until(dialog.confirm.isEnabled)
    dialog.time_scale.setValue(2.34)
    studio.wait_until(dialog.confirm.isEnabled)
    assert "not to its own heading" in said(dialog)
    studio.click(dialog.confirm)
    studio.wait_until(lambda: "pixi_emitter" in studio.project.presets)
    assert studio.project.presets["pixi_emitter"].config["timeScale"] == 2.34


def test_an_emitter_made_in_the_corner_takes_its_layer_there(studio):
    studio.bench.tasks.start(receive(studio.window, studio.bench, [PASTE / "screen-size.js"]))
    dialog = studio.dialog(ImportDialog)
    studio.wait_until(dialog.confirm.isEnabled)
    studio.click(dialog.confirm)
    studio.wait_until(lambda: "screen_size" in studio.project.presets)
    spot = resolve_spots(studio.project.layout, "landscape")["coin_spill"]
    assert (spot.x, spot.y) == (0, 0)
