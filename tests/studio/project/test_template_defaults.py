"""Projects made before their template gained something."""

import json

import pytest

from studio.project.changes.resize import resize_stage
from studio.project.edits import edited
from studio.project.safety.merging import changed_files
from studio.project.settings import TEMPLATES, Size
from studio.project.storage import load_project, open_stored, save_edits, save_project
from studio.project.templates import create_project
from tests.referencing import GRAVITY
from tests.samples import sample, traces


def contents(root):
    return {path.name: path.read_bytes() for path in root.rglob("*.json")}


def strip(path, *steps):
    data = parent = json.loads(path.read_bytes())
    for step in steps[:-1]:
        parent = parent[step]
    parent.pop(steps[-1], None)
    path.write_bytes(json.dumps(data, indent=4).replace("\n", "\r\n").encode())


@pytest.fixture
def older(tmp_path):
    create_project(tmp_path, "cards")
    strip(tmp_path / "timing.json", "phases", "recovery")
    strip(tmp_path / "animations.json", "phases", "recovery")
    strip(tmp_path / "timing.json", "phases", "hole", "durations", "stagger_ms")
    strip(tmp_path / "layout.json", "layers", "logo")
    return tmp_path


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_project_that_lacks_every_declared_word_is_the_templates(tmp_path, template):
    create_project(tmp_path, template)
    words = sample(template).vocabulary
    for phase in words.phases:
        strip(tmp_path / "timing.json", "phases", phase)
    for key in words.assets:
        strip(tmp_path / "assets.json", "assets", key)
    (tmp_path / "animations.json").unlink()
    strip(tmp_path / "document.json", "popups")
    layout = sample(template).layout
    anchors = {link for name in layout.layers.keys() - words.layers for link in layout.lineage(name)}
    for layer in {*words.layers} - anchors:
        strip(tmp_path / "layout.json", "layers", layer)
    assert load_project(tmp_path).files() == sample(template).files()
    assert all(set(layout.lineage(name)) <= set(words.layers) for name in words.layers)


def test_it_plays_whole_and_names_what_was_filled_in(older):
    stored = open_stored(older)
    assert not stored.broken and not changed_files(stored.project, sample())
    assert stored.gaps == {
        "timing.json": ["phases.hole.durations.stagger_ms", "phases.recovery"],
        "layout.json": ["layers.logo"],
        "animations.json": ["phases.recovery"],
    }
    (played,) = traces(older, "--scenario", "win")
    assert [each["at_ms"] for each in played["sounds"][:3]] == [300, 600, 900]


def test_its_files_stay_until_one_with_a_gap_is_edited(older):
    before, stored = contents(older), open_stored(older)
    assert save_edits(stored.project, older, stored).gaps and contents(older) == before
    stored = save_edits(edited(stored.project, {GRAVITY: 420}), older, stored)
    assert [name for name, now in contents(older).items() if now != before[name]] == ["coin_spill.json"]

    project = edited(stored.project, {("timing", "phases", "recovery", "durations", "least_ms"): 7})
    assert stored.gaps and not save_edits(project, older, stored).gaps
    assert not changed_files(project, load_project(older)) and not open_stored(older).gaps
    assert (older / "timing.json").read_bytes().startswith(b'{\r\n    "format"')


def test_a_layer_is_placed_for_the_projects_own_stage(tmp_path):
    create_project(tmp_path, "cards")
    doubled = edited(sample(), resize_stage(sample(), "landscape", Size(width=2560, height=1440)))
    save_project(doubled, tmp_path, sample())
    strip(tmp_path / "layout.json", "layers", "logo")
    place, usual = (each.layout.layers["logo"].landscape for each in (load_project(tmp_path), sample()))
    assert (place.x, place.y, place.scale) == (2 * usual.x, 2 * usual.y, 2 * usual.scale)


def test_a_block_that_nobody_has_written_stays_unwritten(tmp_path):
    create_project(tmp_path, "cards")
    strip(tmp_path / "animations.json", "phases", "win")
    assert "win" not in load_project(tmp_path).animations.phases
