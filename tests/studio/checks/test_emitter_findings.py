import json
import subprocess
import sys

import pytest
from PIL import Image

from studio.base.time import MS
from studio.project.edits import ABSENT, edited
from studio.project.media import Media
from tests.samples import played, sample, sample_root
from tests.studio.checks.traps import emitter_findings

PRESET = ("presets", "coin_spill")
BOX = {"shape": "rectangle", "x": 0, "y": 0, "width": 50, "height": 50}
LINE = {"shape": "line", "x1": 0, "y1": 0, "x2": 9, "y2": 9}
SPIN = [{"key": "spin", "frames": [0, 1, 2]}]


def project_with(config, **parts):
    return edited(sample(), {PRESET: {"config": {"frequency": 25} | config, **parts}})


def found(source, root=None):
    project = getattr(source, "project", source)
    return emitter_findings(source, Media(root or sample_root(), project.assets.assets))


TRAPS = [
    ("fixed-tilt", "rotate", {"rotate": {"min": -40, "max": 40}}, {}),
    ("angle-ignored", "angle", {"angle": 270, "speedY": -100}, {}),
    ("angle-ignored", "angle", {"angle": 270, "speed": 100, "radial": False}, {}),
    ("speed-beside-axes", "speed", {"speed": 100, "speedX": 5}, {}),
    ("ignored-under-move-to", "speed", {"speed": 100, "moveToX": 5, "moveToY": 5}, {}),
    ("half-a-target", "moveToY", {"moveToY": 5}, {}),
    ("shared-target", "moveToX", {"moveToX": {"min": 0, "max": 90}, "moveToY": 5}, {}),
    ("acceleration-off", "accelerationY", {"accelerationY": {"min": 0, "max": 400}}, {}),
    ("acceleration-off", "accelerationX", {"accelerationX": {"start": 0, "end": -900}}, {}),
    ("empty-edge", "emitZone", {"emitZone": {"type": "edge", "source": BOX}}, {}),
    ("unused-zones", "emitZone", {"emitZone": [{"source": BOX}, {"source": LINE}]}, {}),
    ("line-death-zone", "deathZone", {"deathZone": {"source": LINE}}, {}),
    ("nothing-to-bounce-off", "bounce", {"bounce": 0.5}, {}),
    ("whole-numbers-only", "alpha", {"alpha": {"random": [0.2, 0.8]}}, {}),
    ("fixed-at-birth", "lifespan", {"lifespan": {"start": 1100, "end": 200}}, {}),
    ("ease-ignored", "scale", {"scale": {"min": 1, "max": 2, "ease": "Quad"}}, {}),
    ("unknown-ease", "alpha", {"alpha": {"start": 1, "end": 0, "ease": "easeOutQuad"}}, {}),
    ("unknown-ease", "colorEase", {"colorEase": "wobble"}, {}),
    ("packed-tint", "tint", {"tint": {"start": 0xFF0000, "end": 0xFF}}, {}),
    ("packed-tint", "tint", {"tint": {"min": 0xFF, "max": 0xFF0000}}, {}),
    ("tint-ignored", "tint", {"tint": 0xFF, "color": [0, 0xFF]}, {}),
    ("canvas-ignores-tint", "tint", {"tint": 0xFF0000}, {}),
    ("canvas-only-blend", "blendMode", {"blendMode": "OVERLAY"}, {}),
    ("scale-overrides", "scaleY", {"scale": 1, "scaleY": 2}, {}),
    ("every-frame", "frequency", {"frequency": 0}, {}),
    ("reserve-fills-pool", "reserve", {"reserve": 10, "maxParticles": 10}, {}),
    ("reserve-fills-pool", "reserve", {"reserve": 20, "maxParticles": 10}, {}),
    ("pool-limit", "maxParticles", {"maxParticles": 10}, {}),
    ("anim-ignored", "anim", {"anim": "spin", "frame": 1}, {"anims": SPIN}),
    ("missing-frames", "frame", {"frame": {"frames": [1, "gem"], "cycle": True}}, {}),
    ("missing-frames", "anim", {"anim": "spin"}, {"anims": [{"key": "spin", "frames": ["a", "b"]}]}),
    ("missing-texture", "texture", {}, {"texture": "gems"}),
]


