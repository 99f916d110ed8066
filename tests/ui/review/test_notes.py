"""Notes that are half written, and notes whose scenario has gone."""

from PySide6.QtTest import QTest

from studio.base.time import MS
from studio.project.edits import ABSENT
from studio.references import review
from studio.references.store import load_reference
from tests.referencing import captured, recipe_of
from tests.ui.review.reviewing import WIN, go_to, shown, sign, wait_for_picture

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
