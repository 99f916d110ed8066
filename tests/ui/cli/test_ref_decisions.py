"""Evidence, objections and verifying, from the command line."""

import json

import pytest

from studio.project.edits import edited
from studio.project.storage import load_project, save_project
from studio.references import review
from studio.references.store import load_reference, record_path
from tests.referencing import GRAVITY, new_project, recipe_of, recorded
from tests.samples import winstage
from tests.small_videos import make

WIN = "VIS-HEDGE-WIN-01"


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return new_project(tmp_path / "game")[0]


def ref(command, root, *words, **options):
    return winstage("ref", command, root, *words, **options)


def listed(root):
    (line,) = json.loads(ref("list", root, "--json").stdout)
    return line


def test_a_recording_of_the_game_is_evidence_and_the_reference_is_still_tracked(root, tmp_path):
    ref("add", root, "--scenario", "win", "--phase", "win", "--to", 600, "--size", "160x90", "--fps", 5)
    review.approve(root, WIN, "Ann")
    added = ref("add", root, "--ref", WIN, "--file", make(tmp_path / "build.mp4"), "--type", "implementation")
    assert "v2.mp4 as evidence beside v1" in added.stderr
    assert ref("approve", root, WIN, "--by", "Ann").stdout == f"{WIN} v2 approved\n"
    assert ref("verify", root).stdout.splitlines() == [f"{WIN} v1 ok", f"{WIN} v2 evidence intact"]
    (evidence := root / "references" / WIN / "v2.mp4").rename(aside := tmp_path / "aside")
    assert f"{WIN} v2 evidence missing" in ref("verify", root, status=1).stdout
    aside.rename(evidence)

    project = load_project(root)
    save_project(edited(project, {GRAVITY: 420}), root, project)
    line = listed(root)
    assert (line["status"], line["stale"], line["approved_version"]) == ("approved", True, 1)
    assert line["evidence"] == [f"references/{WIN}/v2.mp4"]
    assert "(implementation capture, evidence, approved)" in ref("show", root, WIN).stdout
    assert WIN in ref("update", root, "--dry-run").stdout.split()
    ref("add", root, "--ref", WIN)
    assert load_reference(root, WIN).version(3).captured
    ref("restore", root, WIN)
    assert load_project(root) == project


def test_approving_new_evidence_never_approves_a_capture_that_waits(root):
    recorded(root, load_project(root))
    ref("add", root, "--ref", WIN, "--url", "https://example.com/build.mp4")
    for by in ("Ann", "Bob"):
        approving = ref("approve", root, WIN, "--by", by)
        assert approving.stdout == f"{WIN} v2 approved\n" and "v1 still waits" in approving.stderr
    assert load_reference(root, WIN).approved is None
    review.request_changes(root, WIN, "Ann", version=1)
    assert review.approve(root, WIN, "Ann").approved.number == 1


def test_a_dispute_is_named_until_someone_overrules_the_objection(root):
    before = recorded(root, load_project(root))
    review.request_changes(root, WIN, "Bob", "Too heavy")
    review.approve(root, WIN, "Ann", shown=before)
    assert "candidate, disputed" in ref("list", root).stdout and listed(root)["disputed"]
    assert (
        "v1 is disputed: Bob requested changes to v1: “Too heavy”; Ann approved v1"
        in ref("show", root, WIN).stdout
    )
    said = ref("approve", root, WIN, "--by", "Cy").stderr
    assert "overrules an objection: Bob requested changes to v1: “Too heavy”" in said
    shown = ref("show", root, WIN).stdout
    assert "disputed" not in shown and "changes-requested (overruled by Cy): Too heavy" in shown
    assert "overrules" not in ref("approve", root, WIN, "--by", "Di").stderr


def test_verifying_nothing_fails(root):
    assert "nothing was verified" in ref("verify", root, status=1).stderr
    ref("add", root, "--phase", "flop", "--url", "https://example.com/flop.mp4")
    review.approve(root, "VIS-HEDGE-FLOP-01", "Ann")
    assert "nothing was verified" in ref("verify", root, status=1).stderr


def test_a_record_that_has_gone_fails_although_another_holds(root, tmp_path):
    project = load_project(root)
    ref("add", root, "--phase", "flop", "--file", make(tmp_path / "flop.mp4"))
    review.approve(root, "VIS-HEDGE-FLOP-01", "Ann")
    recorded(root, project, recipe_of(project, last_ms=300))
    ref("verify", root)
    record_path(root, WIN).unlink()
    assert f"{WIN}: has captures but no record" in ref("verify", root, status=1).stdout


def test_show_keeps_joined_emoji_and_drops_what_steers_a_terminal(root):
    recorded(root, load_project(root))
    joined = "👩\u200d👩\u200d👧 ❤\ufe0f 🏴\U000e0067\U000e0062\U000e007f a\u200cb"
    review.add_note(root, WIN, "Ann", f"{joined}|\x1b\x9b\u202e\u2067\n|")
    assert f"{joined}|     |" in ref("show", root, WIN).stdout
    assert f"{joined}|     |" in ref("approve", root, WIN, "--by", "Ann").stderr
