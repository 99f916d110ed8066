import asyncio
import re

import pytest
from PySide6.QtWidgets import QInputDialog, QMessageBox

from studio.base.time import MS
from studio.project.scenario import Scenario
from studio.project.storage import load_project
from tests.studio.flow.slot_rounds import texts
from tests.ui.meters import meters
from ui.game.forcing import ForceDialog


@pytest.fixture
def slot(open_studio):
    return open_studio("slot")


def force(studio, outcome, *amounts):
    studio.keys("Shift+D")
    dialog = studio.dialog(ForceDialog)
    assert dialog.outcome.findText(outcome) >= 0
    dialog.outcome.setCurrentText(outcome)
    for amount in amounts:
        assert dialog.isVisible()
        dialog.amount.setText(amount)
        dialog.accept()
    if not amounts:
        dialog.accept()
    studio.wait_until(lambda: studio.bench.programme.forced)


def reply(studio, text):
    dialog = studio.dialog(QInputDialog)
    prompt = dialog.labelText()
    dialog.setTextValue(text)
    dialog.accept()
    return prompt


def spin_and_hold(studio, phase):
    studio.keys("D")
    studio.wait_until(lambda: not studio.bench.programme.hand.pending)
    studio.pause_at(phase, 100)


def go_to_the_present(studio):
    studio.wait_until(lambda: not studio.bench.programme.hand.pending)
    studio.keys("End")
    return meters(studio)


def test_a_win_on_the_threshold_is_forced_played_and_saved(slot):
    assert slot.bench.programme.scenario == "big-win"
    commands = slot.window.commands
    assert (commands["deal"].iconText(), commands["bet_1"].isVisible()) == ("Spin", False)
    force(slot, "A win of an exact amount", "15,00", "14.99")
    spin = slot.timeline.spots["play_button"]
    slot.click_stage(spin.x, spin.y)
    assert go_to_the_present(slot) == (100, 1499, 101_399)
    assert "big_win" not in {phase.name for phase in slot.timeline.phases}
    force(slot, "A win on the Big threshold")
    slot.keys("D")
    assert go_to_the_present(slot) == (100, 1500, 102_799)
    assert slot.timeline.find_phase("big_win").path.startswith("round[2]/")

    commands["save_round"].trigger()
    reply(slot, "cascade")
    box = slot.dialog(QMessageBox)
    assert "already" in box.text()
    slot.click(box.defaultButton())
    reply(slot, "../edge")
    assert "not a usable name" in reply(slot, "edge")
    slot.wait_until(lambda: "edge" in slot.project.scenarios)
    slot.choose("Scenario", "edge")
    slot.keys("Ctrl+S")
    slot.wait_until(lambda: not slot.document.modified)
    assert load_project(slot.document.root).scenarios["edge"].round.payout == 1500
    slot.keys("Ctrl+Z")
    assert ("edge" in slot.project.scenarios, slot.bench.programme.scenario) == (False, "big-win")


def test_spin_is_barred_while_pending_recovering_or_in_a_feature(slot):
    force(slot, "Scenario bonus-trigger")
    slot.keys("Shift+C", "D", "D")
    slot.wait_for_phase("recovery")
    slot.keys("D")
    slot.wait_until(lambda: not slot.bench.programme.hand.pending)
    slot.pause_at("free_spin[2]/spin_loop", 10)
    slot.keys("D", "C", "D")
    payout = slot.project.scenarios["bonus-trigger"].round.payout
    assert go_to_the_present(slot) == (100, payout, 99_900 + payout)
    assert [entry.kind for entry in slot.bench.programme.entries[1:]] == ["press", *["drop", "answer"] * 2]


def test_a_stake_above_the_balance_is_refused(slot):
    slot.show_panel("Settings")
    slot.type_into("Starting balance", "0.50")
    assert "big-win cannot be played" in slot.window.status.notice.text()
    slot.window.stage.setFocus()
    slot.keys("End", "D")
    assert "£0.50 does not cover £1.00" in slot.window.status.notice.text()
    assert not slot.timeline.wagers
    slot.keys("[", "D")
    assert go_to_the_present(slot).bet == 50


def test_a_scenario_keeps_its_drops_until_they_are_cleared(slot):
    slot.choose("Scenario", "bonus-close")
    slot.pause_at("free_spin[2]/spin_loop", 10)
    slot.keys("C")
    assert slot.timeline.find_phase("recovery").start == slot.transport.time
    slot.keys("Shift+C")
    assert slot.timeline.find_phase("recovery").start == 400 * MS
    slot.keys("Shift+S")
    assert "recovery" not in {phase.name for phase in slot.timeline.phases}


