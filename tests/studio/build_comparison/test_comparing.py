"""Each recording is a capture of an edited project, whose own timeline is the truth."""

import os
from dataclasses import replace
from random import Random

import pytest

from studio.base.errors import InputError
from studio.project.edits import edited
from studio.references.build_result_words import causes
from studio.references.store import load_reference
from tests.ffmpeg import ffmpeg
from tests.referencing import new_project
from tests.samples import rule_path, winstage
from tests.screen_recordings import (
    Screen,
    build,
    compared,
    errors_in_frames,
    random_durations,
    random_screen,
    reference_of,
    retimed,
)

pytestmark = pytest.mark.usefixtures("qapp")

ROUNDS = (
    ("cards", "no-win"),
    ("slot", "line-win"),
    ("wheel", "no-win"),
    ("slot", "anticipation-miss"),
    ("cards", "win"),
    ("slot", "cascade"),
    ("wheel", "big-win"),
    ("slot", "big-win"),
)
SCREEN = Screen(lead_ms=400)


def verdicts(timed):
    return {each.name: each.verdict for each in timed}


@pytest.fixture(scope="module")
def slow_server(qapp, tmp_path_factory):
    """A slot whose reels spin for 400 ms more, and its reference."""
    folder = tmp_path_factory.mktemp("slow")
    root, project = new_project(folder / "slot", "slot")
    truth = build(root, retimed(project, {"spin_loop.least_ms": 700}), "line-win", folder / "clean.mp4")
    return root, reference_of(root, project, "line-win"), truth


@pytest.mark.parametrize("seed", range(int(os.environ.get("WINSTAGE_BUILD_SEEDS", "3"))))
def test_a_time_that_is_told_is_within_two_frames(tmp_path, seed):
    random, (template, scenario) = Random(seed), ROUNDS[seed % len(ROUNDS)]
    root, project = new_project(tmp_path / "game", template)
    changed = retimed(project, random_durations(random, project, scenario, 2))
    truth, screen = build(root, changed, scenario, tmp_path / "clean.mp4"), random_screen(random)
    video = screen.record(truth.path, tmp_path / random.choice(("screen.mp4", "screen.webm")))
    result = compared(root, reference_of(root, project, scenario), video)
    assert {
        name: frames for name, frames in errors_in_frames(result, truth, screen).items() if frames > 2
    } == {}
    assert "missing" not in verdicts(result.phases).values()
    assert sum(each.found_ms is None for each in result.phases) <= 2
    assert screen.sound == any(each.found_ms is not None for each in result.sounds)


def test_it_names_what_is_late_and_why(slow_server, tmp_path):
    root, reference, truth = slow_server
    result = compared(root, reference, SCREEN.record(truth.path, tmp_path / "screen.mp4"))
    assert max(errors_in_frames(result, truth, SCREEN).values()) <= 2
    said = verdicts(result.phases)
    assert (said["spin_start"], said["reel_stop"], said["line_win"]) == ("on time", "late", "late")
    assert [each.verdict for each in result.sounds[:3]] == ["on time", "on time", "late"]
    (cause,) = causes(result)
    assert "spin_loop take" in cause
    assert result.outcome == "differs"
    left, top, across, down = SCREEN.game
    assert result.box == pytest.approx(
        (left / 640, top / 400, (left + across) / 640, (top + down) / 400), abs=0.004
    )
    assert dict(result.drift)[max(dict(result.drift))] == pytest.approx(400, abs=2 * SCREEN.frame_ms)


def test_another_round_may_come_first(slow_server, tmp_path):
    root, reference, truth = slow_server
    other = build(
        root, new_project(tmp_path / "slot", "slot")[1], "multi-line", tmp_path / "other.mp4", fps=30
    )
    joined = "[0:v]fps=60[v];[v][0:a][1:v][1:a]concat=v=1:a=1"
    ffmpeg(
        "-i",
        other.path,
        "-i",
        truth.path,
        "-filter_complex",
        joined,
        "-preset",
        "ultrafast",
        tmp_path / "both.mp4",
    )
    screen = replace(SCREEN, lead_ms=0, variable=True)
    result = compared(root, reference, screen.record(tmp_path / "both.mp4", tmp_path / "screen.mkv"))
    assert max(errors_in_frames(result, truth, replace(screen, lead_ms=other.end_ms)).values()) <= 2
    assert not result.notices


