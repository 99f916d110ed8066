"""Choosing and editing a market in the real window."""

from PySide6.QtWidgets import QApplication

from studio.base.time import from_ms
from studio.project.changes.cue_edits import find_row
from studio.project.win_phases import win_phases
from tests.markets import MARKET, market
from tests.ui.panels.flow.hands import Builder
from tests.ui.panels.timing_hands import click_cell, pick
from ui.panels.timing.table import Column
from ui.window.docks import DOCKS


def choose_market(studio, title):
    studio.turn_to("Market")
    box = studio.named("Market")
    box.activated.emit(box.findText(title))


def test_a_market_removes_its_switches_holds_the_game_and_can_be_edited(open_studio):
    studio = open_studio("slot")
    programme, fast, notices = studio.bench.programme, studio.window.commands["fast"], []
    studio.bench.notice.connect(notices.append)
    programme.play_scenario("no-win")
    studio.keys("F")
    choose_market(studio, "Great Britain")
    studio.wait_until(lambda: studio.project.settings.market == market())
    assert not (fast.isEnabled() or fast.isChecked() or programme.switches.fast)
    assert "Great Britain bars Fast Play" in fast.toolTip()

    studio.pause_at("reel_stop", 100)
    studio.keys("S")
    assert notices[-1] == "Great Britain bars a skip in reel_stop."
    assert studio.timeline.find_phase("reel_stop").skipped_at is None

    studio.type_into("market length A slot", "4000")
    assert studio.timeline.find_phase("market_wait").end == from_ms(4000)
    assert studio.named("Market").currentText() == "Great Britain (edited)"
    assert "at least 4 s" in studio.named("About the market").text()

    studio.pause_at("market_wait", 100)
    for dock in DOCKS:  # No table has a row for that phase.
        studio.window.workspaces.reveal(dock.title)
        QApplication.processEvents()
    studio.window.workspaces.show("Tune")
    choose_market(studio, "None")
    assert "edits of its own" in studio.reply("Cancel")
    assert studio.project.least_game_ms == 4000
    studio.keys("Ctrl+Z", "Ctrl+Z")
    assert studio.project.settings.market is None and fast.isEnabled()


def test_a_rows_return_and_what_a_phase_presents_are_picked(studio):
    studio.bench.programme.play_scenario("small-return")
    assert studio.timeline.emitters
    click_cell(panel := studio.show_panel("Timing"), "win", "coins_start")
    click_cell(panel, "win", "coins_start", Column.WHEN)
    pick("Above the stake")
    assert find_row(studio.project, "coins_start").when.returns == "above_stake"
    assert not studio.timeline.emitters

    studio.document.edit("Market", {MARKET: market()})
    Builder(studio).enter().editing.open(("flow", "routines", "round", "steps", 4))
    studio.choose("Presents", "A win")
    assert win_phases(studio.project) == {"hole", "win", "returned"}
