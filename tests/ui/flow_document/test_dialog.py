"""The flow document's preview, in the real window."""

from ui.flow_document.dialog import FlowDocumentDialog


def test_the_preview_and_the_saved_page_have_unsaved_edits(studio, tmp_path):
    studio.transport.pause()
    studio.document.edit("Rename", {("settings", "name"): "<b>Bold</b> & Co"})
    studio.window.commands["flow_document"].trigger()
    dialog = studio.dialog(FlowDocumentDialog)
    studio.wait_until(dialog.contents.count)
    for row, expected in ((0, "<b>Bold</b> & Co (HEDGE)"), (7, "Required final visual state")):
        dialog.contents.setCurrentRow(row)
        assert expected in dialog.page.toPlainText()
    studio.click(dialog.save)
    studio.give_path(page := tmp_path / "flow.html")
    studio.wait_until(page.exists)
    text = page.read_text("utf-8")
    assert "&lt;b&gt;Bold&lt;/b&gt; &amp; Co" in text
    assert "data:image/webp" in text
