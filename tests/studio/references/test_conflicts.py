"""Two clones that review the same reference, merged by git itself."""

import subprocess
from datetime import timedelta

import pytest

from studio.references import review
from studio.references.history import Decision, now
from studio.references.store import load_reference, record_path
from tests.referencing import new_project, recorded
from tests.samples import winstage

WIN = "VIS-HEDGE-WIN-01"


def git(root, *words):
    signed = "-c", "user.name=Ann", "-c", "user.email=ann@example.com"
    return subprocess.run(["git", *signed, *words], cwd=root, capture_output=True, check=False).returncode


def commit(root):
    assert not (git(root, "add", "-A") or git(root, "commit", "-m", "Review"))


@pytest.fixture
def clones(tmp_path):
    theirs, project = new_project(tmp_path / "theirs")
    recorded(theirs, project)
    git(theirs, "init")
    commit(theirs)
    git(tmp_path, "clone", "theirs", "ours")
    return tmp_path / "ours", theirs, project


def pull_with_conflict(ours, theirs, style="merge"):
    commit(ours)
    commit(theirs)
    assert git(ours, "-c", f"merge.conflictStyle={style}", "pull", "--no-rebase") == 1


@pytest.mark.parametrize("style", ["merge", "diff3"])
def test_both_histories_are_kept_and_the_later_decision_stands(clones, style):
    ours, theirs, project = clones
    first = review.add_note(ours, WIN, "Ann", "Late").version()
    later = {"at": now() + timedelta(hours=1), "verdict": "changes-requested", "offered": [1], "seen": []}
    review.append(ours, WIN, [Decision(version=1, sha256=first.sha256, by="Ann", **later)])
    review.add_note(theirs, WIN, "Bob", "Heavy")
    review.approve(theirs, WIN, "Bob")
    recorded(theirs, project, content=b"again")
    pull_with_conflict(ours, theirs, style)

    assert "winstage ref merge" in winstage("ref", "show", ours, WIN, status=2).stderr
    assert winstage("ref", "merge", ours).stdout.strip() == str(record_path(ours, WIN))
    merged = load_reference(ours, WIN)
    assert {note.text for note in merged.notes} == {"Late", "Heavy"}
    assert (len(merged.versions), len(merged.decisions), merged.verdict(1)) == (2, 2, "changes-requested")


def test_two_captures_with_one_number_are_left_to_the_user(clones):
    ours, theirs, project = clones
    for root in (ours, theirs):
        recorded(root, project, content=root.name.encode())
    pull_with_conflict(ours, theirs)
    before = record_path(ours, WIN).read_bytes()
    assert "its own v2" in winstage("ref", "merge", ours, status=2).stderr
    assert record_path(ours, WIN).read_bytes() == before
