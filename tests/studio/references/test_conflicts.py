"""Two clones that capture and review apart, merged by git itself."""

import json
import os
import shutil
from pathlib import Path

import pytest
from PIL import Image

from studio.project.edits import edited, value_at
from studio.project.storage import load_project, save_project
from studio.references import review
from studio.references.add_version import Target, add_placeholder
from studio.references.edit_description import describe
from studio.references.git_merge.settle import merge_references
from studio.references.kept_inputs import project_as_it_was
from studio.references.outside_versions import add_file
from studio.references.prune_kept import prune
from studio.references.store import load_reference, load_references, record_path, require_intact
from tests import killing
from tests.cloning import clone, commit, finish_pull, git, pull, start_pull
from tests.referencing import GRAVITY, new_project, recipe_of, recorded
from tests.samples import winstage

WIN, FLOP, OTHER_FLOP = "VIS-HEDGE-WIN-01", "VIS-HEDGE-FLOP-01", "VIS-HEDGE-FLOP-02"


@pytest.fixture
def clones(tmp_path):
    theirs, project = new_project(tmp_path / "theirs")
    recorded(theirs, project)
    return clone(theirs, "ours"), theirs, project


def binary(words):
    """Git writes no markers into a video."""
    return f"{words}\0".encode()


def flop(root, project, seed=1, **options):
    recipe = recipe_of(project, "flop", last_ms=300, play={"seed": seed}, **options)
    return recorded(root, project, recipe, binary(f"{root.name} {seed}"))


def each_a_v2(ours, theirs, project):
    """Theirs is the later. Each is approved, and has a note, by someone named after the clone."""
    for root, gravity in ((ours, 400), (theirs, 500)):
        recorded(root, edited(project, {GRAVITY: gravity}), content=binary(root.name))
        review.add_note(root, WIN, root.name, "Look")
        review.approve(root, WIN, root.name)


def told(root, ref_id):
    """Who said something, and the content of the capture that it is about."""
    reference = load_reference(root, ref_id)
    for version in reference.versions:
        require_intact(root, version)
    return [
        (each.by, (root / reference.version(each.version).file).read_text().strip("\0"))
        for each in reference.history
    ]


def files(root):
    found = (path for path in (root / "references").rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(root): path.read_bytes() for path in found}


BOTH = [("ours", "ours")] * 2 + [("theirs", "theirs")] * 2


@pytest.mark.parametrize("style", ["merge", "diff3"])
def test_an_objection_outlasts_a_later_approval_by_someone_who_never_saw_it(clones, style):
    ours, theirs, _ = clones
    review.request_changes(ours, WIN, "Ann", "Late")
    review.approve(theirs, WIN, "Bob")
    assert start_pull(ours, theirs, style=style)
    assert "winstage ref merge" in winstage("ref", "show", ours, WIN, status=2).stderr
    merging = winstage("ref", "merge", ours)
    assert merging.stdout.strip() == str(record_path(ours, WIN))
    assert f"{WIN} v1 is disputed: Ann requested changes to v1: “Late”; Bob approved v1" in merging.stderr
    assert load_reference(ours, WIN).approved is None


def test_a_later_approval_of_v1_does_not_displace_a_v2_that_it_never_saw(clones):
    ours, theirs, project = clones
    recorded(ours, edited(project, {GRAVITY: 420}), content=b"tuned")
    review.approve(ours, WIN, "Ann")
    review.approve(theirs, WIN, "Bob")
    pull(ours, theirs)
    merged = load_reference(ours, WIN)
    assert (merged.approved.number, merged.status) == (2, "approved")
    shown = winstage("ref", "show", ours, WIN).stdout
    assert "Bob  approved (concurrent with Ann's approval of v2, which stands)" in shown