def test_leaving_in_mid_anything_leaves_nothing_behind(slot):
    def showing():
        slot.choose("Scenario", "no-win")
        slot.pause_at("ready")
        scene = slot.window.stage.renderer.scene
        sound = slot.transport._samples(slot.transport.time, 4800, 1)
        return set(scene.node_items), len(scene.items()), slot.timeline.sounds, sound.tobytes()

    fresh, standing = showing(), asyncio.all_tasks()
    slot.window.commands["answer_twice"].trigger()
    for name, phase in [("big-win", "big_win_hold"), ("retrigger", "retrigger"), ("hold-and-win", "jackpot")]:
        force(slot, f"Scenario {name}")
        spin_and_hold(slot, phase)
        assert set(slot.window.stage.renderer.scene.node_items) - fresh[0]
        slot.keys("C")
        assert asyncio.all_tasks() - standing
        assert showing() == fresh
        slot.qtbot.waitUntil(lambda: not asyncio.all_tasks() - standing, timeout=1000)
        assert not slot.bench.programme.entries


def test_a_round_from_elsewhere_is_listed_and_its_notices_are_shown(slot):
    result = slot.project.scenarios["cascade"].round.model_copy(update={"notices": ("an event <b>odd</b>",)})
    slot.bench.programme.play_round("big-win", Scenario(round=result))
    box, warning = slot.named("Scenario"), slot.named("Round notices")
    assert (box.currentText(), box.currentIndex()) == ("big-win", len(slot.project.scenarios))
    assert "an event <b>odd</b>" in slot.window.status.notice.text()
    slot.show_panel("Settings")
    slot.turn_to("Modules")
    slot.named("Cascade").click()
    assert warning.text() == "2 things are not shown"
    assert "&lt;b&gt;" in warning.toolTip() and "switched off" in warning.toolTip()
    slot.choose("Scenario", "no-win")
    assert (warning.text(), box.count()) == ("", len(slot.project.scenarios) + 1)


def test_the_settings_panel_edits_the_slots_rules(slot):
    slot.choose("Scenario", "anticipation-miss")
    slot.show_panel("Settings")
    slot.turn_to("Parts")
    slot.type_into("anticipation Eligible reels", "5, 1 2")
    assert [phase.details["reel"] for phase in slot.timeline.phases if phase.name == "anticipation"] == [4]
    for typed, cause in (("1-3", "not a list"), ("0", "greater than")):
        slot.type_into("anticipation Eligible reels", typed)
        assert cause in slot.window.status.error.text()
        assert slot.named("anticipation Eligible reels").text() == "1, 2, 5"
    slot.turn_to("Modules")
    slot.choose("Order", "Trigger first")
    assert slot.project.modules["free_spins"].switches["order"].value == "trigger_first"


def test_tiers_are_added_named_and_removed_in_the_settings_panel(slot):
    def tiers():
        return [(name, *dict(tier).values()) for name, tier in slot.project.settings.big_win.tiers.items()]

    slot.choose("Scenario", "big-win")
    slot.show_panel("Settings")
    slot.type_into("Tier 1 from", "12.5")
    slot.type_into("Tier 2 from", "10")
    assert "above the one before" in slot.window.status.error.text()
    assert slot.named("Tier 2 from").text() == "30×"
    slot.named("Add a tier").click()
    slot.type_into("Tier 5 name", "out of sight")
    slot.type_into("Tier 5 title", "UNREAL!")
    for _ in range(3):
        slot.named("Remove tier 2").click()
    slot.type_into("Tier 2 from", "20")
    assert tiers() == [("big", "BIG WIN", 12.5), ("out_of_sight", "UNREAL!", 20)]
    hold = slot.timeline.find_phase("big_win_hold")
    assert "UNREAL!" in texts(slot.timeline, (hold.start + hold.end) // 2).values()
    slot.type_into("Tier 2 name", "small")
    assert "is taken" in slot.window.status.error.text()
    assert slot.named("Tier 2 name").text() == "out_of_sight"


def test_a_caption_is_reworded_in_the_settings_panel(slot):
    slot.choose("Scenario", "line-win")
    slot.show_panel("Settings")
    slot.type_into("caption line_pays", "{amount} EN LA LÍNEA {linea}")
    assert "it can mention {line}, {amount}" in slot.window.status.error.text()
    slot.type_into("caption line_pays", "{amount} EN LA LÍNEA {line}")
    shown = texts(slot.timeline, slot.timeline.find_phase("line_win").start).values()
    assert any(re.fullmatch(r"£[\d.]+ EN LA LÍNEA \d+", each) for each in shown)


def test_new_and_open_sample_offer_the_templates(studio, tmp_path):
    studio.keys("Ctrl+N")
    reply(studio, "Slot")
    studio.give_path(tmp_path / "reels")
    studio.wait_until(lambda: studio.bench.programme.scenario == "big-win")
    assert load_project(tmp_path / "reels").settings.template == "slot"
    studio.window.commands["sample_cards"].trigger()
    studio.wait_until(lambda: studio.bench.programme.scenario == "win")
    assert studio.document.is_sample
    assert studio.window.commands["deal"].iconText() == "Deal"
    force(studio, "A tie")
    studio.keys("D")
    studio.wait_for_phase("hole")
    assert len(studio.bench.programme.last_played().round.winners) > 1
