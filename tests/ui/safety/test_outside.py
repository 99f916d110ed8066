from PySide6.QtWidgets import QMessageBox

from studio.project.edits import edited, value_at
from studio.project.storage import load_project, save_project
from tests.referencing import GRAVITY

NAME, SIDEWAYS = ("settings", "name"), (*GRAVITY[:-1], "gravityX")


def change_outside(root, changes):
    save_project(edited(project := load_project(root), changes), root, project)


def press(studio, title):
    box = studio.dialog(QMessageBox)
    said = f"{box.text()} {box.informativeText()}"
    studio.click(next(button for button in box.buttons() if button.text() == title))
    return said


def test_outside_changes_are_merged_or_asked_about_and_outlast_undo(studio):
    document, root = studio.document, studio.document.root
    document.edit("Gravity", {GRAVITY: 420})
    change_outside(root, {SIDEWAYS: 9})
    studio.wait_until(lambda: value_at(studio.project, SIDEWAYS) == 9)
    assert value_at(studio.project, GRAVITY) == 420 and document.modified
    studio.keys("Ctrl+Z")
    assert [value_at(studio.project, each) for each in (GRAVITY, SIDEWAYS)] == [300, 9]
    assert not document.modified
    document.history.redo()

    change_outside(root, {GRAVITY: 500, NAME: "Pulled"})
    studio.keys("Ctrl+S")  # Before the window has noticed.
    assert "config.gravityY" in press(studio, "Decide Later")
    assert "config.gravityY" in press(studio, "Decide Later")
    studio.wait_until(studio.window.safeguards.outside.banner.isVisible)
    assert value_at(load_project(root), GRAVITY) == 500
    studio.keys("Ctrl+S")
    press(studio, "Keep My Edits")
    studio.wait_until(lambda: not document.modified)
    assert [value_at(load_project(root), each) for each in (GRAVITY, NAME)] == [420, "Pulled"]

    change_outside(root, {GRAVITY: 600})
    studio.wait_until(lambda: value_at(studio.project, GRAVITY) == 600)
    studio.keys("Ctrl+Z")
    assert value_at(studio.project, GRAVITY) == 600 and "gravityY" in studio.window.status.error.text()


def test_a_broken_file_has_a_banner_is_spared_and_is_reloaded(studio):
    document, outside = studio.document, studio.window.safeguards.outside
    path = document.root / "presets/coin_spill.json"
    good = path.read_text("utf-8")
    path.write_text(broken := good.replace('    "gravityY"', '<<<<<<< HEAD\n    "gravityY"'), "utf-8")
    studio.wait_until(outside.banner.isVisible)
    assert "presets/coin_spill.json: line" in outside.words.text()
    document.edit("Name", {NAME: "Other"})
    studio.keys("Ctrl+S")
    studio.wait_until(lambda: not document.modified)
    document.edit("Gravity", {GRAVITY: 420})
    studio.keys("Ctrl+S")
    press(studio, "Cancel")
    assert path.read_text("utf-8") == broken

    path.write_text(good.replace('"gravityY"', '"gravityX": 4, "gravityY"'), "utf-8")
    studio.wait_until(lambda: not outside.banner.isVisible())
    assert [value_at(studio.project, each) for each in (GRAVITY, SIDEWAYS)] == [420, 4]

    path.write_text(broken, "utf-8")
    studio.wait_until(outside.banner.isVisible)
    studio.click(studio.named("Replace", outside.banner))
    press(studio, "Replace")
    studio.wait_until(lambda: not outside.banner.isVisible())
    assert value_at(load_project(document.root), GRAVITY) == 420
    assert path.with_suffix(".json.orig").read_text("utf-8") == broken


def test_a_pull_from_before_a_duration_was_added_is_told_of(studio):
    path = studio.document.root / "timing.json"
    path.write_text(path.read_text("utf-8").replace('"stagger_ms": 300,', "", 1), "utf-8")
    studio.wait_until(
        lambda: "hole.durations.stagger_ms in timing.json" in studio.window.status.notice.text()
    )
    assert not studio.document.modified and not studio.document.stored.broken
