"""The samples' own clips, which between them have every kind of track."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.ui.panels.keys.hands import KeyHands


@pytest.mark.parametrize("template", ["cards", "slot"])
def test_a_key_added_on_a_curve_holds_what_played_there(open_studio, template):
    studio = open_studio(template)
    editing = studio.bench.clip_editing
    studio.document.refused.connect((refused := []).append)
    clips = {name: clip for name, clip in studio.project.clips.items() if clip.tracks}
    editing.open(next(iter(clips)))
    hands = KeyHands(studio)
    hands.show_curves()
    for name in sorted(clips, key=lambda name: -len(clips[name].tracks))[:5]:
        editing.open(name)
        editing.seek_key(clips[name].duration_ms * 0.37)
        ms, tracks = editing.key_ms, [track for track in clips[name].tracks if "@" not in track]
        before = [hands.sheet.placing.curve(track).at(ms, 1) for track in tracks]
        hands.press("Ctrl+A", "G")
        QApplication.processEvents()
        hands.press("Ctrl+A", "Return", "G")
        QApplication.processEvents()
        assert all(any(abs(ms - each) < 1 for each in hands.times(track)) for track in tracks)
        after = [hands.sheet.placing.curve(track).at(ms, 1) for track in tracks]
        assert after == pytest.approx(before, abs=0.01), name
    assert not refused
