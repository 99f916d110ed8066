import errno
import json
import shutil
import subprocess
import sys

import pytest
from PIL import Image

from studio.base.errors import InputError
from studio.project.edits import edited
from studio.references import review, store
from studio.references.add_version import Target, add_placeholder
from studio.references.capturing import commit, plan_capture
from studio.references.history import Drawn
from studio.references.missing_and_stale import gaps, plan_gap
from studio.references.outside_versions import add_file, add_url
from studio.references.restore import restore
from studio.references.staleness import Judge
from studio.references.summary import summaries
from tests.referencing import GRAVITY, judge_after, recipe_of, recorded

WIN = "VIS-HEDGE-WIN-01"


def files(root):
    return sorted(path.name for path in (root / "references").glob("VIS-*/*"))


def test_a_new_capture_is_a_new_version_and_keeps_the_approved_one(cards):
    root, project = cards
    assert add_placeholder(root, project, Target("win")).status == "placeholder"
    assert recorded(root, project, content=b"first").id == WIN
    assert review.approve(root, WIN, "Ann").status == "approved"
    reference = recorded(root, tuned := edited(project, {GRAVITY: 420}), content=b"second")
    assert (reference.id, reference.status, reference.waits) == (WIN, "candidate", True)
    assert (root / reference.approved.file).read_bytes() == b"first"
    (line,) = summaries(root, tuned)
    assert (line.version, line.stale, line.approved_version, line.approved_stale) == (2, False, 1, True)
    reference = review.request_changes(root, WIN, "Ann", "Too heavy")
    assert (reference.waits, reference.approved.number) == (False, 1)
    assert review.approve(root, WIN, "Ann", version=1).current.number == 1
    assert review.request_changes(root, WIN, "Bo").approved is None
    assert [each.by for each in store.load_reference(root, WIN.lower()).history] == ["Ann"] * 3 + ["Bo"]
    other = recorded(root, project, recipe_of(project, last_ms=300, play={"orientation": "portrait"}))
    assert other.id == "VIS-HEDGE-WIN-02"


def test_options_share_a_seed_and_the_approved_one_can_be_applied(cards):
    root, project = cards
    recorded(root, edited(project, {GRAVITY: 100}), option="Light")
    heavy, reseeded = edited(project, {GRAVITY: 900}), recipe_of(project, last_ms=300, play={"seed": 9})
    options = recorded(root, heavy, reseeded, ref_id=WIN, option="Heavy").options
    assert [each.captured.recipe.replay.take.seed for each in options.values()] == [1, 1]
    chosen = review.approve(root, WIN, "Ann", version=options["Light"].number)
    assert (chosen.status, chosen.current.option) == ("approved", "Light")
    assert edited(heavy, restore(Judge(root, heavy), chosen.approved)) == edited(project, {GRAVITY: 100})


def test_notes_are_bound_to_a_capture_and_resolved_by_adding_to_the_history(cards):
    root, project = cards
    recorded(root, project)
    (note,) = review.add_note(root, WIN, "Ann", "<b>late</b>", 1, 2, [Drawn(points=[(0, 0), (1, 0.5)])]).notes
    assert review.resolve_note(root, WIN, note.id, "Bo").open_notes == []
    assert review.resolve_note(root, WIN, note.id, "Ann", resolved=False).open_notes == [note]
    assert len(review.extended(root, store.load_reference(root, WIN), [note], once=True).history) == 3
    with pytest.raises(InputError, match="frames 1 to 3"):
        review.add_note(root, WIN, "Ann", "Here", 3)
    with pytest.raises(InputError, match="not the capture that Ann saw"):
        review.append(root, WIN, [note.model_copy(update={"id": "b", "sha256": "0" * 64})])
    (root / "references" / WIN / "v1.mp4").write_bytes(b"other")
    with pytest.raises(InputError, match="altered"):
        review.approve(root, WIN, "Ann")


ADDING = """
import sys
from pathlib import Path
from studio.project.storage import load_project
from tests.referencing import recipe_of, recorded
project = load_project(root := Path(sys.argv[1]))
print(flush=True), input()
for turn in range(4):
    for seed in (0, int(sys.argv[2]) + turn):
        recorded(root, project, recipe_of(project, last_ms=200, play={"seed": seed}))
"""


def test_processes_that_add_at_once_take_different_ids_and_versions(cards):
    root, _ = cards
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    racing = [subprocess.Popen([sys.executable, "-c", ADDING, root, seed], **pipes) for seed in ("10", "20")]
    for each in racing:
        each.stdout.readline()
    for each in racing:
        each.stdin.write(b"\n")
    assert [(each.communicate(), each.returncode)[1] for each in racing] == [0, 0]
    references, broken = store.load_references(root)
    assert [each.id for each in references] == [f"VIS-HEDGE-WIN-{number:02}" for number in range(1, 10)]
    assert ([each.number for each in references[0].versions], broken) == ([*range(1, 9)], [])


