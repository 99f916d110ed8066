"""The review page, in real Chromium."""

import pytest
from PIL import Image

from studio.base.errors import InputError
from studio.handoff.replies import import_reply
from studio.handoff.review_page import send_for_review
from studio.project.edits import edited
from studio.references.add_version import Target
from studio.references.outside_versions import add_file
from studio.references.review import add_note, approve
from studio.references.store import load_reference
from tests.handing_off import MARKUP, browse
from tests.referencing import GRAVITY, captured, new_project, recipe_of, recorded
from ui.handoff.footage import footage_of


@pytest.fixture
def cards(tmp_path):
    return new_project(tmp_path / "game")


def test_work_in_the_page_outlives_the_browser_and_comes_back_into_the_project(cards, tmp_path, qapp):
    root, project = cards
    recipe = recipe_of(project, last_ms=600)
    win = approve(root, captured(root, project, recipe).id, "Sam")
    project = edited(project, {GRAVITY: 420})
    captured(root, project, recipe, proves=MARKUP)
    add_note(root, win.id, MARKUP, MARKUP)
    flop = captured(root, project, recipe_of(project, "flop", last_ms=300, kind="storyboard"))
    page, profile, reply = tmp_path / "review.html", str(tmp_path / "profile"), tmp_path / "reply.json"
    assert send_for_review(root, project, page, footage_of).ids == [flop.id, win.id]

    changed, proves, injected = browse(
        page,
        ("until", "document.querySelector('#screens img').naturalWidth"),
        ("click", "[value=changes-requested]"),
        ("fill", "#comment", "Slower"),
        ("click", f"#queue :text('{win.id}')"),
        ("press", "Space"),
        (
            "until",
            "[...document.querySelectorAll('video')].filter((each) => each.currentTime > 0.2).length === 2",
        ),
        ("press", "Home"),
        *[("press", "ArrowRight")] * 3,
        ("fill", "#draft", MARKUP),
        ("click", "#add"),
        ("click", "[value=approved]"),
        ("press", "ArrowRight"),
        ("fill", "#draft", "Half typed"),
        ("fill", "#by", "Zoë O'Neil/QA"),
        ("reload",),
        ("text", "#changes"),
        ("text", "#proves"),
        ("count", "#run"),
        profile=profile,
    )
    assert "gravityY 300 → 420" in changed and (proves, injected) == (MARKUP, 0)
    kept = browse(page, ("value", "#draft"), ("save", str(reply)), profile=profile)
    assert kept == ["Half typed", "HEDGE-review-Zoë-O-Neil-QA.json"]

    assert import_reply(root, reply).refused == []
    win, flop = load_reference(root, win.id), load_reference(root, flop.id)
    assert (win.status, win.approval.version, win.approval.by) == ("approved", 2, "Zoë O'Neil/QA")
    assert [(each.version, each.frame, each.text) for each in win.notes[1:]] == [
        (2, 3, MARKUP),
        (2, 4, "Half typed"),
    ]
    assert [(each.verdict, each.comment) for each in flop.decisions] == [("changes-requested", "Slower")]


def test_each_step_shows_that_very_frame_of_both_versions(cards, tmp_path):
    root, project = cards
    rising = [Image.new("RGB", (65, 33), (40 * index, 0, 0)) for index in range(6)]
    gifs = {"old.gif": (rising[::-1], 60), "new.gif": (rising[:4], [60, 120, 30, 90])}
    ref_id = None
    for name, (frames, delays) in gifs.items():
        frames[0].save(tmp_path / name, save_all=True, append_images=frames[1:], duration=delays)
        ref_id = add_file(root, project, Target("win", ref_id), tmp_path / name).id
        if name == "old.gif":
            approve(root, ref_id, "Sam")
    send_for_review(root, project, page := tmp_path / "review.html", footage_of)
    seen = browse(page, *[("reds",), ("press", "ArrowRight")] * 5)
    old, new = ([round(reds[side] / 40) for reds in seen] for side in (0, 1))
    assert new == [0, 1, 2, 3, 3]
    assert (old[0], old[2], old[4]) == (5, 2, 0)


def test_a_page_past_the_limit_is_refused_with_advice(cards, tmp_path, monkeypatch):
    root, project = cards
    page = tmp_path / "review.html"
    with pytest.raises(InputError, match="no reference waits"):
        send_for_review(root, project, page, footage_of)
    monkeypatch.setattr("studio.handoff.review_page.MAX_BYTES", 2**20)
    for phase in ("flop", "win"):
        last = recorded(
            root, project, recipe_of(project, phase, last_ms=300), content=phase.encode() * 150_000
        )
    with pytest.raises(InputError, match=rf"limit of 1 MB at {last.id}\. The first 1 of the 2 .* Send fewer"):
        send_for_review(root, project, page, footage_of)
    assert not page.exists()
    assert send_for_review(root, project, page, footage_of, [last.id.lower()]).ids == [last.id]


def test_a_capture_outside_the_project_is_not_sent(cards, tmp_path):
    root, project = cards
    file = root / recorded(root, project).version().file
    file.symlink_to(file.rename(tmp_path / "outside.mp4"))
    with pytest.raises(InputError, match="leads out"):
        send_for_review(root, project, tmp_path / "review.html", footage_of)
