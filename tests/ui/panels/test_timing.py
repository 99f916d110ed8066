import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from studio.base.time import MS
from studio.project.changes.cue_edits import find_row
from tests.clip_making import BOX
from tests.ui.driver import pixels_of
from tests.ui.panels.timing_hands import add, click_cell, pick
from ui.panels.timing.table import Column
from ui.widgets.number_field import NumberField


def test_a_sparkle_and_a_sound_are_added_to_the_anticipation(open_studio):
    studio = open_studio("slot")
    studio.bench.programme.play_scenario("no-win")
    panel = studio.show_panel("Timing")
    click_cell(panel, "anticipation")
    add(studio, "Emitter", "Sparkles")
    phase = studio.timeline.phase_at(studio.transport.time)
    assert phase.name == "anticipation" and studio.transport.playing
    assert studio.bench.selection.layer == "sparkles"
    row = add(studio, "Sound", "tier_up")
    assert phase.start in [
        cue.start for cue in studio.timeline.sounds if cue.row == row and cue.key == "tier_up"
    ]

    studio.pause_at(phase.path, 900)
    studio.bench.selection.select()
    studio.wait_until(studio.bench.warmed_up.is_set)
    QApplication.processEvents()
    sparkling = studio.stage_pixels()
    studio.document.edit("Hide", {("layout", "layers", "sparkles", "hidden"): True})
    studio.wait_until(lambda: (studio.stage_pixels() != sparkling).any())
    _, columns = np.nonzero(np.abs(sparkling - studio.stage_pixels()).max(axis=2) > 40)
    across = [studio.window.stage.mapToScene(int(x), 0).x() for x in np.percentile(columns, [5, 95])]
    assert len(columns) > 300
    assert phase.focus[0] - 110 < across[0] < phase.focus[0] < across[1] < phase.focus[0] + 110


def test_a_row_gets_its_number_fields_as_it_comes_into_view(open_studio):
    studio = open_studio("slot")
    studio.pause_at("reel_stop")
    table = studio.show_panel("Timing").table
    assert table.itemAt(0, 0).row.phase == "reel_stop"
    assert studio.named("reel_stop gap").text().endswith(" ms")
    assert len(table.findChildren(NumberField)) < 30
    explanation = table.visualRect(table.indexFromItem(table.itemAt(0, 0), Column.ACTION))
    assert (
        pixels_of(table.viewport())[: explanation.bottom(), explanation.left() : explanation.right()].max()
        > 100
    )
    table.scrollToItem(table.item_for("big_win", "tier_ms"))
    studio.type_into("big_win tier", "3 s")
    assert studio.project.timing.phases["big_win"].durations["tier_ms"] == 3000
    table.collapseAll()
    table.expandItem(last := table.topLevelItem(table.topLevelItemCount() - 1))
    table.scrollToBottom()
    studio.wait_until(lambda: table.itemWidget(last.child(0), Column.TIME))


def test_rows_are_edited_in_place_and_follow_the_selection(studio):
    panel, error = studio.show_panel("Timing"), studio.window.status.error
    stagger = panel.table.item_for("hole", "stagger_ms")
    assert [stagger.text(column) for column in (Column.NORMAL, Column.FAST)] == ["300", "150"]
    studio.wait_until(lambda: panel.table.item_for("win", "coins_stop").text(Column.NORMAL) == "2000")
    studio.bench.selection.select_layer("coin_spill")
    assert panel.table.current.row.key == "coins_start"

    click_cell(panel, "win", "coins_start", Column.ANCHOR)
    pick("↳ coins_stop")
    assert "depends on itself" in error.text()
    click_cell(panel, "win", "coins_start", Column.WHEN)
    pick("Portrait only")
    assert not studio.timeline.emitters
    studio.keys("Ctrl+Z")
    studio.type_into("coins_start row depth", "5")
    assert studio.timeline.spots["coin_spill"].depth == 5
    studio.type_into("coins_stop", "2,500")
    assert "ambiguous" in error.text()
    studio.drag(studio.named("coins_stop"), 40)
    assert (find_row(studio.project, "coins_stop").offset_ms, studio.bench.selection.cue) == (
        2200,
        "coins_stop",
    )

    click_cell(panel, "win", "coins_start")
    studio.keys("F2")
    editor = QApplication.focusWidget()
    assert isinstance(editor, QLineEdit)
    QTest.keyClicks(editor, "let go")
    QTest.keyClick(editor, Qt.Key.Key_Return)
    studio.wait_until(lambda: find_row(studio.project, "coins_stop").anchor == "cue.let_go")
    before = studio.project.timing.cues.index(find_row(studio.project, "let_go"))
    studio.click("Move row down")
    assert studio.project.timing.cues[before + 1].id == panel.table.current.row.key == "let_go"
    studio.keys("Alt+Up")  # The stage has these keys too, for nudging.
    assert studio.project.timing.cues[before].id == "let_go"
    studio.keys("Del")
    assert find_row(studio.project, "let_go") is None and "coin_spill" in studio.project.layout.layers


