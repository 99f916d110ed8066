"""Modules and parts, in the Settings panel."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QInputDialog

from studio.project.module_library import personal_folder
from studio.project.storage import load_project


@pytest.fixture
def slot(open_studio, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    return open_studio("slot")


def offered(studio, button):
    menu = studio.named(button).menu()
    menu.aboutToShow.emit()
    return {action.text(): action for action in menu.actions() if action.text()}


def pick(studio, button, title):
    offered(studio, button)[title].trigger()


def test_a_module_is_moved_dropped_and_brought_back(slot):
    before = slot.project
    slot.turn_to("Modules")
    slot.click("Move Cascade up")
    assert slot.project.flow.modules == ("free_spins", "cascade", "expanding_wild", "hold_and_win")
    assert not slot.named("Move Free spins up").isEnabled()
    assert not offered(slot, "Add a module")["Hold and Win"].isEnabled()
    slot.choose("Scenario", "hold-and-win")
    slot.pause_at("jackpot", 300)
    pick(slot, "More for Hold and Win", "Drop")
    assert "jackpot" not in slot.project.clips and slot.timeline.find_phase("placeholder")
    pick(slot, "Add a module", "Hold and Win")
    assert slot.timeline.find_phase("jackpot")
    slot.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert slot.project == before


def test_events_become_a_module_that_is_saved_and_taken_in_again(slot, tmp_path):
    steps = [{"phase": "chest", "steps": [{"wait": "show_ms"}]}]
    slot.document.edit("Add", {("flow", "events"): {"pick": {"steps": steps}}})
    slot.turn_to("Modules")
    slot.click("Make from events")
    dialog = slot.dialog(QDialog)
    QTest.keyClicks(slot.named("Module's title", dialog), "Pick <b> & Win")
    QTest.keyClick(dialog, Qt.Key.Key_Return)
    slot.wait_until(lambda: "pick_b_win" in slot.project.modules)

    pick(slot, "More for Pick <b> & Win", "Save to My Library")
    slot.wait_until(lambda: str(personal_folder()) in slot.window.status.notice.text())
    assert personal_folder().is_relative_to(tmp_path)
    pick(slot, "More for Pick <b> & Win", "Save to a Folder…")
    slot.give_path(tmp_path / "shared (2)")
    slot.wait_until((tmp_path / "shared (2)/module.json").exists)
    pick(slot, "More for Pick <b> & Win", "Drop")
    assert "chest" not in slot.project.timing.phases
    pick(slot, "Add a module", "Pick <b> && Win")
    assert "chest" in slot.project.timing.phases
    pick(slot, "Add a module", "From a File…")
    slot.give_path(tmp_path / "shared (2)/module.json")
    slot.wait_until(lambda: "shared_2" in slot.project.modules)

    (personal_folder() / "pick_b_win/module.json").write_text("{")
    pick(slot, "Add a module", "pick_b_win (cannot be read)")
    assert "module.json" in slot.window.status.error.text()


def test_the_reels_follow_their_settings_at_once(slot):
    slot.pause_at("ready")
    slot.turn_to("Parts")
    before = slot.stage_pixels()
    assert slot.named("landscape Cell's height").text() == "Auto"
    slot.type_into("landscape Cell's height", "100")
    assert slot.project.reels.landscape.cell_height == 100 and (slot.stage_pixels() != before).any()
    slot.type_into("landscape Cell's height", "auto")
    assert (slot.stage_pixels() == before).all()
    slot.choose("motion Style", "Drop in")
    slot.named("motion Bounce's ease").chosen.emit("Sine.easeOut")
    assert (slot.project.reels.motion.style, slot.named("motion Bounce's ease").text()) == (
        "drop_in",
        "Sine Out",
    )
    slot.click("Drop Reels")
    assert "still has steps that use reels" in slot.window.status.error.text()


def test_the_cards_are_added_and_given_a_pile(slot):
    slot.turn_to("Parts")
    pick(slot, "Add a part", "Cards")
    slot.click("Add a pile")
    dialog = slot.dialog(QInputDialog)
    dialog.setTextValue("the banker")
    dialog.accept()
    slot.wait_until(lambda: slot.bench.selection.layer == "the_banker")
    slot.type_into("the_banker Cards", "3")
    slot.named("the_banker Outline").click()
    slot.pause_at("ready")
    assert len([node for node in slot.timeline.frame(0) if node.layer == "the_banker"]) == 3
    slot.save()
    assert load_project(slot.document.root) == slot.project
    slot.click("Remove the_banker")
    assert "the_banker" not in slot.project.layout.layers
