"""Saving while another process holds the project's lock."""

from PySide6.QtWidgets import QMessageBox

from studio.project.edits import value_at
from studio.project.safety import journal
from studio.project.storage import load_project
from tests.referencing import GRAVITY
from tests.ui.safety.test_outside import NAME, press


def begin_save(studio):
    studio.document.edit("Gravity", {GRAVITY: 420})
    studio.keys("Ctrl+S")
    studio.wait_until(lambda: "Saving…" in studio.window.status.notice.text())


def test_editing_goes_on_and_those_edits_stay_unsaved(studio):
    document = studio.document
    with journal.saving(document.root):
        begin_save(studio)
        document.edit("Gravity", {GRAVITY: 500})
    studio.wait_until(lambda: not document.saving.locked())
    assert [value_at(each, GRAVITY) for each in (load_project(document.root), studio.project)] == [420, 500]
    studio.keys("Ctrl+Z")
    assert not document.modified


def test_what_the_other_saved_meanwhile_is_not_overwritten_unasked(studio):
    document = studio.document
    with journal.saving(document.root):
        begin_save(studio)
        document.edit("Name", {NAME: "Mine"})
        path, name = document.root / "winstage.json", value_at(document.saved_project, NAME)
        path.write_text(path.read_text("utf-8").replace(name, "Theirs"), "utf-8")
    assert "winstage.json: name" in press(studio, "Decide Later")
    assert [value_at(load_project(document.root), each) for each in (GRAVITY, NAME)] == [420, "Theirs"]
    assert value_at(studio.project, NAME) == "Mine"


def test_closing_waits_for_the_save_and_asks_about_what_was_undone_since(studio):
    with journal.saving(studio.document.root):
        begin_save(studio)
        studio.keys("Ctrl+Z")
        assert not studio.window.close() and not studio.window.findChildren(QMessageBox)
    assert "Save the changes" in studio.reply("Save")
    studio.wait_until(lambda: not studio.window.isVisible())
    assert value_at(load_project(studio.document.root), GRAVITY) == 300
