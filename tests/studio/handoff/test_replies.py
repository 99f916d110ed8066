"""Importing what the review page saved."""

import json

import pytest

from studio.base.errors import InputError
from studio.handoff import replies
from studio.handoff.replies import import_reply
from studio.handoff.reply_file import holds_reply, read_reply
from studio.project.edits import edited
from studio.project.storage import save_project
from studio.references import store
from studio.references.review import approve, request_changes
from studio.references.store import load_reference, record_path
from tests.handing_off import said, saved_reply
from tests.referencing import GRAVITY, recipe_of, recorded


@pytest.fixture
def file(tmp_path):
    return tmp_path / "reply.json"


def test_importing_twice_adds_nothing(cards, file):
    root, project = cards
    reference = recorded(root, project)
    remarks = [said(reference, 1, id="a1", frame=2, text="Late")], [said(reference, 1, verdict="approved")]
    assert holds_reply(saved_reply(file, *remarks)) and not holds_reply(root / "timing.json")
    assert len(import_reply(root, file).added) == 2
    after = request_changes(root, reference.id, "Sam")
    again = import_reply(root, saved_reply(file, *remarks, by="Pat Smith"))
    assert (again.added, len(again.known), again.refused) == ([], 2, [])
    assert load_reference(root, reference.id) == after


def test_a_decision_stays_with_the_capture_that_was_seen(cards, file):
    root, project = cards
    saved_reply(file, decisions=[said(recorded(root, project), 1, verdict="approved")])
    newer = recorded(root, project, content=b"newer")
    assert import_reply(root, file).added == [f"{newer.id} v1 approved (there is a newer version)"]
    reference = load_reference(root, newer.id)
    assert (reference.approved.number, reference.current.number, reference.status) == (1, 2, "candidate")


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"sha256": "0" * 64}, "another capture"),
        ({"reference": "VIS-OTHER-WIN-01"}, "no reference"),
    ],
)
def test_what_is_about_another_capture_is_named_and_the_rest_applied(cards, file, wrong, cause):
    root, project = cards
    reference = recorded(root, project)
    notes = [said(reference, 1, id=name, frame=1, text=name) for name in "ab"]
    saved_reply(file, [notes[0] | wrong, notes[1]], [said(reference, 1, verdict="approved") | wrong])
    assert [cause in line for line in import_reply(root, file).refused] == [True, True]
    assert [entry.text for entry in load_reference(root, reference.id).history] == ["b"]


def test_a_late_file_is_recorded_and_does_not_overrule_a_decision_among_more_versions(cards, file):
    root, project = cards
    saved_reply(file, decisions=[said(recorded(root, project), 1, verdict="approved")])
    reference = approve(root, recorded(root, project, content=b"newer").id, "Sam")
    imported = import_reply(root, file)
    assert imported.refused == [] and "Sam's approval of v2, which stands" in imported.notices[0]
    reference = load_reference(root, reference.id)
    assert (reference.approved.number, [each.by for each in reference.decisions]) == (2, ["Sam", "Pat"])


@pytest.mark.parametrize("order", [1, -1])
def test_old_files_of_two_reviewers_are_a_dispute_and_those_of_one_a_change_of_mind(cards, file, order):
    root, project = cards
    for phase, people, status in (("flop", ("Sam", "Pat"), "candidate"), ("win", ("Pat", "Pat"), "approved")):
        reference = recorded(root, project, recipe_of(project, phase, last_ms=300))
        words = [{"verdict": "changes-requested"}, {"verdict": "approved", "at": "2021-01-01T00:00:00Z"}]
        for by, word in list(zip(people, words, strict=True))[::order]:
            imported = import_reply(root, saved_reply(file, [], [said(reference, 1, **word)], by))
        reference = load_reference(root, reference.id)
        assert (reference.status, len(reference.decisions)) == (status, 2)
        assert any("disputed" in line for line in imported.notices) == (status == "candidate")


def test_what_the_first_release_imported_is_not_added_again(cards, file):
    root, project = cards
    reference = recorded(root, project)
    note, decision = said(reference, 1, id="a1", frame=2, text="Late"), said(reference, 1, verdict="approved")
    about = {key: note[key] for key in ("version", "sha256", "at")} | {"by": "Pat"}
    history = [
        about | {"kind": "note", "id": "a1", "text": "Late", "frame": 2},
        about | {"kind": "decision", "verdict": "approved", "comment": "", "newest_seen": 1},
    ]
    path = record_path(root, reference.id)
    path.write_text(text := json.dumps(json.loads(path.read_text("utf-8")) | {"history": history}), "utf-8")
    assert len(import_reply(root, saved_reply(file, [note], [decision])).known) == 2
    (notice,) = import_reply(root, saved_reply(file, [], [decision])).notices
    assert "the note on frame 3 by Pat stays on record" in notice
    assert path.read_text("utf-8") == text


def test_a_remark_follows_its_capture_when_it_is_renumbered(cards, file):
    root, project = cards
    first = recorded(root, project)
    recorded(root, project, content=b"newer")
    twin = recorded(root, project, recipe_of(project, scenario="tie", last_ms=300), content=b"newer")
    assert twin.id != first.id
    twin_at = {"added_at": twin.version().at.isoformat()}
    remarks = [
        said(load_reference(root, first.id), 2, id="a", frame=0, text="Was v1") | {"version": 1},
        said(twin, 1, id="b", frame=0, text="Was the first ID", **twin_at)
        | {"reference": first.id, "version": 2},
    ]
    added = import_reply(root, saved_reply(file, remarks)).added
    assert f"(the page called it {first.id} v2)" in added[1]
    found = [
        (each.version, each.text) for ref in (first, twin) for each in load_reference(root, ref.id).notes
    ]
    assert found == [(2, "Was v1"), (1, "Was the first ID")]


def test_an_approval_of_a_stale_capture_says_so(cards, file):
    root, project = cards
    saved_reply(file, decisions=[said(recorded(root, project), 1, verdict="approved")])
    assert import_reply(root, file).notices == []
    save_project(edited(project, {GRAVITY: 420}), root, project)
    (notice,) = import_reply(root, file).notices
    assert "approved but stale" in notice and "gravityY 300 → 420" in notice


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not valid JSON"),
        ("[]", "is not a review"),
        ('{"kind": "winstage-review", "by": " ", "notes": [], "decisions": []}', "by: "),
        ('{"kind": "winstage-review", "format": 3}', "update Winstage"),
    ],
)
def test_another_kind_of_file_is_refused(tmp_path, file, text, cause):
    file.write_text(text, "utf-8")
    with pytest.raises(InputError, match=f"reply.json: .*{cause}"):
        import_reply(tmp_path, file)


def test_a_reply_may_come_back_as_a_block_of_code(tmp_path):
    path = saved_reply(tmp_path / "pasted.txt", by="Zoë")
    path.write_text(f"```json\n{path.read_text('utf-8')}\n```\n", "utf-8")
    assert holds_reply(path) and read_reply(path).by == "Zoë"


def test_many_remarks_are_saved_at_once_and_a_bad_one_is_refused_alone(cards, file, monkeypatch):
    root, project = cards
    reference, saves = recorded(root, project), []
    notes = [said(reference, 1, id=f"n{number}", text="More coins", frame=0) for number in range(30)]
    notes[7]["frame"] = 10**6
    monkeypatch.setattr(replies, "save", lambda *given: saves.append(store.save(*given)))
    result = import_reply(root, saved_reply(file, notes))
    assert (len(result.added), len(result.refused), len(saves)) == (29, 1, 1)
    assert len(load_reference(root, reference.id).notes) == 29
