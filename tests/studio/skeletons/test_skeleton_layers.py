"""When a skeleton layer's animations and events come, and what follows them."""

import random

import numpy as np
import pytest

from studio.base.errors import InputError
from studio.base.time import MS
from studio.checks.rules import skeletons as rules
from studio.flow.build import build_timeline
from studio.flow.lone_clip import lone_take
from studio.project.changes.clip_layers import remove_layers, rename_layer
from studio.project.edits import edited
from studio.project.media import Media
from studio.skeletons import sandbox
from studio.skeletons.rig import Rig, posed
from studio.skeletons.stance import Stance, Stint
from studio.timeline.nodes import Art
from studio.timeline.posed_skeletons import with_skeletons_posed
from tests.clip_making import BOX, with_clip
from tests.skeleton_making import puppet, skeleton_clip, write_skeleton

WAVE = {"animation": "wave"}
"""It takes 1 s, and has `hit` at 250 ms."""


def played(project, clip, **options):
    return build_timeline(with_clip(clip, project=project), lone_take("fx", **options))


@pytest.mark.parametrize(
    ("plays", "hits"),
    [
        ([WAVE], [250]),
        ([WAVE | {"loop": True}], [250, 1250]),
        ([WAVE | {"loop": True, "speed": 2, "at": 600}], [725, 1225, 1725]),
        ([WAVE | {"speed": None}], [500]),
        ([{"animation": "hop"}, WAVE], [750]),
        ([{"animation": "hop"}, WAVE | {"mix_ms": 200}], [550]),
        ([WAVE, {"animation": "hop", "at": 200, "mix_ms": 300}], []),
        ([WAVE, {"animation": "hop", "at": 200, "track": 1}], [250]),
    ],
)
def test_events_are_marks_and_start_sounds(rigged, plays, hits):
    clip = skeleton_clip("puppet", *plays) | {"sounds": {"thud": {"key": "card_flip", "at": "rig_hit"}}}
    timeline = played(rigged[1], clip)
    assert [each.time / MS for each in timeline.phases[0].marks.get("rig_hit", ())] == hits
    assert [each.start / MS for each in timeline.sounds] == hits


@pytest.mark.parametrize("version", ["4.2", "4.3"])
def test_a_seek_gives_the_pose_that_playing_does_with_physics_and_mixing(spine, tmp_path, version):
    file = write_skeleton(tmp_path, "puppet", puppet(version, physics=True))
    stints = (Stint(0, 0, "wave", True, 2), Stint(2300 * MS, 0, "hop", True, 1, 400 * MS))

    def poses(times):
        rig = Rig(file, tmp_path / "art.atlas")
        stances = (Stance("", time, tuple(each for each in stints if each.start <= time)) for time in times)
        return {each.time: posed([(rig, each)])[0].bones for each in stances}

    dice = random.Random(16)
    times = sorted(dice.randrange(6000 * MS) for _ in range(120))
    forwards, jumping = poses(times), poses(dice.sample(times, 60))
    assert all(np.array_equal(forwards[time], each) for time, each in jumping.items())
    # A round of `wave` later, only physics can make a difference.
    swaying = poses([100 * MS, 600 * MS])
    assert not np.allclose(*swaying.values(), atol=0.01)


def test_its_marks_and_riders_follow_a_renamed_layer_and_go_with_it(rigged):
    rider = {"rider": BOX | {"parent": "rig", "seat": {"name": "hand"}}}
    clip = skeleton_clip("puppet", WAVE, layers=rider | {"other": BOX})
    project = with_clip(clip | {"sounds": {"thud": {"key": "card_flip", "at": "rig_hit"}}}, project=rigged[1])
    project = edited(project, rename_layer(project, "fx", "rig", "hero"))
    assert (project.clips["fx"].sounds["thud"].at, project.clips["fx"].layers["rider"].parent) == (
        "hero_hit",
        "hero",
    )
    project = edited(project, remove_layers(project, "fx", ["hero"]))
    assert [*project.clips["fx"].layers] == ["other"]
    assert all(each.at != "hero_hit" for each in project.clips["fx"].sounds.values())


def test_check_names_what_a_skeleton_lacks_and_files_that_have_changed(rigged):
    root, project = rigged
    rider = {"rider": BOX | {"parent": "rig", "seat": {"name": "tail"}}}
    project = with_clip(
        skeleton_clip("puppet", {"animation": "fly"}, skin="red", layers=rider), project=project
    )
    media = Media(root, project.assets.assets)
    (lacking,) = rules.lacks.find(project, media)
    assert all(name in lacking.message for name in ("fly", "red", "tail"))
    assert not [*rules.changed.find(project, media)]
    file = root / project.assets.assets["puppet"].file
    file.write_text(file.read_text().replace("wave", "fly"))
    assert ["puppet have changed" in each.message for each in rules.changed.find(project, media)] == [True]


def test_one_that_never_finishes_becomes_a_stand_in_and_the_others_play_on(rigged, tmp_path, monkeypatch):
    root, project = rigged
    project = edited(project, {("assets", "assets", "twin"): project.assets.assets["puppet"]})
    media = Media(root, project.assets.assets)
    # Physics is stepped from the start, so this pose is hours of work away.
    endless, quick = Stance("puppet", 10**11 * MS, (Stint(0, 0, "wave", True),)), Stance("twin", 0)
    (node,) = played(project, skeleton_clip("puppet", WAVE)).frame(0)
    assert media.rig("puppet") and media.rig("twin")
    monkeypatch.setattr(sandbox, "MOST_SECONDS", 1)
    drawn = with_skeletons_posed([node._replace(content=each) for each in (quick, endless)], media)
    assert [type(each.content) for each in drawn.nodes] == [Stance, Art]
    with pytest.raises(InputError, match="did not finish within 1 sec"):
        raise media.rig("puppet").obstacle


def test_an_answer_outlasts_the_engines_garbage_collection(spine, tmp_path):
    rig = Rig(write_skeleton(tmp_path, "puppet", puppet()), tmp_path / "art.atlas")
    answer = rig.ask("pose", (rig.number, "", [], 0))
    said = bytes(answer)
    rig.sandbox._engine.eval(f"for (let n = 0; n < 50000; n++) new Uint8Array({len(said)}).fill(255); 0")
    assert bytes(answer) == said and len(said) < 10_000
