import shutil
from pathlib import Path

from studio.project.storage import load_project, open_stored


def test_an_older_project_opens_quietly_and_its_first_save_says_what_it_did(studio, tmp_path):
    root = shutil.copytree(Path(__file__).parents[2] / "fixtures/format-1/cards", tmp_path / "old")
    studio.document.open(root, open_stored(root))
    notice = studio.window.status.notice
    assert "lacks" not in notice.text() and not (root / "clips").exists()
    studio.keys("Ctrl+S")
    studio.wait_until(lambda: "format-1-backup" in notice.text())
    assert (root / "format-1-backup/timing.json").exists() and not open_stored(root).upgrades
    assert load_project(root) == studio.project