@pytest.mark.parametrize("how", ["--no-rebase", "--rebase"])
@pytest.mark.parametrize("flipped", [False, True])
def test_the_later_of_two_v2s_becomes_v3_with_all_that_was_said_of_it(clones, how, flipped):
    ours, theirs, _ = clones
    each_a_v2(*clones)
    here, there = (theirs, ours) if flipped else (ours, theirs)
    (remark,) = pull(here, there, how)
    assert remark.startswith(f"{WIN} v2 of ") and remark.endswith(f"is now {WIN} v3")
    assert told(here, WIN) == BOTH
    merged = load_reference(here, WIN)
    assert [each.offered for each in merged.decisions] == [(1, 2), (1, 3)]
    assert value_at(project_as_it_was(here, merged.approved.captured), GRAVITY) == 500
    assert not git(here, "diff", "--quiet", "HEAD")


def test_one_id_for_the_same_thing_is_one_reference_and_for_two_things_is_two(clones):
    ours, theirs, project = clones
    for root in (ours, theirs):
        flop(root, project)
        review.approve(root, FLOP, root.name)
        describe(root, FLOP, f"As {root.name} see it.")
    flop(ours, project, seed=2)
    flop(theirs, project, seed=3)
    flop(theirs, project, seed=3, strip=True)
    flop(theirs, project, seed=4)
    review.approve(theirs, OTHER_FLOP, "Bob")
    said = "\n".join(pull(ours, theirs))
    assert told(ours, FLOP) == [("ours", "ours 1"), ("theirs", "theirs 1")]
    assert load_reference(ours, FLOP).proves == "As theirs see it.\n\nAs ours see it."
    seeds = {each.id[-2:]: each.recipe.replay.take.seed for each in load_references(ours, "flop").references}
    assert seeds == {"01": 1, "02": 2, "03": 4, "04": 3}
    assert told(ours, "VIS-HEDGE-FLOP-04") == [("Bob", "theirs 3")]
    assert f"{OTHER_FLOP} (scenario win, seed 3, landscape) is now VIS-HEDGE-FLOP-04" in said
    assert f"VIS-HEDGE-FLOP-04 v2 still shows {OTHER_FLOP} in its picture" in said
    assert sorted(path.name for path in (ours / "references" / OTHER_FLOP).iterdir()) == [
        "reference.json",
        "v1.mp4",
    ]


def test_prose_follows_the_side_that_wrote_it(clones):
    ours, theirs, project = clones
    for seed, root in enumerate((ours, theirs)):
        flop(root, project, seed)
        (root / f"{root.name}.md").write_text(f"See {FLOP}, at references/{FLOP}/v1.mp4, not {FLOP}1.\n")
    save_project(edited(project, {("settings", "name"): f"Like {FLOP}"}), theirs, project)
    pull(ours, theirs)
    assert (ours / "ours.md").read_text() == f"See {FLOP}, at references/{FLOP}/v1.mp4, not {FLOP}1.\n"
    assert (
        ours / "theirs.md"
    ).read_text() == f"See {OTHER_FLOP}, at references/{OTHER_FLOP}/v1.mp4, not {FLOP}1.\n"
    assert load_project(ours).settings.name == f"Like {OTHER_FLOP}"


def test_conflicts_in_other_files_are_named_and_windows_line_ends_do_no_harm(clones):
    ours, theirs, project = clones
    each_a_v2(*clones)
    for root in (ours, theirs):
        save_project(edited(project, {GRAVITY: len(root.name)}), root, project)
        (path := record_path(root, WIN)).write_bytes(
            b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n")
        )
    assert start_pull(ours, theirs)
    assert merge_references(ours).remarks[-1].endswith("for you to settle: presets/coin_spill.json")
    assert told(ours, WIN) == BOTH


def test_what_one_side_alone_has_edited_is_taken(clones):
    ours, theirs, _ = clones
    describe(theirs, WIN, "Coins.", "implementation capture")
    for root in (ours, theirs):
        review.add_note(root, WIN, root.name, "Look")
    assert pull(ours, theirs) == []
    merged = load_reference(ours, WIN)
    assert (merged.proves, merged.version().type) == ("Coins.", "implementation capture")


def test_a_placeholder_is_filled_and_keeps_its_words(clones):
    ours, theirs, project = clones
    add_placeholder(ours, project, Target("flop", proves="Three cards."))
    flop(theirs, project)
    pull(ours, theirs)
    (merged,) = load_references(ours, "flop").references
    assert "Three cards." in merged.proves and len(merged.versions) == 1


