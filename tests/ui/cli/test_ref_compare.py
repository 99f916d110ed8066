"""`winstage ref compare`, and the evidence that it leaves."""

import json

import pytest

from studio.build_comparison.comparing import keep
from studio.references import review
from studio.references.store import load_reference
from tests.cloning import clone, pull
from tests.referencing import new_project, recorded
from tests.samples import winstage
from tests.screen_recordings import Screen, build, compared, reference_of, retimed

SCREEN = Screen(lead_ms=500, sound=False)


@pytest.fixture
def late_turn(qapp, tmp_path):
    root, project = new_project(tmp_path / "game")
    reference = review.approve(root, reference_of(root, project, "win", "flop", "turn").id, "Ann")
    truth = build(root, retimed(project, {"flop.rest_ms": 500}), "win", tmp_path / "clean.mp4", 3000, 6700)
    return root, project, reference, truth, SCREEN.record(truth.path, tmp_path / "build 7.mp4")


def test_it_fails_beyond_the_tolerance_and_keeps_the_approval(late_turn):
    root, _, reference, truth, video = late_turn
    told = json.loads(winstage("ref", "compare", root, reference.id, video, "--json", status=1).stdout)
    start, near = truth.phases["flop"], {"abs": 2 * SCREEN.frame_ms}
    assert told["offset_ms"] == pytest.approx(start + SCREEN.lead_ms, **near)
    assert [each["path"] for each in told["phases"]] == ["flop", "betting[flop]", "turn"]
    for each, late_ms in zip(told["phases"], (0, 300, 300), strict=True):
        assert each["found_ms"] == pytest.approx(truth.phases[each["path"]] - start, **near)
        assert each["expected_ms"] == pytest.approx(truth.phases[each["path"]] - start - late_ms, abs=0.1)
    assert {each["found_ms"] for each in told["sounds"]} == {None}

    lenient = winstage("ref", "compare", root, reference.id, video, "--tolerance", 400, "--no-keep")
    assert "3 phases: 3 on time." in lenient.stdout
    assert "no sound" in lenient.stderr
    (listed,) = json.loads(winstage("ref", "list", root, "--json").stdout)
    assert (listed["status"], listed["stale"], listed["version"]) == ("approved", False, 1)
    assert (
        winstage("ref", "show", root, reference.id).stdout.count("compared with build 7.mp4 (differs)") == 1
    )
    assert str(video.parent) not in (root / "references" / reference.id / "reference.json").read_text()


def test_bad_input_is_named_and_leaves_no_evidence(late_turn):
    root, _, reference, _, video = late_turn
    outside = winstage("ref", "add", root, "--phase", "win", "--file", video).stdout.split()[-1]
    for words, cause in {
        (reference.id, video, "--tolerance", "nan"): "--tolerance",
        (reference.id, video.with_name("none.mp4")): "none.mp4",
        (outside, video): "made outside the studio",
    }.items():
        assert cause in winstage("ref", "compare", root, *words, status=2).stderr
    assert load_reference(root, reference.id).comparisons == []


def test_git_merges_the_comparisons_of_two_clones(late_turn):
    theirs, project, reference, _, video = late_turn
    result, ours = compared(theirs, reference, video), clone(theirs, "ours")
    for root in (ours, theirs):
        version = recorded(root, project, reference.recipe, f"{root.name}\0".encode()).version()
        keep(root, reference.id, version, result.model_copy(update={"video": root.name}))
    pull(ours, theirs)
    merged = load_reference(ours, reference.id)
    assert [(each.result.video, each.version) for each in merged.comparisons] == [("ours", 2), ("game", 3)]
    assert {each.result.phases for each in merged.comparisons} == {result.phases}
