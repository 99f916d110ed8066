import json
import os
from functools import partial

import pytest

from studio.base.time import SECOND
from studio.checks.rules.flashes import flashing_rule
from studio.flashes.novelty import whole
from studio.flashes.scenarios import Playing, looks_at
from studio.play.played_scenarios import scenario_timelines
from studio.project.edits import ABSENT, edited
from studio.project.media import Media
from studio.project.storage import save_project
from studio.references.add_version import Target
from studio.references.outside_versions import add_file
from tests.referencing import captured, new_project, recipe_of
from tests.samples import sample, sample_root, winstage
from tests.strobing import strobe_clip, strobing
from tests.studio.flashes.patterns import BLACK, WHITE, picture, strobe, write
from ui.background.flash_drawing import draw


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch, qapp):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def found(project, root, draw=draw):
    return flashing_rule(draw).run(project, Media(root, project.assets.assets))


def short(project):
    return edited(project, {("scenarios", name): ABSENT for name in project.scenarios if name != "no-win"})


def test_check_fails_a_strobe_and_draws_nothing_the_second_time(tmp_path):
    root, project = new_project(tmp_path / "game")
    save_project(strobing(short(project), width=400, height=300), root, project)
    first, *others = json.loads(winstage("check", root, "--json", status=1).stdout)
    assert (first["rule"], first["severity"], first["where"]) == (
        "flashing",
        "error",
        "scenarios/no-win.json",
    )
    assert "flop has 10 luminance flashes a second" in first["message"]
    assert "Clips playing then: strobe." in first["message"]
    assert not [each for each in others if each["severity"] == "error"]

    again = winstage("check", root, status=1, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert first["message"] in again.stdout and "ui.drawing.renderer" not in again.stderr
    winstage("check", root, "--skip-flashing")


def test_what_is_safe_until_fast_play_halves_it_is_found():
    (finding,) = found(strobing(short(sample()), hz=2.5, ms=2400, width=400, height=300), sample_root())
    assert finding.moment.fast and "no-win with Fast Play" in finding.message


def test_a_rough_look_does_not_fail_what_is_just_within_the_area():
    assert not found(strobing(short(sample()), colour="#ff0000", width=144, height=144), sample_root())


def test_a_verdict_is_kept_until_a_value_or_a_picture_changes(tmp_path):
    root, project = new_project(tmp_path / "game")
    drawn = []
    check = partial(found, root=root, draw=lambda *_: drawn.append(1) or [])
    check(project), check(project)
    assert len(drawn) == 1
    check(strobing(project))
    with (root / project.assets.assets["chip"].file).open("ab") as file:
        file.write(b"\0")
    check(project)
    assert len(drawn) == 3
    for kept in (tmp_path / "cache").rglob("flashes/*.json"):
        kept.write_text("[1")
    check(project)
    assert len(drawn) == 4


def test_what_scenarios_share_is_drawn_once_and_every_phase_is_drawn():
    project = sample("slot")
    looks, played = looks_at(project), scenario_timelines(project)
    assert sum(each.length for each in looks) < sum(each.end - each.start for each in played.values()) / 2
    drawn = {
        phase.name
        for playing, (start, end) in looks
        for phase in playing.timeline(project).phases
        if start <= phase.start and phase.end <= end
    }
    assert drawn >= {phase.name for each in played.values() for phase in each.phases}
    thorough = looks_at(project, every_frame=True)
    assert all((Playing(name), whole(each)) in thorough for name, each in played.items())


def test_each_symbols_own_clip_is_drawn_wherever_it_plays():
    project = sample("slot")
    rows = [
        {"symbol": name, "clips": {"win": f"own_{name}"}} for name in ("H1", "H2", "H3", "A", "K", "Q", "W")
    ]
    clips = {("clips", row["clips"]["win"]): strobe_clip(width=120, height=120) for row in rows}
    project = edited(project, clips | {("symbols", "rows"): rows})

    def shown(timeline, start, end):
        nodes = (node for time in range(start, end, SECOND // 7) for node in timeline.frame(time))
        return {node.origin[0] for node in nodes if node.origin and node.origin[0].startswith("own_")}

    everywhere = set().union(*(shown(each, *whole(each)) for each in scenario_timelines(project).values()))
    drawn = set().union(*(shown(each.playing.timeline(project), *each.stretch) for each in looks_at(project)))
    assert len(everywhere) > 2 and drawn == everywhere


def test_references_are_judged_by_their_files(tmp_path):
    root, project = new_project(tmp_path / "game")
    flashing = strobing(project, width=500, height=400)
    video = captured(root, flashing, recipe_of(flashing, "flop", last_ms=600, fps=60))
    frames = captured(
        root, flashing, recipe_of(flashing, "flop", last_ms=600, fps=20, kind="sequence", play={"seed": 2})
    )
    calm = captured(root, project, recipe_of(project, "turn", last_ms=300))
    outside = add_file(
        root, project, Target("win"), write(tmp_path / "own.mkv", strobe(picture(BLACK), picture(WHITE)))
    )
    findings = found(project, root, lambda *_: [])
    assert {(each.severity, each.path[1]) for each in findings} == {
        ("error", each.id) for each in (video, frames, outside)
    }

    (root / calm.versions[0].file).write_bytes(b"damaged")
    (warning,) = (each for each in found(project, root, lambda *_: []) if each.severity == "warning")
    assert f"{calm.id} v1 could not be checked" in warning.message
