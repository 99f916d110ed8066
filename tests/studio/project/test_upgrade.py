"""A folder of format 1, as it is opened, merged and first saved."""

import json
import random
import shutil
from pathlib import Path

import pytest

from studio.base.errors import InputError
from studio.project.changes.cue_edits import find_row
from studio.project.edits import edited
from studio.project.safety import journal
from studio.project.storage import load_project, open_stored, save_edits
from tests.samples import winstage

OLD = Path(__file__).parents[2] / "fixtures/format-1-worked/game"


@pytest.fixture
def root(tmp_path):
    return shutil.copytree(OLD, tmp_path / "game", ignore=shutil.ignore_patterns("references", "recordings"))


def contents(root):
    files = (path for path in root.rglob("*") if path.is_file() and not path.name.startswith("."))
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}


def save(root):
    stored = open_stored(root)
    return save_edits(stored.project, root, stored)


def change(path, work):
    work(data := json.loads(path.read_bytes()))
    path.write_text(json.dumps(data, indent=2))


def test_reading_changes_nothing_and_finds_nothing_lacking(root):
    before = contents(root)
    winstage("trace", root, "--scenario", "line-win")
    stored = open_stored(root)
    assert contents(root) == before and not stored.gaps and not stored.broken


def test_the_first_save_writes_every_file_and_keeps_the_old_ones(root):
    old, project = contents(root), load_project(root)
    stored = save(root)
    assert stored.project == load_project(root) == project and not stored.upgrades
    assert {json.loads((root / file).read_bytes())["format"] for file in project.files()} == {2}
    kept = contents(root / "format-1-backup")
    assert kept == {file: old[file] for file in project.files() if file in old} and "timing.json" in kept
    saved = contents(root)
    save(root)
    assert contents(root) == saved


def test_a_file_that_was_formatted_by_hand_keeps_its_form(root):
    text = json.dumps(json.loads((root / "timing.json").read_bytes()), indent=4)
    (root / "timing.json").write_text(text, "utf-8-sig", newline="\r\n")
    project = load_project(root)
    save(root)
    assert (root / "timing.json").read_bytes().startswith(b'\xef\xbb\xbf{\r\n    "format": 2,\r\n')
    assert load_project(root) == project


def test_a_save_that_fails_leaves_format_1(root, monkeypatch):
    def full(*_):
        raise InputError("cannot be written: No space left on device")

    before = contents(root)
    monkeypatch.setattr(journal, "write_text", full)
    with pytest.raises(InputError, match="No space"):
        save(root)
    assert contents(root) == before


@pytest.mark.parametrize("seed", range(6))
def test_any_mixture_of_old_and_new_files_is_the_same_project(root, seed):
    old, project = contents(root), load_project(root)
    save(root)
    files = random.Random(seed).sample(sorted(old.keys() & project.files()), 4)
    # The timing table takes values from the prose files, so a merge changes them together.
    for file in files + ["animations.json", "document.json"] * ("timing.json" in files):
        (root / file).write_bytes(old[file])
    assert load_project(root) == project
    save(root)
    assert (
        load_project(root) == project
        and contents(root / "format-1-backup")["timing.json"] == old["timing.json"]
    )


def test_a_tween_row_that_a_merge_brings_into_format_2_becomes_a_clip(root):
    save(root)
    row = {"id": "late", "anchor": "line_win.start", "action": "tween", "target": "reels"}
    change(root / "timing.json", lambda data: data["cues"].append(row | {"tween": {"duration_ms": 70}}))
    assert load_project(root).clips["late"].duration_ms == 70


def test_a_row_named_like_one_of_the_games_clips_leaves_that_alone(root):
    project = load_project(root)
    change(
        root / "timing.json",
        lambda data: next(row for row in data["cues"] if row["id"] == "reels_kick").update(id="Symbol_win"),
    )
    now = load_project(root)
    assert now.clips["symbol_win"] == project.clips["symbol_win"]
    assert now.clips[find_row(now, "Symbol_win").clip] == project.clips["reels_kick"]


def test_a_mistake_in_an_old_tween_is_named_and_nothing_is_saved(root):
    path = root / "timing.json"
    path.write_text(path.read_text("utf-8").replace("Bounce.easeOut", "wobble"), "utf-8")
    with pytest.raises(InputError, match=r"timing.json: line \d+: cue title_drops.tween: ease: 'wobble'"):
        load_project(root)
    before, stored = contents(root), open_stored(root)
    with pytest.raises(InputError, match=r"wobble.*nothing was saved"):
        save_edits(edited(stored.project, {("settings", "name"): "Other"}), root, stored)
    assert contents(root) == before
