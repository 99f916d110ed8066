import json
import shutil
import wave

import numpy as np
import pytest
from PIL import Image, ImageDraw
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from studio.particles.retexture import is_animated
from studio.project.storage import load_project
from studio.timeline.nodes import Particles
from tests.art_files import audio_sprite, digits_font
from tests.outline_fonts import TTF
from tests.outside import shared
from tests.ui.driver import LEFT
from tests.ui.dropping import drop
from ui.panels.assets.audio_sprite_dialog import AudioSpriteDialog
from ui.panels.assets.import_dialog import ImportDialog

MAGENTA, CYAN = (255, 0, 255), (0, 255, 255)


@pytest.fixture(autouse=True)
def own_settings(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))


def plain(path, colour, size=(64, 64)):
    Image.new("RGB", size, colour).save(path)
    return path


def shows(studio, colour):
    return (np.abs(studio.stage_pixels() - colour).max(axis=2) < 12).sum() > 300


def dropped(studio, *paths):
    assert drop(studio.window.stage.viewport(), *paths) == Qt.DropAction.CopyAction
    dialog = studio.dialog(ImportDialog)
    studio.wait_until(lambda: dialog.preview.ready)
    return dialog


def accept(studio):
    steps = studio.document.history.index()
    studio.click("Import")
    studio.wait_until(lambda: studio.document.history.index() > steps)


def row(studio, key):
    rows = studio.show_panel("Assets").rows
    (item,) = rows.findItems(f"{key}\n", Qt.MatchFlag.MatchStartsWith)
    rows.scrollToItem(item)
    point = rows.visualItemRect(item).center()
    return rows.viewport(), point


def select(studio, key):
    viewport, point = row(studio, key)
    QTest.mouseClick(viewport, LEFT, pos=point)


def drop_on_row(studio, key, path):
    viewport, point = row(studio, key)
    drop(viewport, path, at=point)


def click_frame(dialog, name, held=Qt.KeyboardModifier.NoModifier):
    grid = dialog.preview.grid
    grid.scrollTo(index := grid.model().index(grid.frames.names.index(name)))
    QTest.mouseClick(grid.viewport(), LEFT, held, grid.visualRect(index).center())


def test_a_dropped_coin_atlas_spins_at_once_and_is_one_undo_step(studio):
    studio.pause_at("ready")
    before = studio.project
    dropped(studio, shared("art/spinningCoin.json"), shared("art/spinningCoin.png")).for_particles.click()
    accept(studio)
    assert studio.transport.playing
    studio.transport.pause()
    nodes = studio.timeline.frame(studio.transport.time)
    (preset,) = [node.content.preset for node in nodes if isinstance(node.content, Particles)]
    assert is_animated(preset)
    assert preset.anims[0]["frames"] == [f"coin_{number:04}" for number in range(1, 16)]
    old, new = (studio.document.media.sheet(key).first.width for key in ("coins", "spinningCoin"))
    assert new * preset.config.get("scale", 1) == pytest.approx(old, rel=0.1)
    studio.document.history.undo()
    assert studio.project == before


def test_a_real_deck_replaces_the_cards_with_no_pairing_by_hand(studio):
    dropped(studio, shared("art/cards.json"))
    accept(studio)
    pairs = studio.project.assets.assets["cards"].frames
    assert (pairs["As"], pairs["Td"], pairs["2c"], len(pairs)) == ("spadesAce", "diamonds10", "clubs2", 52)
    frames = studio.document.media.sheet("cards").frames
    assert frames["Qh"] is frames["heartsQueen"]


