"""Importing what the review page saved."""

import pytest

from studio.base.errors import InputError
from studio.handoff.replies import holds_reply, import_reply
from studio.references.review import approve, request_changes
from studio.references.store import load_reference
from tests.handing_off import said, saved_reply
from tests.referencing import recorded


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
        ({"version": 7}, "no version 7"),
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


def test_a_late_file_does_not_overrule_a_later_decision(cards, file):
    root, project = cards
    saved_reply(file, decisions=[said(recorded(root, project), 1, verdict="approved")])
    reference = approve(root, recorded(root, project, content=b"newer").id, "Sam")
    assert "Sam has decided on v2 since" in import_reply(root, file).refused[0]
    assert load_reference(root, reference.id) == reference


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not valid JSON"),
        ("[]", "is not a review"),
        ('{"kind": "winstage-review", "by": " ", "notes": [], "decisions": []}', "by: "),
        ('{"kind": "winstage-review", "format": 2}', "update Winstage"),
    ],
)
def test_another_kind_of_file_is_refused(tmp_path, file, text, cause):
    file.write_text(text, "utf-8")
    with pytest.raises(InputError, match=f"reply.json: .*{cause}"):
        import_reply(tmp_path, file)