def test_a_recording_that_is_cut_short_misses_nothing(slow_server, tmp_path):
    root, reference, truth = slow_server
    ffmpeg("-i", truth.path, "-t", f"{round(truth.phases['line_win']) + 500}ms", tmp_path / "short.mp4")
    result = compared(root, reference, tmp_path / "short.mp4", tolerance_ms=1000)
    said = verdicts(result.phases)
    assert (said["line_win"], said["total_win"], said["ready[2]"]) == ("on time", "unknown", "unknown")
    assert "missing" not in verdicts(result.sounds).values()
    assert result.outcome == "incomplete"


@pytest.mark.parametrize("source", ["testsrc2=s=640x360:d=3", "color=black:s=640x360:d=3", "still"])
def test_it_cannot_tell_from_a_video_that_does_not_play_the_reference(slow_server, tmp_path, source):
    root, reference, truth = slow_server
    frozen = "-i", truth.path, "-an", "-vf", "trim=end_frame=1,tpad=stop_duration=8:stop_mode=clone"
    ffmpeg(*(frozen if source == "still" else ("-f", "lavfi", "-i", source)), tmp_path / "other.mp4")
    result = compared(root, reference, tmp_path / "other.mp4")
    assert (result.offset_ms, result.outcome) == (None, "not found")
    assert {(each.found_ms, each.verdict) for each in (*result.phases, *result.sounds)} == {(None, "unknown")}


def test_a_celebration_that_never_comes_is_missing(tmp_path):
    root, project = new_project(tmp_path / "slot", "slot")
    reference = reference_of(root, project, "big-win", "line_win", "ready[2]")
    plain = edited(project, {rule_path("big_win.enabled"): False})
    truth = build(root, plain, "big-win", tmp_path / "clean.mp4", first_ms=1000)
    result = compared(root, reference, SCREEN.record(truth.path, tmp_path / "screen.mp4"))
    said = verdicts(result.phases)
    assert (said["line_win"], said["big_win"], said["big_win_hold"]) == ("on time", "missing", "missing")
    assert verdicts(result.sounds)["big_win"] == "missing"
    assert max(errors_in_frames(result, truth, SCREEN).values()) <= 2


def test_sounds_are_judged_apart_from_the_picture(tmp_path):
    root, project = new_project(tmp_path / "cards")
    reference = reference_of(root, project, "win", "flop", "turn")
    cues = [
        row.model_copy(update={"offset_ms": 250}) if row.id == "turn_flip" else row
        for row in project.timing.cues
        if row.id != "flop_deal"
    ]
    changed = edited(project, {("timing", "cues"): [row.model_dump() for row in cues]})
    truth = build(root, changed, "win", tmp_path / "clean.mp4", 3000, 6500)
    result = compared(root, reference, SCREEN.record(truth.path, tmp_path / "screen.mp4"))
    assert {each.verdict for each in result.phases} == {"on time"}
    assert [each.verdict for each in result.sounds] == ["missing", *["on time"] * 4, "late"]
    assert result.sounds[-1].drift_ms == pytest.approx(250, abs=SCREEN.frame_ms)


def test_a_phase_that_starts_unseen_is_not_guessed(tmp_path):
    """Nothing shows where the river's rest ends, and so which of the two phases has grown."""
    root, project = new_project(tmp_path / "cards")
    reference = reference_of(root, project, "no-win", "river", "ready[2]")
    truth = build(root, retimed(project, {"river.rest_ms": 1200}), "no-win", tmp_path / "clean.mp4", 6000)
    result = compared(root, reference, SCREEN.record(truth.path, tmp_path / "screen.mp4"))
    assert verdicts(result.phases) == {"river": "on time", "settle": "unknown", "ready[2]": "late"}


