from PySide6.QtWidgets import QFileDialog

from ui.capture.dialog import CaptureDialog


def test_nothing_is_captured_while_a_stand_in_plays(studio):
    (studio.document.root / "presets/coin_spill.json").write_text("{")
    studio.wait_until(lambda: studio.document.stored.broken)
    for command in ("capture", "capture_frame", "capture_candidate", "send_for_review"):
        studio.window.commands[command].trigger()
        assert "presets/coin_spill.json" in studio.reply("Ok")
    assert not studio.window.findChildren(CaptureDialog) + studio.window.findChildren(QFileDialog)
