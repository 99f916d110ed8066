"""Notes that are half written, and notes whose scenario has gone."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from studio.base.time import MS
from studio.project.edits import ABSENT
from studio.references import review
from studio.references.store import load_reference
from tests.referencing import captured, recipe_of
from tests.ui.review.reviewing import WIN, go_to, shown, sign, wait_for_picture
from ui.review.reviewer import remember_name
from ui.window.project_files import open_sample

FLOP = "VIS-HEDGE-FLOP-01"


def open_reference(studio, ref_id):
    studio.click(shown(studio, ref_id))
    wait_for_picture(studio)


def test_a_half_written_note_stays_with_its_version_and_goes_with_the_decision(studio):
    root, desk = studio.document.root, studio.bench.review
    for phase in ("flop", "win"):
        captured(root, studio.project, recipe_of(studio.project, phase, last_ms=500))
    go_to(studio, "Review")
    open_reference(studio, WIN)
    studio.keys("Right", "Right", "Shift+W")
    studio.drag(studio.named("Picture"), 40, 20)
    QTest.keyClicks(studio.named("Note"), "Too heavy")

    open_reference(studio, FLOP)
    assert (studio.named("Note").text(), desk.view.draft) == ("", ())
    open_reference(studio, WIN)
    assert studio.named("Note").text() == "Too heavy"

    studio.click("Request Changes")
    assert "note that you were writing" in sign(studio, "Producer")
    studio.wait_until(lambda: load_reference(root, WIN).decisions)
    (note,) = load_reference(root, WIN).notes
    assert (note.by, note.text, note.frame, len(note.strokes)) == ("Producer", "Too heavy", 2, 1)
    assert not load_reference(root, FLOP).history and not studio.named("Note").text()


@pytest.fixture
def reviewing(studio):
    for phase in ("flop", "win"):
        captured(studio.document.root, studio.project, recipe_of(studio.project, phase, last_ms=500))
    remember_name("Producer")
    go_to(studio, "Review")
    open_reference(studio, WIN)
    return studio


def test_closing_offers_to_save_every_half_written_note(reviewing):
    studio, root = reviewing, reviewing.document.root
    studio.keys("Right", "Right", "Shift+W")
    studio.drag(studio.named("Picture"), 40, 20)
    open_reference(studio, FLOP)
    QTest.keyClicks(studio.named("Note"), "Late")
    studio.window.close()
    assert "2 half-written notes" in studio.reply("Cancel")
    assert studio.window.isVisible() and studio.named("Note").text() == "Late"

    studio.window.close()
    studio.reply("Save")
    studio.wait_until(lambda: not studio.window.isVisible())
    (drawn,), (written,) = (load_reference(root, each).notes for each in (WIN, FLOP))
    assert (drawn.frame, len(drawn.strokes), written.text) == (2, 1, "Late")


def test_a_discarded_note_does_not_follow_into_the_next_project(reviewing):
    studio, root = reviewing, reviewing.document.root
    QTest.keyClicks(studio.named("Note"), "Late")
    opening = studio.bench.tasks.start(open_sample(studio.window, studio.bench, "cards"))
    studio.reply("Discard")
    studio.wait_until(opening.done)
    assert studio.window.close() and not load_reference(root, WIN).notes


def test_closing_keeps_what_was_being_typed_in_proves(reviewing):
    studio, root = reviewing, reviewing.document.root
    studio.show_panel("Details")
    studio.focus()
    (field := shown(studio, "What it proves")).setFocus()
    QTest.keyClicks(field, "Coins fall")
    studio.window.close()
    studio.wait_until(lambda: not studio.window.isVisible())
    assert "Coins fall" in load_reference(root, WIN).proves


def test_a_long_address_in_a_note_is_wrapped(reviewing):
    address = "https://example.com/" + "a1b2" * 50
    review.add_note(reviewing.document.root, WIN, "Producer", address)
    card = shown(reviewing, f"Note: {address}")
    (label,) = [each for each in card.findChildren(QLabel) if each.text() == address]
    needed = label.fontMetrics().horizontalAdvance(address) / label.width()
    assert label.heightForWidth(label.width()) >= needed * label.fontMetrics().height()


def test_a_note_opens_in_tune_after_its_scenario_is_deleted(studio):
    root = studio.document.root
    captured(root, studio.project, recipe_of(studio.project, "flop", "tie", last_ms=500))
    review.add_note(root, FLOP, "Producer", "Late", frame=3)
    assert studio.document.edit("Delete", {("scenarios", "tie"): ABSENT})
    go_to(studio, "Review")
    open_reference(studio, FLOP)
    studio.click(shown(studio, "Open in Tune"))
    assert studio.window.workspaces.current == "Tune"
    assert studio.transport.time == studio.timeline.find_phase("flop").start + 300 * MS