def test_the_end_of_a_single_phase_is_timed_among_other_coins(tmp_path):
    root, project = new_project(tmp_path / "cards")
    truth = build(root, retimed(project, {"win.show_ms": 4400}), "win", tmp_path / "clean.mp4", 7000, fps=30)
    result = compared(
        root, reference_of(root, project, "win", "win"), SCREEN.record(truth.path, tmp_path / "s.mp4")
    )
    assert max(errors_in_frames(result, truth, SCREEN).values()) <= 2
    assert (result.end.verdict, result.end.drift_ms) == (
        "early",
        pytest.approx(-600, abs=2 * SCREEN.frame_ms),
    )


@pytest.mark.parametrize(("lead", "stagger_ms"), [("add", 450), ("clone", 300)])
def test_a_start_that_does_not_show_the_press(tmp_path, lead, stagger_ms):
    """The first card waits for one stagger. Only a cut to the game can tell that this has changed."""
    root, project = new_project(tmp_path / "cards")
    changed, screen = retimed(project, {"hole.stagger_ms": stagger_ms}), replace(SCREEN, lead=lead)
    truth = build(root, changed, "win", tmp_path / "clean.mp4", 0, 3600)
    reference = reference_of(root, project, "win", "hole", "betting[hole]")
    result = compared(root, reference, screen.record(truth.path, tmp_path / "screen.mp4"))
    assert len(errors := errors_in_frames(result, truth, screen)) == 9
    assert max(errors.values()) <= 2


def test_a_clip_alone_is_found_over_the_game(tmp_path):
    root, project = new_project(tmp_path / "cards")
    ref_id = winstage(
        "ref", "add", root, "--clip", "win", "--with", "amount=350", "--size", "64x36", "--fps", 2
    )
    truth = build(root, project, "win", tmp_path / "clean.mp4", 7000, fps=30)
    reference = load_reference(root, ref_id.stdout.split()[-1])
    result = compared(root, reference, SCREEN.record(truth.path, tmp_path / "screen.mp4"))
    assert result.offset_ms == pytest.approx(truth.phases["win"] + SCREEN.lead_ms, abs=2 * SCREEN.frame_ms)


def test_a_recorder_that_was_killed_leaves_enough(slow_server, tmp_path):
    root, reference, truth = slow_server
    whole = SCREEN.record(truth.path, tmp_path / "screen.mkv").read_bytes()
    (tmp_path / "killed.mkv").write_bytes(whole[: len(whole) * 3 // 4])
    assert (
        max(errors_in_frames(compared(root, reference, tmp_path / "killed.mkv"), truth, SCREEN).values()) <= 2
    )


def test_what_is_no_recording_is_refused(slow_server, tmp_path):
    root, reference, _ = slow_server
    (tmp_path / "text.mp4").write_text("not a video")
    ffmpeg("-f", "lavfi", "-i", "sine=d=1", tmp_path / "sound.mp4")
    ffmpeg("-f", "lavfi", "-i", "color=s=16x16:r=1:d=700", tmp_path / "long.mp4")
    for name, cause in {
        "text": "is not an MP4",
        "sound": "no moving picture",
        "long": "10 minutes",
        "no": "",
    }.items():
        with pytest.raises(InputError, match=f"{name}.mp4.*{cause}"):
            compared(root, reference, tmp_path / f"{name}.mp4")


def test_a_slow_recording_that_begins_with_the_reference_is_found(tmp_path):
    root, _ = new_project(tmp_path / "game", "slot")
    options = ("--phase", "big_win", "--to", 2000, "--fps", 10, "--size", "640x360")
    winstage("capture", root, "--scenario", "big-win", *options, "-o", video := tmp_path / "slow.mp4")
    added = winstage("ref", "add", root, "--scenario", "big-win", *options).stdout.split()[-1]
    result = compared(root, load_reference(root, added), video)
    assert abs(result.offset_ms) <= 100
    assert verdicts(result.phases) == {"big_win": "on time"}
