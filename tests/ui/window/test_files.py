import av
import numpy as np
from PIL import Image
from PySide6.QtWidgets import QInputDialog, QPushButton

from studio.project.storage import load_project
from studio.project.templates import create_project
from ui.capture.dialog import CaptureDialog


def test_the_samples_first_save_asks_where(open_studio, tmp_path):
    studio = open_studio(None)
    studio.type_into("gravityY", "420")
    studio.keys("Ctrl+S")
    studio.give_path(tmp_path / "mine")
    studio.wait_until(lambda: not studio.document.modified)
    assert load_project(tmp_path / "mine").presets["coin_spill"].config["gravityY"] == 420
    assert (tmp_path / "mine/art/coins.png").exists()


def test_new_open_and_quit_ask_before_edits_are_lost(studio, tmp_path):
    first = studio.document.root
    studio.type_into("gravityY", "420")
    studio.keys("Ctrl+Q")
    studio.reply("Cancel")
    assert studio.window.isVisible()
    studio.keys("Ctrl+N")
    studio.dialog(QInputDialog).accept()
    studio.give_path(tmp_path / "second")
    studio.reply("Save")
    studio.wait_until(lambda: studio.document.root.name == "second")
    assert studio.named("gravityY").value == 300
    studio.keys("Ctrl+O")
    studio.give_path(first / "winstage.json")
    studio.wait_until(lambda: studio.document.root == first)
    assert studio.named("gravityY").value == 420


def test_a_missing_picture_is_named_and_the_project_still_plays(studio, tmp_path):
    create_project(tmp_path / "other", "cards")
    (tmp_path / "other/art/shoe.png").unlink()
    studio.keys("Ctrl+O")
    studio.give_path(tmp_path / "other/winstage.json")
    studio.wait_until(lambda: "shoe.png" in studio.window.status.error.text())
    studio.pause_at("hole", 400)
    assert "shoe.picture" in studio.window.stage.renderer.scene.node_items


def start_video(studio, path, range_title):
    studio.keys("Ctrl+E")
    dialog = studio.dialog(CaptureDialog)
    titles = [dialog.range.itemText(index) for index in range(dialog.range.count())]
    dialog.range.setCurrentText(next(title for title in titles if title.startswith(range_title)))
    studio.click(next(button for button in dialog.findChildren(QPushButton) if button.isDefault()))
    studio.give_path(path)
    studio.wait_until(lambda: studio.bench.captures.waiting)


def test_captures_hold_unsaved_edits_and_match_the_stage(studio, tmp_path):
    studio.type_into("gravityY", "900")
    studio.pause_at("win", 1500)
    start_video(studio, tmp_path / "win", "Phase win")
    studio.keys("Ctrl+Shift+E")
    studio.give_path(tmp_path / "frame.png")
    studio.wait_until(lambda: (tmp_path / "frame.png").exists() and not studio.bench.captures.waiting)
    with av.open(tmp_path / "win.mp4") as file:
        assert (file.streams.video[0].frames, len(file.streams.audio)) == (300, 1)
    shown = studio.window.stage.renderer.pixels[..., 2::-1].astype(int)
    assert np.abs(np.asarray(Image.open(tmp_path / "frame.png").convert("RGB")) - shown).max() <= 12


def test_a_cancelled_capture_leaves_no_file(studio, tmp_path):
    (tmp_path / "out").mkdir()
    studio.type_into("quantity", "200")
    studio.pause_at("hole")
    start_video(studio, tmp_path / "out/round.mp4", "The whole round")
    studio.wait_until(lambda: studio.window.status.capture.bar.value() > 0)
    studio.click(studio.window.status.capture.cancel)
    studio.wait_until(lambda: not studio.bench.captures.waiting)
    assert not list((tmp_path / "out").iterdir())


def test_a_capture_that_cannot_be_written_says_so(studio, tmp_path):
    (tmp_path / "out").mkdir()
    start_video(studio, tmp_path / "out/round.mp4", "Phase hole")
    (tmp_path / "out").rmdir()
    assert "round.mp4: cannot be written" in studio.reply("Ok")