def test_unmatched_frames_are_picked_by_thumbnail_and_one_frame_replaces_a_picture(studio, tmp_path):
    (folder := tmp_path / "states").mkdir()
    plain(folder / "btn_disabled.png", CYAN)
    plain(folder / "shiny.png", MAGENTA)
    drop_on_row(studio, "button", folder)
    click_frame(studio.dialog(ImportDialog), "shiny")
    studio.choose("Asset to replace", "logo")
    studio.choose("Asset to replace", "button")
    accept(studio)
    assert studio.project.assets.assets["button"].frames == {"up": "shiny", "disabled": "btn_disabled"}
    studio.pause_at("ready", 10)
    assert shows(studio, MAGENTA)
    assert not shows(studio, CYAN)
    drop_on_row(studio, "shoe", folder)
    click_frame(studio.dialog(ImportDialog), "btn_disabled")
    accept(studio)
    assert shows(studio, CYAN)


def test_a_grid_sheet_comes_with_its_frame_size_proposed(studio, tmp_path):
    sheet = Image.new("RGBA", (160, 80))
    for cell in range(7):
        x, y = cell % 4 * 40, cell // 4 * 40
        ImageDraw.Draw(sheet).ellipse((x + 3, y + 3, x + 36, y + 36), MAGENTA)
    sheet.save(tmp_path / "my gems.png")
    dropped(studio, tmp_path / "my gems.png").for_particles.click()
    accept(studio)
    assert studio.project.assets.assets["my_gems"].grid == (40, 40)
    assert studio.project.presets["coin_spill"].anims[0]["frames"] == list("0123456")
    studio.pause_at("win", 1000)
    assert shows(studio, MAGENTA)


def test_a_file_reloads_goes_missing_and_is_relinked(studio, tmp_path):
    studio.pause_at("ready", 10)
    file = studio.document.root / studio.project.assets.assets["shoe"].file
    plain(tmp_path / "saved.png", MAGENTA).replace(file)
    studio.wait_until(lambda: shows(studio, MAGENTA))
    file.rename(tmp_path / "moved.png")
    studio.wait_until(lambda: studio.window.status.broken_media.text())
    assert not shows(studio, MAGENTA)
    select(studio, "shoe")
    studio.choose("Asset status", "approved")
    studio.click("Relink")
    studio.give_path(tmp_path / "moved.png")
    studio.wait_until(lambda: shows(studio, MAGENTA) and not studio.window.status.broken_media.text())
    assert studio.project.assets.assets["shoe"].status == "approved"


def test_a_changed_original_is_offered_after_reopening_and_the_project_never_names_it(studio, tmp_path):
    drop_on_row(studio, "shoe", original := plain(tmp_path / "mine.png", MAGENTA))
    studio.wait_until(lambda: studio.document.modified)
    studio.choose("Asset status", "approved")
    studio.save()
    root = studio.document.root
    assert not any(tmp_path.name in path.read_text("utf-8") for path in root.rglob("*.json"))
    studio.document.open(root, load_project(root))
    studio.pause_at("ready", 10)
    plain(original, CYAN)
    studio.wait_until(studio.window.status.update_art.isVisible)
    assert shows(studio, MAGENTA)
    studio.click("Update changed art")
    studio.wait_until(lambda: shows(studio, CYAN) and not studio.window.status.update_art.isVisible())
    assert studio.project.assets.assets["shoe"].status == "placeholder"
    studio.document.history.undo()
    assert shows(studio, MAGENTA)


def test_a_new_sound_can_be_heard_and_removed_but_a_used_one_stays(studio, tmp_path):
    with wave.open(str(tmp_path / "ding.wav"), "wb") as sound:
        sound.setparams((1, 2, 48_000, 0, "NONE", ""))
        sound.writeframes((8000 * np.sin(np.arange(4800) / 9)).astype("<i2").tobytes())
    dropped(studio, tmp_path / "ding.wav")
    accept(studio)
    select(studio, "card_flip")
    studio.wait_until(lambda: "flop_flip" in studio.named("Asset facts").text())
    details = studio.named("Asset facts").parent()
    assert not studio.named("Remove", details).isEnabled()
    select(studio, "ding")
    studio.click(listen := studio.named("Listen", details))
    assert listen.isChecked()
    studio.wait_until(lambda: not listen.isChecked())
    studio.click(studio.named("Remove", details))
    assert "ding" not in studio.project.assets.assets


