from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox

from studio.base.time import MS
from tests.ui.driver import LEFT


def open_block(studio, phase):
    studio.pause_at(phase, 100)
    panel = studio.show_panel("Animation")
    studio.wait_until(lambda: panel.form.block and panel.form.block.phase == phase)
    return panel


def type_text(studio, name, text, finish=Qt.Key.Key_Return):
    studio.focus()
    field = studio.named(name)
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
    if finish:
        QTest.keyClick(field, finish)
    return field


def edit_cell(studio, table, row, column, text):
    studio.focus()
    table.scrollToItem(item := table.item(row, column))
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualItemRect(item).center())
    QTest.keyClick(table, Qt.Key.Key_F2)
    editor = table.indexWidget(table.currentIndex())
    if isinstance(editor, QComboBox):
        studio.wait_until(editor.view().isVisible)
        editor.view().setCurrentIndex(editor.model().index(editor.findText(text), 0))
        editor = editor.view()
    else:
        QTest.keyClicks(editor, text)
    QTest.keyClick(editor, Qt.Key.Key_Return)
    QApplication.processEvents()


def test_the_form_follows_edits_and_copies(studio):
    panel, saved = open_block(studio, "flop"), studio.project
    field = type_text(studio, "Trigger", "Dealer says [GAME TODO] <b>", finish=None)
    assert [(each.start, each.length) for each in field.document().begin().layout().formats()] == [(12, 11)]
    studio.pause_at("win", 100)
    assert panel.phase == "flop" and not studio.transport.playing
    QTest.keyClick(field, Qt.Key.Key_Return)
    assert studio.project.animations.of("flop").trigger == "Dealer says [GAME TODO] <b>"
    studio.wait_until(lambda: panel.phase == "win")
    studio.keys("Ctrl+Z")
    type_text(studio, "Trigger", "dropped", Qt.Key.Key_Escape)
    type_text(studio, "Skippable after", "-2 s")
    assert studio.project == saved and "negative" in studio.window.statusBar().error.text()
    assert studio.named("Skippable after").toPlainText() == "0 ms"

    type_text(studio, "Duration / timing budget", "4 s")
    studio.wait_until(lambda: panel.form.block.over_budget_ms)
    assert studio.named("Over budget").text() == "Over budget by 1000 ms"
    studio.choose("Loop", "loop (2 passes)")
    win = studio.timeline.find_phase("win")
    assert win.end - win.start == 10_000 * MS

    QApplication.clipboard().clear()
    studio.click("Copy the block")
    studio.wait_until(QApplication.clipboard().text)
    assert "Duration / timing budget: 10000 ms; budget 4000 ms\n" in QApplication.clipboard().text()
    QApplication.clipboard().setText("- loop: NONE\r\n- audio cue(s): fanfare")
    studio.click("Paste blocks")
    studio.wait_until(lambda: studio.project.timing.of("win").loop == "none")
    assert "not 'fanfare'" in studio.named("Paste report").toPlainText()
    studio.bench.selection.select(cue="hole_deal")
    assert panel.form.block.phase == "hole"
    studio.focus()  # Off screen, a closed popup stays the active window.
    studio.bench.value_wanted.emit(("animations", "phases", "river", "completion_event"))
    studio.wait_until(studio.named("Completion event").hasFocus)
    assert studio.named("Completion event").toPlainText() == "river_revealed"


def test_an_asset_is_made_to_fail_without_an_edit(studio):
    open_block(studio, "win")
    studio.pause_at("win", 600)
    whole, menu = studio.stage_pixels(), studio.named("Make an asset fail").menu()
    menu.popup(studio.window.pos())
    action = next(each for each in menu.actions() if each.text() == "win_plate")
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    assert studio.timeline.take.failed_assets == ("win_plate",) and not studio.document.modified
    studio.wait_until(lambda: (studio.stage_pixels() != whole).any(axis=2).mean() > 0.03)
    studio.click("Restore failed assets")
    assert not studio.timeline.take.failed_assets


def test_the_tables_are_edited_and_a_popup_waits_for_a_press(open_studio):
    studio = open_studio("slot")
    studio.transport.pause()
    panel = studio.show_panel("Document")
    edit_cell(studio, panel.control, 2, 1, "ABC-1")
    edit_cell(studio, panel.versions, 2, 0, "Mobile")
    edit_cell(studio, panel.versions, 2, 1, "in progress")
    document = studio.project.document
    assert (document.ticket, "ticket" in document.out_of_scope) == ("ABC-1", False)
    assert (document.versions[2].name, document.versions[2].status) == ("Mobile", "in progress")

    panel.show_page("Phase sheet")
    studio.wait_until(panel.phases.rowCount)
    edit_cell(studio, panel.phases, 3, 3, "Needs new art")
    assert studio.project.animations.of("spin_start").comment == "Needs new art"
    assert studio.bench.selection.phase == "spin_start"

    studio.bench.value_wanted.emit(("document", "popups", "jackpot", "dismiss"))
    assert panel.popups.isVisible() and panel.popups.item(panel.popups.currentRow(), 0).text() == "Jackpot"
    edit_cell(studio, panel.popups, 0, 3, "after 1 s")
    assert studio.project.timing.phases["big_win_hold"].skippable_after_ms == 1000
    edit_cell(studio, panel.popups, 0, 2, "On a press")
    programme = studio.bench.programme
    programme.play_by_hand([studio.project.scenarios["big-win"].round])
    studio.wait_until(lambda: studio.transport.time >= studio.timeline.awaited_from)
    studio.keys("D")
    studio.wait_until(lambda: studio.timeline.awaited == "dismissal")
    studio.transport.seek(studio.timeline.awaited_from + 60_000 * MS)
    assert studio.timeline.phase_at(studio.transport.time).name == "big_win_hold"
    studio.click_stage(640, 300)
    studio.wait_for_phase("total_win")
    assert len(studio.timeline.wagers) == 1
