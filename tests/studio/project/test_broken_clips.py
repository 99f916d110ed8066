import json
import shutil
from pathlib import Path

import pytest

from studio.base.errors import InputError
from studio.project.edits import edited
from studio.project.storage import load_project, open_stored, save_edits, save_project
from studio.project.templates import create_project
from tests.clip_making import BOX, with_clip, with_row
from tests.samples import played

OLD = Path(__file__).parents[2] / "fixtures/format-1"


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize(("template", "scenario"), [("cards", "win"), ("slot", "big-win")])
def test_with_every_clip_broken_the_rest_still_plays_and_saves(template, scenario, is_old, tmp_path):
    root = tmp_path / "game"
    shutil.copytree(OLD / template, root) if is_old else create_project(root, template)
    before = load_project(root)
    project = with_row(
        with_clip({"marks": {"arrive": 5}, "layers": {"box": BOX}}, project=before),
        id="fly",
        anchor="ready.start",
        target="balance",
    )
    project = with_row(project, anchor="cue.fly.arrive", target="hud_bar")
    save_project(project, root, before)
    bad = json.dumps({"tracks": {"orb.x": {"keys": [{"ms": 0, "value": 1}]}}})
    for name in project.clips:
        (root / f"clips/{name}.json").write_text(bad)

    stored = open_stored(root)
    assert stored.broken.keys() == {f"clips/{name}.json" for name in project.clips} and not stored.gaps
    assert "fx.json: line 1: tracks.orb.x: there is no layer 'orb'" in str(stored.broken["clips/fx.json"])
    assert (stored.project.timing, stored.project.layout) == (project.timing, project.layout)
    timeline = played(
        scenario if scenario in project.scenarios else next(iter(project.scenarios)), stored.project
    )
    assert all(timeline.frame(phase.start) for phase in timeline.phases[2:])
    save_edits(edited(stored.project, {("settings", "name"): "Other"}), root, stored)
    assert (root / "clips/fx.json").read_text() == bad


@pytest.mark.parametrize(
    ("key", "words"),
    [
        (
            {"ease": "wobble"},
            "keys.0.ease: is not Hold, or one of Phaser's eases, such as Linear or Sine.easeOut",
        ),
        ({"ease": [2, 0, 1, 1]}, "keys.0.ease.0: should be less than or equal to 1, not 2"),
        ({"value": {"times": 2}}, "keys.0.value.parameter: is missing"),
        ({"ms": -1}, "keys.0.ms: should be greater than or equal to 0, not -1"),
    ],
)
def test_one_mistake_gets_one_cause_with_its_track(key, words):
    clip = {"layers": {"Mask": {}}, "tracks": {"Mask.x": {"keys": [{"ms": 0, "value": 1} | key]}}}
    with pytest.raises(InputError) as raised:
        with_clip(clip)
    assert str(raised.value) == f"clips/fx.json: tracks.Mask.x.{words}"
