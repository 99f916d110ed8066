"""The hand-off from the window and from the command line."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QLabel, QMessageBox

from studio.project.edits import edited
from studio.project.storage import save_project
from studio.references.store import load_reference
from tests.handing_off import approved, said, saved_reply
from tests.packs import gravity
from tests.referencing import GRAVITY, new_project, recorded
from tests.samples import winstage
from tests.ui.dropping import drop
from ui.handoff.pack_dialog import PackDialog
from ui.handoff.send_dialog import SendDialog


def test_the_window_sends_imports_and_exports(studio, tmp_path):
    root, pack, file = studio.document.root, tmp_path / "hedge-pack", tmp_path / "reply (1).json"
    reference = recorded(root, studio.project)
    studio.transport.pause()
    commands = studio.window.commands
    commands["send_for_review"].trigger()
    studio.click(studio.dialog(SendDialog).save)
    studio.give_path(tmp_path / "review.html")
    box = studio.dialog(QMessageBox)
    assert "review.html holds 1 reference" in box.text()
    QTest.keyClick(box, Qt.Key.Key_Escape)
    assert not box.isVisible()

    drop(studio.window, saved_reply(file, decisions=[said(reference, 1, verdict="approved")]))
    assert "by Pat: 1 added" in studio.reply("Ok")
    commands["import_review"].trigger()
    studio.give_path(file)
    assert "1 already on record" in studio.reply("Ok")

    commands["export_pack"].trigger()
    studio.click(studio.dialog(PackDialog).export)
    studio.give_path(pack)
    assert "1 approved reference, 1 preset" in studio.reply("Ok")
    studio.document.edit("Gravity", {GRAVITY: 420})
    commands["export_pack"].trigger()
    studio.click(studio.dialog(PackDialog).draft)
    studio.give_path(pack / "index.html")
    assert "gravityY 300 → 420" in studio.reply("Ok")
    assert gravity(pack) == 420 and not (pack / "references").exists()


def test_the_window_names_the_capture_that_closes_a_gap_and_makes_it(studio):
    root = studio.document.root
    reference = approved(root, studio.project)
    studio.transport.pause()
    studio.document.edit("Gravity", {GRAVITY: 420})
    studio.window.commands["export_pack"].trigger()
    dialog = studio.dialog(PackDialog)
    gaps = {
        tick.text(): tick.parentWidget().findChild(QLabel).text() for tick in dialog.findChildren(QCheckBox)
    }
    assert gaps[f"Capture {reference.id} again"] == "preset coin_spill: gravityY 300 → 420"
    assert "coin_spill" in gaps["Capture win, in scenario win, portrait"]
    assert dialog.capture.text() == "&Capture Ticked (1)"
    studio.click(dialog.capture)
    studio.wait_until(lambda: len(load_reference(root, reference.id).versions) == 2)
    assert load_reference(root, reference.id).waits


def test_the_command_line_sends_imports_and_exports(tmp_path):
    root, project = new_project(tmp_path / "game")
    reference = recorded(root, project)
    winstage("ref", "send", root, "-o", tmp_path / "review.html")
    assert reference.version().sha256 in (tmp_path / "review.html").read_text("utf-8")
    other = said(reference, 1, id="a", frame=0, text="Elsewhere", sha256="0" * 64)
    file = saved_reply(tmp_path / "reply.json", [other], [said(reference, 1, verdict="approved")])
    done = winstage("ref", "import-review", root, file, status=2)
    assert (
        done.stdout == f"{reference.id} v1 approved\n" and "'Elsewhere': it is about another" in done.stderr
    )
    assert load_reference(root, reference.id).status == "approved"
    save_project(edited(project, {GRAVITY: 420}), root, project)
    done = winstage("export", root, "-o", tmp_path / "pack.zip")
    assert "changed since, and not in the pack: preset coin_spill: gravityY 300 → 420" in done.stderr
    assert "that no approved capture shows" in done.stderr and "`winstage ref update`" in done.stderr
    assert len(done.stderr.splitlines()) <= 6 and done.stdout == f"{tmp_path / 'pack.zip'}\n"
    done = winstage("export", root, "-o", tmp_path / "pack.zip", "--verbose")
    assert "not approved, but in the pack: portrait place of layer" in done.stderr
    assert (tmp_path / "pack.zip").is_file()
    winstage("export", root, "-o", tmp_path / "draft", "--draft")
    assert gravity(tmp_path / "draft") == 420
