from PIL import Image

from studio.project.intake.importing import import_asset
from studio.project.media import Media
from tests.ui.safety.test_outside import press


def test_only_what_nothing_uses_goes_to_the_trash_and_only_when_agreed(studio, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(data := tmp_path / "data"))
    data.mkdir()
    document, root = studio.document, studio.document.root
    (root / "art/shoe.psd").touch()
    for width in (8, 9):
        Image.new("RGB", (width, 8)).save(tmp_path / "mine.png")
        document.edit("Shoe", {("assets", "assets", "shoe"): import_asset(root, tmp_path / "mine.png")})
    before = {*root.glob("*/*")}

    def answer(title):
        studio.window.commands["remove_unused"].trigger()
        said = press(studio, title)
        studio.wait_until(lambda: not document.saving.locked())
        return said

    said = answer("Cancel")
    assert "art/mine.png" in said and "shoe.png" not in said and {*root.glob("*/*")} == before
    studio.keys("Ctrl+S")
    studio.wait_until(lambda: not document.modified)
    answer("Move to Trash")
    gone = {path.name for path in before - {*root.glob("*/*")}}
    assert gone == {"mine.png", "shoe.png"} == {path.name for path in data.glob("Trash/files/*")}
    assert not document.history.canUndo()
    Media(root, studio.project.assets.assets).require_all()