@pytest.mark.parametrize("outline", [False, True])
def test_a_font_replaces_the_small_labels(studio, tmp_path, outline):
    (ttf := tmp_path / "black.ttf").write_bytes(TTF)
    studio.pause_at("ready", 10)
    before = studio.stage_pixels()
    dropped(
        studio, ttf if outline else studio.document.root / studio.project.assets.assets["display_font"].file
    )
    studio.choose("Asset to replace", "the small labels' font")
    accept(studio)
    assert studio.project.assets.assets["label_font"].kind == "font"
    assert (studio.stage_pixels() != before).any(axis=2).sum() > 500


def test_what_cannot_be_used_is_named_and_nothing_is_copied(studio, tmp_path):
    files = set(studio.document.root.rglob("*"))
    atlas = {"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}}, "meta": {"image": "gone.png"}}
    (tmp_path / "lonely.json").write_text(json.dumps(atlas))
    drop(studio.window, tmp_path / "lonely.json")
    assert "'gone.png' is missing" in studio.reply("Ok")
    drop(studio.window, shutil.copy(tmp_path / "lonely.json", tmp_path / "notes.docx"))
    assert "notes.docx: is not a kind of file" in studio.reply("Ok")
    drop_on_row(studio, "card_flip", plain(tmp_path / "a.png", CYAN))
    assert "is a picture, and card_flip is not" in studio.reply("Ok")
    assert set(studio.document.root.rglob("*")) == files


def test_a_large_picture_on_a_textures_row_keeps_the_particles_size(studio, tmp_path):
    width = studio.document.media.sheet("coins").first.width
    drop_on_row(studio, "coins", plain(tmp_path / "big.png", CYAN, (4 * width, 4 * width)))
    studio.dialog(ImportDialog)
    accept(studio)
    config = studio.project.presets["coin_spill"].config
    assert (config["scale"], "frame" in config) == (0.25, False)


def test_assets_are_found_by_name_and_kind(studio):
    rows = studio.show_panel("Assets").rows

    def listed():
        items = map(rows.item, range(rows.count()))
        return [item.text().splitlines()[0] for item in items if not item.isHidden()]

    studio.type_into("Find an asset", "CARD sound")
    assert sorted(listed()) == ["card_flip", "dealing_cards"]
    studio.bench.value_wanted.emit(("assets", "assets", "logo"))
    assert len(listed()) == rows.count()


def packed(folder, *names):
    """An atlas that lists its frames in the order given, as a packer may."""
    plain(folder / "packed.png", CYAN, (64 * len(names), 64))
    frames = {name: {"frame": {"x": 64 * at, "y": 0, "w": 64, "h": 64}} for at, name in enumerate(names)}
    (folder / "packed.json").write_text(json.dumps({"frames": frames}))
    return folder / "packed.json"


@pytest.mark.parametrize(
    ("picks", "frame"), [(["coin_2"], "coin_2"), (["coin_1", "coin_2"], ["coin_1", "coin_2"])]
)
def test_the_frames_selected_in_a_textures_replacement_are_named_by_its_presets(
    studio, tmp_path, picks, frame
):
    drop_on_row(studio, "coins", packed(tmp_path, "logo", "coin_1", "coin_2"))
    dialog = studio.dialog(ImportDialog)
    for name in picks:
        click_frame(dialog, name, Qt.KeyboardModifier.ControlModifier)
    accept(studio)
    assert studio.project.presets["coin_spill"].config["frame"] == frame
    assert studio.project.assets.assets["coins"].frame is None


def test_a_spin_selected_in_a_mixed_atlas_is_proposed_as_one(studio, tmp_path):
    dialog = dropped(studio, packed(tmp_path, "logo", "coin_1", "coin_2"))
    dialog.for_particles.click()
    for name in ("coin_1", "coin_2"):
        click_frame(dialog, name, Qt.KeyboardModifier.ControlModifier)
    accept(studio)
    assert studio.project.presets["coin_spill"].anims[0]["frames"] == ["coin_1", "coin_2"]


def test_the_emitter_panel_takes_a_packed_atlas_in_counting_order(studio, tmp_path):
    dropped(studio, packed(tmp_path, "coin_10", "gem_1", "coin_1", "coin_2", "gem_0")).for_new.click()
    accept(studio)
    studio.focus()
    studio.show_panel("Emitter")
    studio.choose("texture", "packed")
    studio.click("Add an animation")
    runs = [anim["frames"] for anim in studio.project.presets["coin_spill"].anims]
    assert runs == [["coin_1", "coin_2", "coin_10"], ["gem_0", "gem_1"]]


def test_a_large_picture_is_a_new_asset_unless_its_name_matches(studio, tmp_path):
    before = studio.project
    dropped(studio, plain(tmp_path / "rays.png", CYAN, (1024, 1024)))
    accept(studio)
    assets = dict(studio.project.assets.assets)
    assert assets.pop("rays") and (assets, studio.project.presets) == (before.assets.assets, before.presets)
    dropped(studio, plain(tmp_path / "Shoe.png", CYAN))
    accept(studio)
    assert studio.project.assets.assets["shoe"].file.startswith("art/Shoe")


@pytest.mark.parametrize("accepted", [False, True])
def test_a_guess_is_paired_only_once_it_is_accepted(studio, tmp_path, accepted):
    drop_on_row(studio, "button", packed(tmp_path, "blue_up", "red_up", "btn_disabled"))
    studio.dialog(ImportDialog)
    assert studio.named("Frame map").topLevelItem(0).text(1) == "Guess: blue_up"
    if accepted:
        studio.click("Accept the guesses")
    accept(studio)
    assert studio.project.assets.assets["button"].frames.get("up") == ("blue_up" if accepted else None)


def test_two_runs_of_frames_spin_as_two_animations(studio, tmp_path):
    dropped(studio, packed(tmp_path, "ruby_01", "ice_00", "ruby_00", "ice_01")).for_particles.click()
    accept(studio)
    anims = studio.project.presets["coin_spill"].anims
    assert [anim["frames"] for anim in anims] == [["ice_00", "ice_01"], ["ruby_00", "ruby_01"]]


def test_a_font_that_lacks_characters_names_them_before_it_replaces_one(studio, tmp_path):
    drop_on_row(studio, "display_font", digits_font(tmp_path / "digits.xml"))
    notes = [label.text() for label in studio.dialog(ImportDialog).findChildren(QLabel)]
    assert any("space , . N O U W Y £" in note and "star.png" in note for note in notes)
    accept(studio)


def test_an_audio_sprite_brings_its_sounds_in_one_step_or_one_for_a_row(studio, tmp_path):
    before = studio.project
    drop(studio.window, sprite := audio_sprite(tmp_path), tmp_path / "sfx.wav")
    studio.dialog(AudioSpriteDialog)
    accept(studio)
    assert [len(studio.document.media.sound(key)) for key in ("click", "card_flip")] == [14_400, 12_000]
    studio.document.history.undo()
    assert studio.project == before
    drop_on_row(studio, "ramp_loop", sprite)
    studio.dialog(AudioSpriteDialog)
    accept(studio)
    assert len(studio.document.media.sound("ramp_loop")) == 14_400
    assert studio.project.assets.assets.keys() == before.assets.assets.keys()


def test_a_picture_that_is_imported_as_an_effect_becomes_a_clip(studio, tmp_path):
    studio.pause_at("win", 200)
    dialog = dropped(studio, plain(tmp_path / "flash.png", MAGENTA))
    studio.click("For an effect")
    assert dialog.phase.currentText() == "win"
    accept(studio)
    assert studio.project.clips["flash"].layers["flash"].picture.asset == "flash"
    studio.pause_at("win", 200)
    assert shows(studio, MAGENTA)
    studio.pause_at("flop")
    assert not shows(studio, MAGENTA)
