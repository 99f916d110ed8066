"""What format 1 kept among the prose goes on working, from the timing table."""

import json
import shutil
from pathlib import Path

from studio.project.edits import edited
from studio.project.storage import load_project, save_project


def test_a_loop_and_a_dismissal_move_and_can_then_be_changed(tmp_path):
    root = shutil.copytree(Path(__file__).parents[2] / "fixtures/format-1/cards", tmp_path / "game")
    for _ in range(2):  # The second time, as a script would write them into a project of format 2.
        for file, section, values in (
            ("animations.json", "phases", {"loop": "loop", "passes": 3}),
            ("document.json", "popups", {"dismiss": "press"}),
        ):
            data = json.loads((root / file).read_bytes())
            data[section].setdefault("win", {}).update(values)
            (root / file).write_text(json.dumps(data))
        win = (project := load_project(root)).timing.of("win")
        assert (win.loop, win.passes, win.dismiss) == ("loop", 3, "press")
        changes = {("timing", "phases", "win", "loop"): "none", ("timing", "phases", "win", "dismiss"): None}
        save_project(edited(project, changes), root, project)
        win = load_project(root).timing.of("win")
        assert (win.loop, win.dismiss) == ("none", None)