def test_screenshots_that_git_has_mixed_in_one_folder_are_parted(clones, tmp_path):
    ours, theirs, project = clones
    for root, frames in ((ours, 4), (theirs, 2)):
        (shots := tmp_path / f"{root.name} shots").mkdir()
        for frame in range(frames):
            Image.new("RGB", (8, 8), (frame * frames, 0, 0)).save(shots / f"{frame}.png")
        add_file(root, project, Target("win", WIN), shots)
    pull(theirs, ours)
    versions = load_reference(theirs, WIN).evidence
    assert [len(list((theirs / each.file).iterdir())) for each in versions] == [4, 2]
    for version in versions:
        require_intact(theirs, version)


def test_a_capture_and_a_decision_still_merge_by_themselves(clones):
    ours, theirs, project = clones
    recorded(ours, project, content=b"again")
    review.approve(theirs, WIN, "Bob")
    assert not start_pull(ours, theirs)
    assert told(ours, WIN) == [("Bob", "frames")]


@pytest.mark.parametrize("how", ["--no-rebase", "--rebase"])
def test_a_decision_on_a_number_that_has_since_moved_follows_its_capture(clones, how):
    """The two captures have the same bytes, so no hash would show git's mistake."""
    ours, theirs, project = clones
    for root in (ours, theirs):
        recorded(root, project, content=b"alike", option=root.name)
    pull(ours, theirs)
    review.approve(theirs, WIN, "Bob")
    pull(theirs, ours, how)
    merged = load_reference(theirs, WIN)
    assert (merged.approved.option, merged.approval.offered) == ("theirs", (1, 3))


def test_clones_that_merge_each_other_at_once_agree_then_and_later(clones):
    ours, theirs, project = clones
    each_a_v2(*clones)
    for seed, root in enumerate((ours, theirs)):
        flop(root, project, seed)
    assert start_pull(ours, theirs) and git(theirs, "pull", "--no-rebase", ours, "main")
    for root in (ours, theirs):
        finish_pull(root)
    assert files(ours) == files(theirs)
    for root in (ours, theirs):
        review.add_note(root, OTHER_FLOP, root.name, "Later")
    pull(ours, theirs, style="diff3")
    pull(theirs, ours)
    assert files(ours) == files(theirs)
    assert told(ours, WIN) == BOTH
    assert told(ours, OTHER_FLOP) == [("ours", "theirs 1"), ("theirs", "theirs 1")]


def test_a_file_that_no_record_names_keeps_its_place(clones):
    ours, theirs, _ = clones
    each_a_v2(*clones)
    (stray := ours / "references" / WIN / "v3.mp4").write_text("mine")
    pull(ours, theirs)
    assert (told(ours, WIN), stray.read_text()) == (BOTH, "mine")


def test_a_reference_that_one_side_deleted_and_the_other_approved_comes_back_whole(clones):
    ours, theirs, _ = clones
    shutil.rmtree(ours / "references" / WIN)
    prune(ours)
    review.approve(theirs, WIN, "Bob")
    pull(ours, theirs)
    assert told(ours, WIN) == [("Bob", "frames")]
    assert files(ours).keys() == files(theirs).keys()


@pytest.mark.parametrize("crowded", [False, True])
def test_a_new_reference_that_git_takes_for_a_deleted_one_renamed(clones, crowded):
    ours, theirs, project = clones
    flop(theirs, project)
    pull(ours, theirs)
    review.approve(ours, FLOP, "Ann")
    flop(theirs, project, seed=2)
    shutil.rmtree(theirs / "references" / FLOP)
    if crowded:
        flop(ours, project, seed=3)
    pull(ours, theirs)
    assert told(ours, FLOP) == [("Ann", "theirs 1")]
    found = load_references(ours, "flop").references
    assert [each.recipe.replay.take.seed for each in found] == [1, 2, 3][: 2 + crowded]


