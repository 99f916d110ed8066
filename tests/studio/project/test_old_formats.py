import json
import shutil
from pathlib import Path

import pytest

from studio.flow.build import build_timeline
from studio.flow.trace import trace
from studio.project.media import Media
from studio.project.safety.merging import plain
from studio.project.storage import load_project
from studio.recordings.recording import open_recording
from studio.references.staleness import Judge
from studio.references.store import load_references, require_intact


def holds(loaded, written):
    """A later version may add keys, with their defaults."""
    if isinstance(written, dict):
        return all(key in loaded and holds(loaded[key], written[key]) for key in written.keys() - {"format"})
    if isinstance(written, list):
        return len(loaded) == len(written) and all(map(holds, loaded, written))
    return loaded == written


@pytest.mark.parametrize("template", ["cards", "slot"])
def test_a_project_of_format_1_opens_whole(template, tmp_path):
    root = shutil.copytree(Path(__file__).parents[2] / "fixtures/format-1" / template, tmp_path / "game")
    project = load_project(root)
    assert project.presets["coin_spill"].config["gravityY"] == 420 and len(project.files()) == 8
    for file, content in project.files().items():
        assert holds(plain(content), json.loads((root / file).read_bytes())), file
    Media(root, project.assets.assets).require_all()

    (reference,), broken = load_references(root)
    assert not broken and [each.text for each in reference.open_notes] == ["Hold this frame."]
    assert [(each.by, each.verdict) for each in reference.decisions] == [("Producer", "approved")]
    require_intact(root, reference.approved)
    assert not Judge(root, project).is_stale(reference.approved)

    recording = open_recording(root / "recordings/round.winrec", project)
    assert not recording.changed_assets(root, project) and not recording.changed_values(root, project)
    replayed = trace(build_timeline(project, recording.take(project)), "round")
    assert holds(replayed, json.loads((root / "recordings/round.trace.json").read_bytes()))
