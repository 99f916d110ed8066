"""Objections, disputes and evidence, in the real window."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPlainTextEdit

from studio.references import review
from studio.references.store import load_reference
from tests.cloning import clone, pull
from tests.referencing import captured, recipe_of, recorded
from tests.small_videos import make
from tests.ui.review.reviewing import GRAVITY, WIN, go_to, said, shown, sign, wait_for_picture
from ui.review.board import Board
from ui.review.decision_dialog import DecisionDialog


def objections(studio):
    boxes = studio.dialog(DecisionDialog).findChildren(QPlainTextEdit)
    return [each.toPlainText() for each in boxes if each.accessibleName() == "Objections"]


def open_the_win(studio):
    captured(studio.document.root, studio.project, recipe_of(studio.project, last_ms=600))
    go_to(studio, "Review")
    studio.click(shown(studio, WIN))
    wait_for_picture(studio)
    return studio.document.root, studio.bench.review


def test_an_objection_that_arrives_behind_the_dialog_is_not_overruled(studio):
    root, desk = open_the_win(studio)
    studio.click("Approve")
    assert objections(studio) == []
    review.request_changes(root, WIN, "Bob", "Too heavy")
    studio.wait_until(lambda: desk.reference.decisions)
    sign(studio, "Ann")
    assert "Bob requested changes to v1: “Too heavy”; Ann approved v1" in shown(studio, "Dispute").text()
    assert load_reference(root, WIN).approved is None
    assert "v1 · disputed" in said(studio.window.docks["Queue"])

    studio.click("Approve")
    assert objections(studio) == ["Bob requested changes to v1: “Too heavy”"]
    assert "This overrules 1 request for changes" in sign(studio)
    studio.wait_until(lambda: desk.reference.approved)
    assert "disputed" not in said(studio.window.centralWidget()).lower()
    studio.show_panel("Details")
    studio.wait_until(lambda: "v1, overruled by Ann" in said(studio.window.docks["Details"]))


def test_a_half_written_note_follows_its_capture_through_a_merge(studio):
    root = studio.document.root
    other = clone(root, "other")
    captured(other, studio.project, recipe_of(studio.project, last_ms=300, play={"seed": 2}))
    _, desk = open_the_win(studio)
    watched = desk.version.sha256
    QTest.keyClicks(studio.named("Note"), "Late")
    pull(root, other)
    studio.wait_until(lambda: len(desk.watch.references) == 2)
    assert studio.named("Note").text() == ""
    studio.click(shown(studio, "VIS-HEDGE-WIN-02"))
    studio.wait_until(lambda: studio.named("Note").text() == "Late")
    assert desk.version.sha256 == watched
    desk.drop(*desk.unfinished)


def test_approving_together_shows_the_objections(studio):
    root = studio.document.root
    recorded(root, studio.project)
    recorded(root, studio.project, recipe_of(studio.project, last_ms=300, play={"seed": 2}))
    review.request_changes(root, WIN, "Bob", "Too heavy")
    studio.document.edit("Tune", {GRAVITY: 420})
    go_to(studio, "Review")
    studio.click(shown(studio, "Approve Anew"))
    assert objections(studio) == [f"{WIN} Bob requested changes to v1: “Too heavy”"]
    assert studio.dialog(DecisionDialog).go.text() == "Approve Anyway"
    sign(studio, "Ann")
    studio.wait_until(lambda: load_reference(root, WIN).approved)


def test_a_recording_opens_as_evidence_and_the_reference_still_goes_stale(studio, tmp_path):
    root, desk = open_the_win(studio)
    review.approve(root, WIN, "Ann")
    studio.window.commands["link_file"].trigger()
    studio.give_path(make(tmp_path / "build.mp4"))
    wait_for_picture(studio, captures=2)
    chosen = [studio.named(name).currentText() for name in ("Version", "Compare with")]
    assert chosen == ["v2 · evidence", "v1 · approved"]
    studio.click("Approve")
    assert "This is evidence" in sign(studio, "Ann")
    studio.wait_until(lambda: studio.named("Version").currentText() == "v2 · evidence · approved")
    assert desk.reference.approved.number == 1
    studio.document.edit("Tune", {GRAVITY: 420})
    studio.keys("B")
    board = studio.window.findChild(Board)
    studio.wait_until(lambda: ("approved", "stale", "evidence") in [card.badges for card in board.cards])


def test_the_queue_goes_in_the_games_order_and_a_request_shows_beside_its_capture(studio):
    root, hole, flop = studio.document.root, "VIS-HEDGE-HOLE-01", "VIS-HEDGE-FLOP-01"
    for phase in ("flop", "hole"):
        captured(root, studio.project, recipe_of(studio.project, phase, last_ms=300))
    go_to(studio, "Review")
    studio.click(shown(studio, hole))
    wait_for_picture(studio)
    queue = said(studio.window.docks["Queue"]).splitlines()
    assert queue.index("hole") < queue.index("flop")
    assert studio.named("What to look for").text() == "Hole cards fly from the shoe."
    assert {"&Preset", "&Clip"}.isdisjoint(menu_titles(studio))

    studio.click("Request Changes")
    sign(studio, "Ann", "Slower")
    studio.wait_until(lambda: "Ann requested changes to v1: “Slower”" in said(studio.window.docks["Notes"]))
    studio.click("Next")
    assert studio.bench.review.reference.id == flop and not studio.named("Next").isEnabled()
    go_to(studio, "Tune")
    assert {"&Preset", "&Clip"} <= menu_titles(studio)


def menu_titles(studio):
    return {each.text() for each in studio.window.menuBar().actions() if each.isVisible()}
