"""References, from none to approved, stale and lost."""

import pytest
from PIL import Image

from studio.checks.checklist import checklist
from studio.checks.registry import RULES
from studio.project.edits import edited
from studio.project.media import Media
from studio.project.templates import create_project
from studio.references.add_version import Target
from studio.references.outside_versions import add_file, add_url
from studio.references.review import approve
from studio.references.store import record_path
from tests.samples import sample, winstage


@pytest.fixture
def root(tmp_path):
    create_project(tmp_path / "game", "cards")
    return tmp_path / "game"


def about_the_win(root, project=None):
    project = project or sample()
    rules = [rule for key, rule in RULES.items() if key.startswith("reference-")]
    findings = [each for rule in rules for each in rule.run(project, Media(root, project.assets.assets))]
    return [
        (each.rule, each.severity) for each in findings if "win" in f"{each.where} {each.message}".lower()
    ]


def test_a_capture_is_awaited_then_approved_then_stale_then_lost(root):
    assert about_the_win(root) == [("reference-awaited", "note")]
    options = ("--scenario", "win", "--phase", "win", "--fps", "2", "--size", "160x90")
    ref_id = winstage("ref", "add", root, *options).stdout.split()[-1]
    assert about_the_win(root) == [("reference-awaited", "note")]
    reference = approve(root, ref_id, "Reviewer")
    assert about_the_win(root) == []
    heavier = edited(sample(), {("presets", "coin_spill", "config", "gravityY"): 900})
    assert about_the_win(root, heavier) == [("reference-stale", "error")]
    (root / reference.approved.file).unlink()
    assert about_the_win(root) == [("reference-broken", "error")]
    record_path(root, ref_id).write_text("{")
    assert ("reference-broken", "error") in about_the_win(root)


def test_a_storyboard_is_not_enough_for_a_state_that_moves(root, tmp_path):
    Image.new("RGB", (64, 32)).save(board := tmp_path / "board.png")
    approve(root, add_file(root, sample(), Target("win"), board, "storyboard").id, "Reviewer")
    assert about_the_win(root) == [("reference-still", "error")]
    approve(root, add_url(root, sample(), Target("win"), "https://example.com/win.mp4").id, "Reviewer")
    assert about_the_win(root) == []


def test_both_items_pass_once_every_state_has_an_approved_video(root):
    for phase in sample().vocabulary.phases:
        approve(
            root, add_url(root, sample(), Target(phase), f"https://example.com/{phase}.mp4").id, "Reviewer"
        )
    states = {item.key: item.state for item in checklist(root, sample())}
    assert (states["references"], states["motion"]) == ("passed", "passed")