def test_pictures_moves_and_fades_are_added_tuned_and_pasted(studio):
    panel = studio.show_panel("Timing")
    click_cell(panel, "win")
    add(studio, "Sprite animation", "coins")
    add(studio, "Move a layer", "coins")
    start = studio.timeline.find_phase("win").start
    early, late = (
        [n for n in studio.timeline.frame(start + ms * MS) if n.layer == "coins"] for ms in (0, 300)
    )
    assert late[0].scale_x > early[0].scale_x == 1 and late[0].content.frame != early[0].content.frame
    row = add(studio, "Looping sound", "ramp_loop")
    studio.type_into(f"{row} fade in", "1 s")
    assert [cue.fade_in for cue in studio.timeline.sounds if cue.row == row] == [1000 * MS]

    studio.click("Copy the table for a spreadsheet")
    clipboard, tuned = QApplication.clipboard(), studio.project
    clipboard.setText(clipboard.text().replace("\tcoins_motion\t", "\twobble\t"))
    studio.click("Paste rows from a spreadsheet")
    assert "wobble" in studio.window.status.error.text() and studio.project is tuned
    clipboard.setText(clipboard.text().replace("wobble", "coins"))
    studio.click("Paste rows from a spreadsheet")
    assert find_row(studio.project, "coins_motion_play").clip == "coins"


def test_a_clip_is_added_given_its_arguments_and_a_sound_hangs_on_its_mark(studio):
    parameters = {"to": {"type": "place", "sample": [0, 0]}, "amount": {"type": "money", "sample": 100}}
    clip = {"parameters": parameters, "marks": {"arrive": 450}, "layers": {"box": BOX}}
    assert studio.document.edit("Clip", {("clips", "orb"): clip})
    panel = studio.show_panel("Timing")
    click_cell(panel, "win")
    add(studio, "Clip", "orb", "On a new layer")
    for key, text in (("to", "balance"), ("amount", "lots")):
        QTest.keyClicks(field := studio.named(f"orb_play {key}"), text)
        QTest.keyClick(field, Qt.Key.Key_Return)
    assert find_row(studio.project, "orb_play").arguments == {"to": "balance"}
    assert "minor units" in studio.window.status.error.text() and field.text() == ""

    sound = add(studio, "Sound", "card_flip")
    click_cell(panel, "win", sound, Column.ANCHOR)
    pick("↳ orb_play: a mark", "arrive")
    start = studio.timeline.find_phase("win").start
    assert [cue.start - start for cue in studio.timeline.sounds if cue.row == sound] == [450 * MS]
    assert [panel.table.item_for("win", sound).text(each) for each in (Column.NORMAL, Column.FAST)] == [
        "450",
        "225",
    ]

    click_cell(panel, "win", "orb_play")
    cell = panel.table.visualItemRect(panel.table.item_for("win", "orb_play"))
    QTest.mouseClick(panel.table.viewport(), Qt.MouseButton.LeftButton, pos=cell.topLeft() + QPoint(60, 8))
    QTest.mouseDClick(panel.table.viewport(), Qt.MouseButton.LeftButton, pos=cell.topLeft() + QPoint(60, 8))
    assert (studio.bench.clip_editing.name, studio.bench.clip_editing.active) == ("orb", True)


def test_a_copied_row_is_pasted_as_a_new_one_and_the_message_is_true(studio):
    panel, clipboard = studio.show_panel("Timing"), QApplication.clipboard()
    actions = {action.text(): action for action in panel.table.actions()}
    before = studio.project
    row = next(each for each in before.timing.cues if each.action == "play_sound")

    def paste():
        actions["Paste rows from a spreadsheet"].trigger()
        return studio.window.status.notice.text()

    studio.window.bench.selection.select(cue=row.id)
    actions["Copy selected rows"].trigger()
    assert paste() == f"Added {row.id}_2."
    assert find_row(studio.project, f"{row.id}_2") == row.model_copy(update={"id": f"{row.id}_2"})
    panel.table.setFocus()
    studio.keys("Ctrl+D")
    assert len(studio.project.timing.cues) == len(before.timing.cues) + 2

    studio.click("Copy the table for a spreadsheet")
    assert paste().startswith("Nothing changed")
    sheet = f"Phase,Row,Action,Target,Time ms\nwin,show,,,6.000E+03\nwin,new,play_sound,{row.target},0"
    clipboard.setText(sheet)
    assert paste() == "Pasted: 1 row added, 1 changed."
    assert studio.project.timing.phases["win"].durations["show_ms"] == 6000
