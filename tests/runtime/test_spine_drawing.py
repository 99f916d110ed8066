"""The studio's frames of skeletons, against Spine's own WebGL runtime in Chromium."""

import pytest

from studio.base.time import frame_start
from studio.flow.build import build_timeline
from studio.flow.lone_clip import lone_take
from studio.project.storage import load_project
from studio.project.templates import create_project
from studio.skeletons.files import VERSIONS
from tests.clip_making import with_clip
from tests.outside import shared
from tests.runtime.frames import Studio, judged
from tests.skeleton_making import needle_skel, puppet, skeleton_clip, with_skeleton, write_skeleton

LEAST_DECIBELS = 35
RATE = 60


class Trials:
    def __init__(self, site):
        create_project(root := site / "game", "cards")
        self.site, self.root, self.project, self.cases = site, root, load_project(root), []
        self.studio = Studio(site, "", root, self.project)

    def take_in(self, file):
        self.project = with_skeleton(self.root, self.project, file)
        self.studio.media.use(self.project.assets.assets)
        return self.project.assets.assets[file.stem].facts

    def add(self, key, calls, steps, zoom=1, skin="", ground=0x405060, name=""):
        """A call is a step, a track, an animation, whether it loops, its speed and its mix in seconds."""
        fields = ("track", "animation", "loop", "speed")
        plays = [
            {"at": step * 1000 / RATE, **dict(zip(fields, own, strict=True)), "mix_ms": 1000 * mix}
            for step, *own, mix in calls
        ]
        clip = skeleton_clip(key, *plays, ms=60_000, skin=skin, scale=zoom)
        timeline = build_timeline(with_clip(clip, project=self.project), lone_take("fx"))
        frames = {step: self.studio.frame(timeline, frame_start(step, RATE), ground, 99) for step in steps}
        asset = self.project.assets.assets[key]
        (self.site / "bare.rgb").write_bytes(ground.to_bytes(3))
        bare = {"file": "bare.rgb", "box": [0, 0, 1, 1], "ground": ground}
        moments = [(each or bare) | {"step": step, "ms": step} for step, each in frames.items()]
        files = {"file": f"/game/{asset.file}", "atlas": f"/game/{asset.atlas}", "size": [1280, 720]}
        names = {"pack": name or key, "clip": "+".join(each[2] for each in calls), "orientation": ""}
        self.cases.append(files | names | {"calls": calls, "skin": skin, "zoom": zoom, "moments": moments})

    def verdicts(self, version, **options):
        page = {"page": "spine-webgl.js", "name": f"spine-webgl-{version.replace('.', '')}"}
        found = judged("pixi", self.site, [each | options for each in self.cases], "playSpine", **page)
        print(
            f"{len(found)} frames", *(f"{each.decibels:.1f} dB: {each.name}" for each in found[:8]), sep="\n"
        )
        return found


def once(name, step=0):
    return (step, 0, name, False, 1, 0)


@pytest.mark.parametrize("version", VERSIONS)
def test_every_feature_is_drawn_as_spine_draws_it(qapp, spine, tmp_path, version):
    trials = Trials(tmp_path)
    for name, art in (("plain", {}), ("pma", {"premultiplied": True}), ("blocky", {"blocky": True})):
        trials.take_in(write_skeleton(tmp_path / name, name, puppet(version), **art))
        trials.add(name, [once("wave")], [0, 13, 29, 47, 80], zoom=1.3)
    trials.take_in(write_skeleton(tmp_path / "plain", "needle", needle_skel(version)))
    trials.add("needle", [once("turn")], [0, 20, 70])
    trials.add("plain", [once("hop")], [5, 20], skin="blue")
    mixed = [(0, 0, "wave", True, 1.5, 0), (20, 1, "swell", False, 1, 0.2), (50, 0, "hop", True, 0.5, 0.4)]
    mixed += [(62, 0, "wave", False, 1, 0.3), (100, 1, "", False, 1, 0.25)]
    trials.add("plain", mixed, [10, 26, 45, 56, 66, 75, 95, 108, 130])
    if version != "4.1":
        assert trials.take_in(write_skeleton(tmp_path / "plain", "swaying", puppet(version, True))).physics
        trials.add(
            "swaying", [(0, 0, "wave", True, 2, 0), (70, 0, "hop", False, 1, 0.2)], [8, 31, 64, 77, 110]
        )
    trials.add("plain", [once("wave")], [20], name="wrong")
    trials.cases[-1]["calls"] = [once("wave", 1)]
    verdicts = trials.verdicts(version)
    assert [each.name.split()[0] for each in verdicts if each.decibels < LEAST_DECIBELS] == ["wrong"]


def test_every_animation_of_a_real_slot(qapp, spine, tmp_path):
    trials = Trials(tmp_path)
    for file in sorted(shared("spine").glob("*/*.json")):
        facts = trials.take_in(file)
        for name, animation in facts.animations.items():
            zoom = min(400 / max(facts.box_of(name)[2:]), 1)
            steps = sorted({round(share * animation.ms * RATE / 1000) for share in (0.13, 0.47, 0.81)})
            # Keys lie on whole frames, where rounding would decide which attachment shows.
            trials.add(file.stem, [(0, 0, name, False, 0.997, 0)], steps, zoom, ground=0)
    verdicts = trials.verdicts("4.1")
    assert len({tuple(each.name.split()[:2]) for each in verdicts}) == 86
    assert [each for each in verdicts if each.decibels < LEAST_DECIBELS] == []
