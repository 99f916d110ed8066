"""Pixi's configs. The expected values follow from the source of @pixi/particle-emitter 5."""

import json

import numpy as np
import pytest

from tests.phaser.browser import run_in_phaser
from tests.studio.exchange.test_importer import config, problems, read, told


def pixi(behaviours, **rest):
    listed = [{"type": kind, "config": each} for kind, each in behaviours.items()]
    return json.dumps({"lifetime": {"min": 2, "max": 2}, "frequency": 0.01, "behaviors": listed} | rest)


def curve(*points):
    return {"list": [{"time": time, "value": value} for time, value in points]}


def test_the_flat_form():
    found = config("pixi-emitter.json")
    assert found.pop("rotate")["values"][0] == -80
    assert found == {
        **{"lifespan": {"min": 800, "max": 1200}, "frequency": 20, "quantity": 1, "maxAliveParticles": 300},
        **{"angle": {"min": 250, "max": 290}, "speed": 420, "gravityY": 900, "color": [0xFFD24A, 0xFF7A00]},
        **{"alpha": {"start": 1, "end": 0.2}, "scale": {"start": 0.4, "end": 0.8}, "blendMode": "NORMAL"},
    }
    assert "not to its own heading" in told("pixi-emitter.json")


def test_behaviours_in_a_games_code():
    text = pixi({"alpha": {"alpha": curve((0, 0), (0.25, 1), (1, 0))}, "wobble": {}}).replace("0.01", "RATE")
    text = f"const RATE = 1 / 50; new Emitter(box, {text} as EmitterConfigV3);"
    found = config(text)
    assert (found["frequency"], found["angle"]) == (20, 0)
    assert found["alpha"]["values"][::5][:3] == [0, 0.5, 1]
    assert "wobble: left out" in told(text)


def test_a_speed_curve_keeps_its_reach():
    slowing = {"moveSpeed": {"speed": curve((0, 300), (1, 100))}}
    jet = config(pixi(slowing | {"rotationStatic": {"min": 90, "max": 90}}))
    assert (jet["speed"], jet["gravityY"]) == (300, -100)
    assert config(pixi(slowing | {"rotationStatic": {"min": 0, "max": 360}}))["speed"] == 200


def test_one_wave_is_a_burst():
    fan = {"spawnBurst": {"start": 10, "spacing": 45}}
    found = config(pixi(fan, frequency=0.2, emitterLifetime=0.3, particlesPerWave=8))
    assert (found["frequency"], found["quantity"]) == (-1, 8)
    assert found["angle"] == {"start": 10, "end": 370, "steps": 8}


def test_a_texture_is_found_by_its_files_name():
    assert "none comes" not in told(pixi({"textureSingle": {"texture": "art/coins.png"}}))
    assert "textureSingle: left out" in told(pixi({"textureSingle": {"texture": "smoke.png"}}))


def test_an_unknown_value_is_asked_for():
    text = pixi({"alphaStatic": {"alpha": 0.5}}).replace("0.5", "FAINT")
    assert problems(text) == [(1, "alphaStatic", "FAINT")]
    assert config(text, defines={"FAINT": "0.25"})["alpha"] == 0.25


@pytest.mark.parametrize("lifetime", [None, 3, {"max": 1}])
def test_a_broken_config_gives_a_reason(lifetime):
    assert "the Pixi config" in read(pixi({}, lifetime=lifetime)).problems[0].cause


def births(shape, data):
    """In real Phaser: the x and y of sixty particles at birth, and a second later."""
    behaviours = {"spawnShape": {"type": shape, "data": data}, "moveSpeedStatic": {"min": 100, "max": 100}}
    script = """(config) => {
      for (const zone of config.emitZone) {
        const { x1, y1, x2, y2 } = zone.source;
        zone.source = new Phaser.Geom.Line(x1, y1, x2, y2);
      }
      const emitter = scene.add.particles(0, 0, 'coins', config);
      emitter.explode(60);
      return emitter.alive.map((p) => [p.x, p.y, p.x + p.velocityX, p.y + p.velocityY]);
    }"""
    return np.transpose(run_in_phaser(script, [config(pixi(behaviours))])[0])


def test_a_ring_is_filled_all_round_and_its_particles_fly_outwards():
    x, y, later_x, later_y = births("torus", {"radius": 90, "innerRadius": 60, "affectRotation": True})
    radii = np.hypot(x, y)
    assert 59.9 < radii.min() < 63 and 87 < radii.max() < 90.1
    assert np.hypot(x.mean(), y.mean()) < 3
    assert np.hypot(later_x, later_y) == pytest.approx(radii + 100, abs=0.1)


def test_a_polygons_longer_side_gets_more_particles():
    x, y, *_ = births("polygonalChain", [{"x": 300, "y": 0}, {"x": 0, "y": 0}, {"x": 0, "y": 100}])
    assert not (x * y).any()
    assert (y == 0).mean() == pytest.approx(0.75, abs=0.05)


def test_a_value_that_is_no_number_is_named():
    (problem,) = read(pixi({"alphaStatic": {"alpha": "N/A"}})).problems
    assert str(problem) == "line 1: alphaStatic: has 'N/A' where a number belongs"
