"""Panels are built when first seen, and follow a drag behind the stage."""

from ui.panels.emitter.panel import EmitterPanel
from ui.panels.settings.panel import SettingsPanel

GRAVITY = ("presets", "coin_spill", "config", "gravityY")


def test_a_panel_is_built_when_first_seen_and_follows_a_drag_behind_the_stage(studio, monkeypatch):
    window = studio.window
    assert window.findChild(EmitterPanel) and not window.findChild(SettingsPanel)
    window.docks["Settings"].raise_()
    studio.wait_until(lambda: window.findChild(SettingsPanel))
    panel, shown = window.findChild(SettingsPanel), []
    assert panel.in_view

    studio.pause_at("win", 1500)
    before = studio.stage_pixels()
    monkeypatch.setattr(panel, "refresh", lambda: shown.append(studio.project))
    studio.document.begin_drag()
    for gravity in (500, 700, 900):
        studio.document.edit("Tune", {GRAVITY: gravity})
    assert not shown
    assert (studio.stage_pixels() != before).any()
    studio.wait_until(lambda: shown)
    assert shown == [studio.project]
    studio.document.end_drag()
