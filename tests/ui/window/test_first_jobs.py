"""What a new user does first, from end to end, with no code and no file edited by hand."""

from studio.base.time import SECOND
from studio.exchange.importer import read_preset
from tests.outside import shared
from tests.ui.dropping import drop
from tests.ui.panels.preset_hands import double_click
from tests.ui.panels.timeline_hands import drag
from tests.ui.panels.timing_hands import add, click_cell
from ui.exchange.export_dialog import ExportDialog
from ui.flow_document.dialog import FlowDocumentDialog
from ui.panels.assets.import_dialog import ImportDialog


def block_says(studio, phase, *words):
    studio.pause_at(phase, 100)
    panel = studio.show_panel("Animation")

    def said():
        return " ".join(each.text() for each in panel.findChildren(object, "filled"))

    studio.wait_until(lambda: all(word in said() for word in words))


def saved_document(studio, path):
    studio.window.commands["flow_document"].trigger()
    dialog = studio.dialog(FlowDocumentDialog)
    studio.wait_until(dialog.contents.count)
    studio.click(dialog.save)
    studio.give_path(path)
    studio.wait_until(path.exists)
    return path.read_text("utf-8")


def test_an_artists_atlas_becomes_spinning_bouncing_coins_in_typescript(studio, tmp_path):
    drop(studio.window, shared("art/spinningCoin.json"))
    (dialog := studio.dialog(ImportDialog)).for_particles.click()
    studio.click(studio.named("Import", dialog))
    studio.wait_until(lambda: studio.document.modified)
    double_click(studio.show_panel("Presets"), "library/floor_bounce")
    studio.keys("Ctrl+Shift+C")
    dialog = studio.dialog(ExportDialog)
    studio.wait_until(dialog.save.isEnabled)
    studio.click(dialog.save)
    studio.give_path(module := tmp_path / "coins.ts")
    studio.wait_until(module.exists)
    preset = read_preset(module.read_text("utf-8"), studio.project).preset
    assert {"anim", "bounce", "bounds"} <= preset.config.keys()
    assert len(preset.anims[0]["frames"]) == 15


def test_a_sparkle_and_a_sound_reach_the_block_and_the_document(open_studio, tmp_path):
    studio = open_studio("slot")
    click_cell(studio.show_panel("Timing"), "anticipation")
    add(studio, "Emitter", "Sparkles")
    add(studio, "Sound", "wild_expand")
    block_says(studio, "anticipation", "sparkles", "wild_expand")
    block = (
        saved_document(studio, tmp_path / "flow.md")
        .split("ANIM-STARS-ANTICIPATION\n")[-1]
        .split("Asset source")[0]
    )
    assert "sparkles" in block and "wild_expand" in block.replace("\\", "")


def test_a_spill_dragged_to_three_seconds_reaches_the_block_and_the_document(studio, tmp_path):
    studio.pause_at("win")
    (coins,) = studio.timeline.emitters
    drag(studio, "coin_spill", coins.stop, coins.start + 3 * SECOND)
    block_says(studio, "win", "3000 ms")
    lines = saved_document(studio, tmp_path / "flow.md").replace("\\", "").splitlines()
    assert "  - coin_spill at start, for 3000 ms" in lines
    assert not any("ramp_loop_end" in line and "2000" in line for line in lines)