def test_work_that_was_stashed_or_markers_that_were_committed(clones):
    ours, theirs, _ = clones
    each_a_v2(*clones)
    commit(theirs)
    git(ours, "add", "-A")
    git(ours, "pull", "--rebase", "--autostash", theirs, "main")
    shutil.copytree(ours, careless := ours.with_name("careless"))
    commit(careless)
    for root in (ours, careless):
        assert load_references(root).broken
        assert not merge_references(root).problems
        assert told(root, WIN) == BOTH


def test_a_project_in_a_folder_of_its_repository(tmp_path):
    (tmp_path / "theirs").mkdir()
    theirs, project = new_project(tmp_path / "theirs" / "game")
    recorded(theirs, project)
    ours = (top := clone(theirs.parent, "ours")) / "game"
    recorded(ours, project, content=b"ours")
    recorded(theirs, project, content=b"theirs")
    assert start_pull(top, theirs.parent)
    assert not merge_references(ours).problems
    assert [(ours / each.file).read_text() for each in load_reference(ours, WIN).versions[1:]] == [
        "ours",
        "theirs",
    ]


def test_markers_merge_without_git_and_the_capture_that_is_not_there_is_named(clones):
    ours, theirs, project = clones
    for root in (ours, theirs):
        recorded(root, project, content=binary(root.name))
    review.approve(theirs, WIN, "Bob")
    assert start_pull(ours, theirs)
    shutil.rmtree(ours / ".git")
    said = winstage("ref", "merge", ours, status=2).stderr
    assert "v3.mp4" in said and f"from the clone that has it as references/{WIN}/v2.mp4" in said
    shutil.copy(theirs / "references" / WIN / "v2.mp4", ours / "references" / WIN / "v3.mp4")
    assert told(ours, WIN) == [("Bob", "theirs")]


def test_a_side_in_format_1(tmp_path):
    hole = "VIS-HEDGE-HOLE-01"
    theirs = Path(shutil.copytree(Path(__file__).parents[2] / "fixtures/format-1/cards", tmp_path / "theirs"))
    ours = clone(theirs, "ours")
    review.approve(ours, hole, "Ann")
    old = json.loads((path := record_path(theirs, hole)).read_text())
    old["history"].append(old["history"][-1] | {"by": "Bob", "verdict": "changes-requested"})
    path.write_text(json.dumps(old, indent=2) + "\n")
    pull(ours, theirs)
    merged = load_reference(ours, hole)
    assert [each.by for each in merged.decisions] == ["Producer", "Bob", "Ann"]
    assert [each.by for each in merged.disputes[1]] == ["Bob", "Ann"]


def test_a_record_that_cannot_be_read_is_named_and_left(clones):
    ours, theirs, project = clones
    each_a_v2(*clones)
    flop(ours, project)
    assert start_pull(ours, theirs)
    record_path(ours, FLOP).write_text("<<<<<<< HEAD\n{")
    (problem,) = merge_references(ours).problems
    assert FLOP in str(problem) and record_path(ours, FLOP).read_text() == "<<<<<<< HEAD\n{"
    assert told(ours, WIN) == BOTH


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("with_git", [True, False])
def test_a_merge_that_is_killed_anywhere_ends_the_same_when_run_again(clones, tmp_path, with_git):
    ours, theirs, project = clones
    for seed, root in enumerate((theirs, ours)):
        flop(root, project, seed)
        review.approve(root, FLOP, root.name)
    assert start_pull(ours, theirs)
    for unneeded in ("art", "sounds", *[".git"] * (not with_git)):
        shutil.rmtree(ours / unneeded, ignore_errors=True)

    def merged(stop_at):
        shutil.copytree(ours, root := tmp_path / "tried")
        writes, _ = killing.run(lambda: merge_references(root), root, stop_at)
        merge_references(root)
        found = {path: content for path, content in files(root).items() if not path.name.startswith(".")}
        shutil.rmtree(root)
        return writes, found

    writes, whole = merged(None)
    assert whole[Path("references", OTHER_FLOP, "v1.mp4")] == binary("ours 1")
    for stop_at in range(1, writes + 1, 2):
        assert merged(stop_at)[1] == whole, stop_at
