import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QLabel

from studio.base.time import MS
from studio.project.storage import load_project
from tests.footage import counting_video, number_of
from tests.senses import seen
from tests.ui.stage.hands import LEFT, PLAIN, colour_at, layers_drawn, press_button


def drop(studio, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(
            studio.window, kind(QPoint(600, 300), Qt.DropAction.CopyAction, data, LEFT, PLAIN)
        )


def settle(studio):
    studio.wait_until(
        lambda: studio.project.layout.underlays and not studio.window.stage.picture.feed.worker.busy
    )


def test_a_dropped_video_follows_the_playhead_frame_by_frame(studio, tmp_path):
    studio.pause_at("ready")
    drop(studio, counting_video(tmp_path / "shipped.mp4"))
    settle(studio)
    studio.type_into("Underlay opacity", "100")
    studio.type_into("Underlay start", "500")
    for ms, frame in ((1500, 30), (1532, 30), (1534, 31), (600, 3), (0, 0), (9000, 59)):
        studio.transport.seek(ms * MS)
        settle(studio)
        assert number_of(colour_at(studio, 40, 40)) == frame
    studio.transport.seek(500 * MS)
    studio.keys("Space")
    studio.wait_until(lambda: studio.transport.time > 1200 * MS)
    studio.keys("Space")
    settle(studio)
    assert number_of(colour_at(studio, 40, 40)) == min((studio.transport.time / MS - 499.5) * 30 // 1000, 59)
    studio.keys("Ctrl+S")
    studio.wait_until(lambda: not studio.document.modified)
    saved = load_project(studio.document.root).layout.underlays
    assert (list(saved), saved["landscape"].start_ms) == (["landscape"], 500)
    assert (studio.document.root / saved["landscape"].file).read_bytes() == (
        tmp_path / "shipped.mp4"
    ).read_bytes()


def test_a_screenshot_mixes_in_four_ways_and_reaches_no_capture(studio, tmp_path):
    studio.pause_at("win", 1000)
    captured = seen(studio.timeline, studio.transport.time)
    Image.new("RGB", (640, 360), blue := (0, 0, 200)).save(tmp_path / "shot.png")
    press_button(studio, "choose_underlay")
    studio.give_path(tmp_path / "shot.png")
    settle(studio)
    studio.keys("U")
    own = np.array(colour_at(studio, 60, 300))  # Only now, as the underlay's bar has refitted the stage.
    studio.keys("U")
    settle(studio)
    assert colour_at(studio, 60, 300) == pytest.approx((own + blue) / 2, abs=2)
    studio.type_into("Underlay opacity", "100")
    studio.choose("Underlay mix", "Difference")
    assert colour_at(studio, 60, 300) == pytest.approx(abs(own - blue), abs=2)
    studio.choose("Underlay mix", "As the background")
    assert colour_at(studio, 60, 300) == list(blue)
    assert "win_plate" in layers_drawn(studio)
    studio.choose("Underlay mix", "Under particles only")
    assert layers_drawn(studio) == {"coin_spill"}
    assert np.array_equal(seen(studio.timeline, studio.transport.time), captured)
    studio.keys("U")
    assert colour_at(studio, 60, 300) == own.tolist()
    press_button(studio, "remove_underlay")
    assert not studio.document.modified


def test_a_broken_file_is_refused_and_a_missing_one_is_named(studio, tmp_path):
    studio.pause_at("ready")
    (tmp_path / "broken.mp4").write_text("not a video")
    drop(studio, tmp_path / "broken.mp4")
    assert "broken.mp4: is not an MP4" in studio.reply("Ok")
    assert not (studio.document.root / "underlays").exists()
    studio.document.edit(
        "Set", {("layout", "underlays", "landscape"): {"file": "gone.mp4", "mix": "particles"}}
    )
    settle(studio)
    labels = studio.window.centralWidget().findChildren(QLabel, "error")
    assert [label for label in labels if label.isVisible() and "gone.mp4: cannot be read" in label.text()]
    assert "background" in layers_drawn(studio)
    counting_video(studio.document.root / "gone.mp4", frames=2)
    studio.keys("U", "U")
    settle(studio)
    assert not any(label.isVisible() for label in labels)
    assert "background" not in layers_drawn(studio)


def test_turning_the_stage_in_mid_drag_leaves_the_other_orientation_without_one(studio, tmp_path):
    drop(studio, counting_video(tmp_path / "shipped.mp4"))
    settle(studio)
    opacity = studio.named("Underlay opacity")
    studio.drag(opacity, -20, release=False)
    studio.bench.programme.set_orientation("portrait")
    opacity.edited.emit(10)
    assert list(studio.project.layout.underlays) == ["landscape"]
