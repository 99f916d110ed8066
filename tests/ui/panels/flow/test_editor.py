"""The flow editor: its light, its steps and their fields."""

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from studio.base.time import MS
from studio.project.edits import value_at
from tests.books import write_lines
from tests.ui.driver import descendants, pixels_of
from tests.ui.panels.flow import own_rounds
from tests.ui.panels.flow.hands import Builder
from ui.widgets.text_field import TextField


@pytest.fixture
def hands(open_studio, tmp_path):
    """In a new routine for the picks."""
    hands = Builder(open_studio(rounds=write_lines(tmp_path / "rounds.jsonl", own_rounds.PICKS)))
    hands.give_routine()
    return hands


def lit(hands):
    return [box.title for path, box in hands.canvas.chart.boxes.items() if path in hands.canvas.lit]


def test_the_step_at_the_playhead_is_lit(hands):
    hands.add("Pause")
    pictures = []
    for ms, title in ((100, "Play pick_bonus_title"), (1300, "Pause for")):
        hands.studio.pause_at("pick_bonus", ms)
        hands.studio.wait_until(lambda title=title: lit(hands) and lit(hands)[-1].startswith(title))
        assert len(lit(hands)) == 2 and lit(hands)[0] == "pick_bonus"
        pictures.append(pixels_of(hands.canvas))
    assert (pictures[0] != pictures[1]).any()


def test_steps_are_added_moved_copied_and_deleted_and_each_is_undone(hands):
    studio, before = hands.studio, hands.studio.project

    def kinds():
        return [title.split()[0] for title in hands.titles()]

    hands.add_at(("steps", 0, "steps", 0), "Pause")
    assert kinds() == ["pick_bonus", "Pause", "Play"]
    hands.drag("Pause", ("steps", 0, "steps", 2))
    assert kinds() == ["pick_bonus", "Play", "Pause"]
    studio.keys("Alt+Up")
    assert kinds() == ["pick_bonus", "Pause", "Play"]
    studio.keys("Ctrl+D", "Ctrl+C", "Down", "Ctrl+V")
    assert kinds() == ["pick_bonus", "Pause", "Pause", "Play", "Pause"]
    phase, wait = studio.timeline.find_phase("pick_bonus"), studio.project.timing.of("pick_bonus").durations
    assert phase.end - phase.start == (1200 + 3 * wait["wait_ms"]) * MS
    studio.keys("Del")
    assert kinds() == ["pick_bonus", "Pause", "Pause", "Play"]
    studio.keys(*["Ctrl+Z"] * 6)
    assert studio.project == before


def test_fields_are_offered_with_their_values_and_a_wrong_one_spoils_only_its_step(hands):
    studio = hands.studio
    hands.add("For each of a list", "event.picks")
    hands.add_from_library("Opening Box")
    hands.pick("Amount", "at_bet(pick.prize)")
    assert hands.notes["at_bet(pick.prize)"] == "£3.00"
    assert hands.value("Amount") == "= £3.00"

    hands.type("Amount", "pick.prise")
    assert "did you mean 'prize'?" in hands.value("Amount")
    studio.wait_until(lambda: "prise" in hands.box("Play box_open").fault)
    assert "total_win" in [each.name for each in studio.timeline.phases]


def test_a_phase_is_renamed_with_its_rows(open_studio):
    studio = (hands := Builder(open_studio()).enter()).studio
    (path,) = [path for path, step in studio.project.outline.steps() if getattr(step, "phase", "") == "win"]
    hands.editing.select(path)
    emitters = studio.timeline.emitters
    hands.type("Phase name", "Pay out")
    assert "pay_out" in hands.titles()
    assert studio.timeline.find_phase("pay_out").start == studio.timeline.emitters[0].start
    assert studio.timeline.emitters == emitters
    hands.type("Phase name", "flop")
    assert "already" in studio.window.status.error.text()


def test_typing_that_is_committed_as_its_form_goes_leaves_the_new_form_whole(studio):
    editing = studio.bench.flow_editing
    studio.keys("F10")
    chart = studio.named("Flowchart").chart
    panel, (first, second, *_) = studio.show_panel("Step"), chart.boxes
    editing.select(first)
    studio.click(about := panel.form.findChildren(TextField)[-1])
    QTest.keyClicks(about, "Typed")
    editing.select(second)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert panel.area.widget() is panel.form and panel.form.path == editing.selected
    assert value_at(studio.project, first).about.endswith("Typed")


def test_an_operand_that_is_typed_after_its_expression_has_changed_is_not_used(open_studio):
    studio = open_studio("wheel")
    studio.window.workspaces.reveal("Scene")
    panel = studio.window.docks["Scene"].widget()

    def fields():
        return {each.accessibleName(): each for each in descendants(panel)}

    studio.wait_until(lambda: "Show 5. multiplier" in fields())
    fields()["Show 5. multiplier"].click()
    studio.wait_until(lambda: "5. multiplier only if 2" in fields())
    whole, operand = fields()["5. multiplier only if"], fields()["5. multiplier only if 2"]
    whole.edited.emit("turning")
    edited = studio.project
    operand.edited.emit("3")
    assert studio.project is edited and studio.document.modified
    assert "was not used" in studio.window.status.error.text()
