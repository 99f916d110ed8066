"""Gaps, groups, options and outside references, in the real window."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QInputDialog

from studio.project.branches import active_phases
from studio.project.edits import value_at
from studio.references import review
from studio.references.store import load_reference, load_references
from tests.referencing import recipe_of, recorded
from tests.small_videos import make
from tests.ui.driver import LEFT
from tests.ui.review.reviewing import (
    GRAVITY,
    WIN,
    capture,
    go_to,
    loop_the_coins,
    said,
    shown,
    sign,
    wait_for_picture,
)
from ui.review.board import Board
from ui.review.candidate_dialog import CandidateDialog
from ui.review.scope_dialog import ScopeDialog


def badges(studio):
    cards = studio.window.findChild(Board).cards
    return {card.reference.id if card.reference else card.state: card.badges for card in cards}


def open_card(studio, state):
    board = studio.window.findChild(Board)
    studio.wait_until(lambda: board.cards)
    item = board.grid.item([card.state for card in board.cards].index(state))
    board.grid.scrollToItem(item)
    QTest.mouseClick(board.grid.viewport(), LEFT, pos=board.grid.visualItemRect(item).center())


def test_gaps_are_filled_and_a_stale_group_is_approved_together(studio):
    root, portrait = studio.document.root, "VIS-HEDGE-WIN-02"
    others = [name for name in active_phases(studio.project) if name not in ("win", "flop")]
    assert studio.document.edit(
        "Scope", {("animations", "phases", name, "out_of_scope"): True for name in others}
    )
    for key, size in (("Ctrl+1", "160x90"), ("Ctrl+2", "90x160")):
        studio.keys(key)
        loop_the_coins(studio)
        capture(studio, size=size)
    assert studio.bench.review.watch.survey is None, "nobody has looked yet"
    go_to(studio, "Review")
    studio.keys("B")
    expected = dict.fromkeys(others, ("N/A",)) | {"flop": ("missing",)}
    studio.wait_until(lambda: badges(studio) == expected | dict.fromkeys((WIN, portrait), ("candidate",)))

    review.approve(root, WIN, "Someone at the command line")
    studio.wait_until(lambda: badges(studio)[WIN] == ("approved",))
    studio.document.edit("Tune", {GRAVITY: 420})
    studio.wait_until(lambda: badges(studio)[WIN] == ("approved", "stale"))
    studio.click("Capture All Missing and Stale")
    made = (WIN, portrait, "VIS-HEDGE-FLOP-01")
    studio.wait_until(lambda: [badges(studio).get(each) for each in made] == [("candidate",)] * 3)
    assert [len(each.versions) for each in load_references(root).references] == [1, 2, 2]
    studio.wait_until(lambda: "gravityY 300 → 420" in said(studio.window.docks["Queue"]))

    studio.click(shown(studio, "Approve These 2"))
    sign(studio, "Producer")
    studio.wait_until(lambda: [badges(studio)[each][0] for each in made] == ["candidate", *["approved"] * 2])
    studio.document.edit("Tune", {GRAVITY: 500})
    studio.click(shown(studio, "Approve Anew"))
    assert "2 references" in sign(studio)
    studio.wait_until(lambda: [badges(studio)[each] for each in made] == [("approved",)] * 3)
    assert [each.approved.number for each in load_references(root).references] == [1, 3, 3]


def test_approving_a_group_names_those_that_are_stale(studio):
    for phase in ("flop", "win"):
        recorded(studio.document.root, studio.project, recipe_of(studio.project, phase, last_ms=300))
    studio.document.edit("Tune", {GRAVITY: 420})
    go_to(studio, "Review")
    shown(studio, "Approve Anew")
    studio.click(shown(studio, "Approve These 2"))
    assert f"approved and stale: {WIN}." in sign(studio, "Producer")
    studio.wait_until(lambda: load_reference(studio.document.root, WIN).approved)


def test_a_sample_is_saved_first_and_the_approved_option_is_applied(open_studio, tmp_path):
    studio = open_studio(None)
    loop_the_coins(studio)
    studio.keys("Ctrl+R")
    studio.click(studio.dialog(CandidateDialog).go)
    assert "Save it first?" in studio.reply("Cancel")
    assert not studio.bench.captures.waiting
    go_to(studio, "Review")
    open_card(studio, "hole")
    studio.click("Use a File")
    studio.reply("Save")
    studio.give_path(tmp_path / "kept")
    studio.wait_until(lambda: not studio.document.is_sample)
    studio.give_path(make(tmp_path / "real game.webm"))
    wait_for_picture(studio)
    assert load_reference(tmp_path / "kept", "VIS-HEDGE-HOLE-01").version().type == "video"

    go_to(studio, "Tune")
    for option, gravity in (("heavy", 900), ("floaty", 100)):
        studio.document.edit("Tune", {GRAVITY: gravity})
        capture(studio, option)
        studio.bench.programme.new_seed()
    options = load_reference(tmp_path / "kept", WIN).options
    assert options["heavy"].captured.recipe.replay == options["floaty"].captured.recipe.replay
    go_to(studio, "Review")
    wait_for_picture(studio, captures=2)
    studio.choose("Version", "v1 “heavy” · candidate")
    assert studio.named("Compare with").currentText() == "v2 “floaty” · candidate"
    studio.click("Approve")
    sign(studio, "Producer")
    studio.wait_until(lambda: value_at(studio.project, GRAVITY) == 900)
    assert load_reference(tmp_path / "kept", WIN).current.option == "heavy"


def test_outside_references(studio, tmp_path):
    desk, root = studio.bench.review, studio.document.root
    go_to(studio, "Review")
    open_card(studio, "win")
    studio.click("Use a File")
    studio.give_path(make(tmp_path / "real.mp4"))
    wait_for_picture(studio)
    studio.keys("Right", "I", "Right", "Right", "O")
    studio.type_into("Note", "Late")
    asking = studio.dialog(QInputDialog)
    asking.setTextValue("Producer")
    asking.accept()
    studio.wait_until(lambda: "frames 2–4" in said(studio.window.docks["Notes"]) and desk.reference.notes)
    assert (desk.reference.notes[0].frame, desk.reference.notes[0].last_frame) == (1, 3)

    studio.keys("End", "J")
    studio.wait_until(lambda: 0 < desk.player.pictured_frame < 40)
    studio.keys("K")
    wait_for_picture(studio)
    assert desk.player.pictures[0][..., 1].mean() == pytest.approx(5 * desk.player.frame, abs=2)

    studio.show_panel("Details")
    studio.choose("Type", "implementation capture")
    proves = studio.named("What it proves")
    studio.click(proves)
    proves.selectAll()
    QTest.keyClicks(proves, "As shipped")
    studio.click("Picture")
    studio.wait_until(
        lambda: (desk.reference.proves, desk.version.type) == ("As shipped", "implementation capture")
    )

    (root / desk.version.file).write_text("damaged")
    studio.keys("B")
    open_card(studio, "turn")
    studio.click("Use a URL")
    asking = studio.dialog(QInputDialog)
    asking.setTextValue("https://example.com/turn.mp4")
    asking.accept()
    shown(studio, "Open in Browser")
    studio.click(shown(studio, WIN))
    studio.wait_until(lambda: "is damaged" in said(studio.window.centralWidget()))
    studio.click("Approve")
    sign(studio)
    assert "altered" in studio.reply("Ok")


def test_an_item_of_the_checklist_is_left_out_of_scope_as_one_edit(studio):
    before = studio.project.document.out_of_scope
    studio.window.commands["checklist_scope"].trigger()
    dialog = studio.dialog(ScopeDialog)
    dialog.boxes["motion"].click()
    dialog.accept()
    studio.wait_until(lambda: studio.project.document.out_of_scope == (*before, "motion"))
    studio.keys("Ctrl+Z")
    assert not studio.document.modified