@pytest.mark.parametrize("failing", ["v1.mp4", "reference.json", "v2.mp4"])
def test_a_full_disk_leaves_no_file_and_no_record(cards, monkeypatch, failing):
    root, project = cards
    if failing == "v2.mp4":
        recorded(root, project)
    before, replace = files(root), type(root).replace

    def full(partial, target):
        if target.name == failing:
            raise OSError(errno.ENOSPC, "No space left on device")
        return replace(partial, target)

    monkeypatch.setattr(type(root), "replace", full)
    with pytest.raises(InputError, match="No space left"):
        recorded(root, project)
    assert files(root) == before
    assert not list(root.rglob("*.partial"))


def test_an_unfinished_capture_or_one_whose_art_changed_is_not_recorded(cards):
    root, project = cards
    plan = plan_capture(root, project, recipe_of(project, last_ms=300))
    with pytest.raises(InputError, match="did not finish"):
        commit(plan)
    plan.job.output.write_bytes(b"frames")
    shutil.copyfile(root / "art/logo.png", root / "art/you_won_plate.png")
    with pytest.raises(InputError, match="changed during the capture"):
        commit(plan)
    assert (files(root), plan.job.output.exists()) == ([], False)


def test_a_broken_record_is_named_keeps_its_id_and_hides_no_other(cards):
    root, project = cards
    recorded(root, project)
    recorded(root, project, recipe_of(project, "turn"))
    store.record_path(root, WIN).write_text("<<<<<<< HEAD")
    references, (error,) = store.load_references(root)
    assert ([each.state for each in references], WIN in error.source) == (["turn"], True)
    assert recorded(root, project).id == "VIS-HEDGE-WIN-02"


def test_paths_and_links_cannot_lead_out_of_the_project(cards, tmp_path):
    root, project = cards
    version, outside = recorded(root, project).current, tmp_path / "outside"
    outside.mkdir()
    (root / version.file).rename(outside / "v1.mp4")
    (root / version.file).symlink_to(outside / "v1.mp4")
    with pytest.raises(InputError, match="leads out"):
        review.approve(root, WIN, "Ann")
    record = json.loads(store.record_path(root, WIN).read_text(encoding="utf-8"))
    for file in ("../outside/v1.mp4", str(outside / "v1.mp4"), "winstage.json"):
        record["versions"][0]["file"] = file
        store.record_path(root, WIN).write_text(json.dumps(record))
        assert store.load_references(root).references == []
    for linked in ("references/kept", "references"):
        shutil.rmtree(root / linked)
        (root / linked).symlink_to(outside)
        with pytest.raises(InputError, match="leads out"):
            recorded(root, project)
    assert [path.name for path in outside.iterdir()] == ["v1.mp4"]


def test_outside_files_and_addresses(cards, tmp_path):
    root, project = cards
    red, blue = (Image.new("RGB", (32, 32), colour) for colour in ("red", "blue"))
    red.save(tmp_path / "still.png")
    red.save(tmp_path / "still.gif")
    red.save(tmp_path / "Real Game.GIF", save_all=True, append_images=[blue], duration=100)
    (tmp_path / "fake.mp4").write_text("not a video")
    for name, cause in (
        ("still.png", "single still"),
        ("still.gif", "single still"),
        ("fake.mp4", "damaged"),
    ):
        with pytest.raises(InputError, match=cause):
            add_file(root, project, Target("win"), tmp_path / name)
    moving = add_file(root, project, Target("win"), tmp_path / "Real Game.GIF", "implementation capture")
    assert (root / moving.current.file).read_bytes() == (tmp_path / "Real Game.GIF").read_bytes()
    assert add_file(root, project, Target("win"), tmp_path / "still.png", "storyboard").id.endswith("-02")
    for url in ("javascript:alert(1)", "file:///clip.mp4", "https://", "https://example.com/a.png"):
        with pytest.raises(InputError):
            add_url(root, project, Target("flop"), url)
    assert add_url(root, project, Target("flop"), "https://example.com/a").id == "VIS-HEDGE-FLOP-01"
    assert [each.stale for each in summaries(root, edited(project, {GRAVITY: 1}))] == [False] * 3


def test_gaps_are_the_states_with_no_capture_and_the_stale_references(cards):
    root, project = cards
    recorded(root, project)
    recorded(root, project, recipe_of(project, "turn"))
    judge = judge_after(
        root, project, {GRAVITY: 420, ("animations", "phases"): {"flop": {"out_of_scope": True}}}
    )
    found = list(gaps(judge, store.load_references(root).references))
    assert {gap.state for gap in found} == project.vocabulary.phases.keys() - {
        "turn",
        "flop",
        "placeholder",
        "returned",
    }
    for gap in found:
        plan = plan_gap(judge, gap)
        plan.job.output.write_bytes(b"frames")
        assert commit(plan).id == f"VIS-HEDGE-{gap.state.upper()}-01"
    assert not list(gaps(Judge(root, judge.project), store.load_references(root).references))
