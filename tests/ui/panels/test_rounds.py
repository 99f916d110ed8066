import multiprocessing

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QInputDialog

from studio.flow.trace import trace
from tests.books import bonus, book, line_win, publish, reveal, simple, write_lines
from tests.hedgeem import record
from tests.ui.driver import LEFT
from tests.ui.dropping import drop

ID, PAYOUT, MULTIPLE, FEATURES, LENGTH = range(5)


@pytest.fixture
def slot(open_studio):
    studio = open_studio("slot")
    studio.transport.pause()
    return studio


def browse(studio, path):
    studio.window.commands["open_rounds"].trigger()
    studio.give_path(path)
    panel = studio.window.docks["Rounds"].widget()
    studio.wait_until(lambda: panel.source and not panel.source.reading)
    return panel


def column(panel, number):
    model = panel.view.model()
    return [model.index(row, number).data() for row in range(model.rowCount())]


def click_row(panel, row):
    view = panel.view
    QTest.mouseClick(view.viewport(), LEFT, pos=view.visualRect(view.model().index(row, ID)).center())


def click_heading(panel, number):
    header = panel.view.horizontalHeader()
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionPosition(number) + 20, 8))


def test_rounds_are_listed_filtered_sorted_played_and_saved(slot, tmp_path):
    boardless = book({"type": "reveal"}, payout=0, book_id=12)
    books = [simple(9, 1250), simple(10), '{"id": 11, ', bonus(2), boardless]
    panel = browse(slot, publish(tmp_path / "game", base=(1, books), bonus=(80, [bonus(0)])) / "index.json")
    assert column(panel, PAYOUT) == ["£12.50", "£0.00", "£2.80", "£0.00"]
    assert column(panel, MULTIPLE) == ["12.5", "0", "2.8", "0"]
    slot.wait_until(lambda: panel.faults.count() == 2)
    assert [panel.faults.item(row).text()[:6] for row in range(2)] == ["line 3", "line 5"]
    assert column(panel, LENGTH)[3] == "broken"

    click_heading(panel, ID)
    assert column(panel, ID) == ["2", "9", "10", "12"]
    click_heading(panel, LENGTH)
    assert column(panel, ID) == ["10", "9", "2", "12"]
    for field, text, found in (
        ("Find rounds", "1", ["10", "12"]),
        ("Find rounds", "FREE", ["2"]),
        ("Least payout", "2.80", ["9", "2"]),
        ("Most payout", "2.79", ["10", "12"]),
    ):
        slot.type_into(field, text)
        assert column(panel, ID) == found
        slot.named(field).clear()
    slot.choose("Feature", "Free spins")
    click_row(panel, 0)
    assert slot.transport.playing and trace(slot.timeline, "")["final"]["win"] == 280

    slot.click("Save as Scenario")
    slot.dialog(QInputDialog).accept()
    slot.wait_until(lambda: "base-2" in slot.project.scenarios)
    assert slot.project.scenarios["base-2"].round.payout == 280
    slot.document.history.undo()
    assert "base-2" not in slot.project.scenarios

    slot.choose("Mode", "bonus")
    slot.wait_until(lambda: column(panel, ID) == ["0"])
    assert not panel.faults.isVisible()
    click_row(panel, 0)
    assert trace(slot.timeline, "")["final"]["balance"] == slot.project.settings.start_balance - 8000 + 280


def test_lengths_are_the_timeline_s_and_follow_an_edit(slot, tmp_path):
    panel = browse(slot, write_lines(tmp_path / "a.jsonl.zst", simple(1)))
    click_row(panel, 0)
    slot.transport.pause()
    table, before = panel.source.table, trace(slot.timeline, "")["duration_ms"]
    slot.wait_until(table.measured.all)
    assert table.lengths_ms[0] == pytest.approx(before)
    least = slot.project.timing.phases["spin_loop"].durations["least_ms"]
    slot.document.edit("Slower", {("timing", "phases", "spin_loop", "durations", "least_ms"): least + 60_000})
    slot.wait_until(lambda: table.lengths_ms[0] > before)
    assert table.lengths_ms[0] == pytest.approx(trace(slot.timeline, "")["duration_ms"])
    assert column(panel, LENGTH)[0].startswith("1:0")


def test_card_records_pay_by_the_chosen_bet(studio, tmp_path):
    panel = browse(studio, write_lines(tmp_path / "a.jsonl", record("7", 2.5), record("8", 1.15)))
    assert column(panel, PAYOUT) == ["£2.50", "£1.15"]
    studio.type_into("Stake on each round", "1.50")
    studio.choose("Hand to bet on", "hand 1")
    assert column(panel, PAYOUT) == ["£0.00", "£0.00"]
    studio.choose("Hand to bet on", "hand 2")
    assert column(panel, PAYOUT) == ["£3.75", "£1.73"]
    click_row(panel, 1)
    assert trace(studio.timeline, "")["final"]["win"] == 173


def test_cancel_keeps_what_was_read_and_another_project_ends_the_worker(slot, tmp_path):
    others = set(multiprocessing.active_children())
    panel = slot.show_panel("Rounds")
    panel.open(write_lines(tmp_path / "a.jsonl", *map(simple, range(30_000))))
    cancel = slot.named("Cancel reading")
    panel.source.changed.connect(lambda has_more: has_more and cancel.click())
    slot.wait_until(lambda: "cancelled" in panel.status.text())
    assert 0 < panel.view.model().rowCount() < 30_000
    click_row(panel, 3)
    assert slot.bench.programme.outside.round.id == "3"
    started = set(multiprocessing.active_children()) - others  # The checks' worker may be among them.
    slot.document.open_sample("cards")
    slot.wait_until(lambda: any(not each.is_alive() for each in started))
    assert slot.named("Open Rounds")


def test_a_file_for_the_other_game_is_explained(studio, tmp_path):
    drop(studio.window, publish(tmp_path / "game", base=(1, [simple(1)])))
    panel = studio.window.docks["Rounds"].widget()
    studio.wait_until(lambda: "need a slot project" in panel.status.text())
    browse(studio, write_lines(tmp_path / "a.jsonl", simple(1)))
    studio.wait_until(panel.failure.isVisible)
    assert "need a slot project" in panel.failure.text()


def test_a_book_without_hidden_rows_plays_on_its_whole_board(slot, tmp_path):
    lost = book(reveal(("L1 L2 L3",) * 3), payout=0)
    won = book(reveal(("H1 L2 L3",) * 3), line_win(50), payout=50, book_id=2)
    click_row(browse(slot, write_lines(tmp_path / "bare.jsonl", lost, won)), 0)
    assert trace(slot.timeline, "1")["final"]["board"] == [["L1", "L2", "L3"]] * 3