@pytest.mark.parametrize(("rule", "key", "config", "parts"), TRAPS)
def test_a_trap_is_found_at_its_key_and_each_fix_clears_it(rule, key, config, parts):
    project = project_with(config, **parts)
    (finding,) = [each for each in found(project) if each.rule == rule]
    assert finding.path[-1] == key
    assert finding.fixes
    for fix in finding.fixes:
        assert rule not in [each.rule for each in found(edited(project, fix.changes))], fix.title


@pytest.mark.parametrize(
    "config",
    [
        {"angle": {"min": 200, "max": 340}, "speed": 300, "rotate": {"min": 0, "max": 360}},
        {"accelerationY": {"min": 0, "max": 400}, "accelerationX": 1},
        {"accelerationY": {"values": [0, 400]}},
        {"alpha": {"start": 1, "end": 0, "ease": "quad.out"}, "delay": {"random": [0, 80]}},
        {"emitZone": {"type": "edge", "source": BOX, "quantity": 8}, "frame": [0, "1", 9]},
    ],
)
def test_sound_configs_have_no_findings(config):
    assert found(project_with(config)) == []


def test_an_unknown_ease_is_given_the_name_that_was_meant():
    (finding,) = found(project_with({"alpha": {"start": 1, "end": 0, "ease": "easeInOutQuad"}}))
    assert finding.fixes[0].title == "Use Quad.easeInOut"


def test_rotated_frames_are_named(tmp_path):
    Image.new("RGBA", (16, 8), "gold").save(tmp_path / "a.png")
    frames = {
        name: {"frame": {"x": x, "y": 0, "w": 8, "h": 8}, "rotated": name == "turned"}
        for name, x in (("upright", 0), ("turned", 8))
    }
    (tmp_path / "a.json").write_text(json.dumps({"frames": frames, "meta": {"image": "a.png"}}))
    project = edited(project_with({"frame": list(frames)}), {("assets", "assets", "coins", "file"): "a.json"})
    (finding,) = found(project, tmp_path)
    assert (finding.rule, "turned" in finding.message) == ("rotated-frames", True)
    assert found(edited(project, finding.fixes[0].changes), tmp_path) == []


def in_sight(project, **options):
    return [each for each in found(played(project=project, **options)) if each.rule == "hidden-in-sight"]


def test_coins_in_sight_at_the_hide_are_counted_by_simulating():
    """Phaser has 123 of the coin spill's coins alive at 5,000 ms, and these never leave the middle."""
    still = {"lifespan": 4000, "quantity": 3}
    project = project_with(still)
    (finding,) = in_sight(project)
    assert finding.message.startswith("In landscape, 123 particles")
    assert len(finding.fixes) == 3
    for fix in finding.fixes:
        assert not in_sight(edited(project, fix.changes)), fix.title
    for gone in ({"gravityY": 2000}, {"alpha": 0.05}, {"scale": 0}):
        assert not in_sight(project_with(still | gone))
    assert not in_sight(project, skips_ms=[played().emitters[0].start // MS + 1000])


def test_the_sample_accepts_only_its_tilt_and_its_fade_clears_the_portrait_stage():
    asked = edited(sample(), {(*PRESET, "accepted"): []})
    assert [(each.rule, each.severity) for each in found(asked)] == [("fixed-tilt", "note")]
    assert not found(played(orientation="portrait"))
    assert in_sight(edited(sample(), {(*PRESET, "config", "alpha"): ABSENT}), orientation="portrait")


def test_importing_the_checks_loads_no_numba():
    code = "import sys, studio.checks.emitters.traps; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
