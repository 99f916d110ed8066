"""Pixi's configs. The expected values follow from the source of @pixi/particle-emitter 5."""

import json

import pytest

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


@pytest.mark.parametrize("lifetime", [None, 3, {"min": "a", "max": 1}, {"max": 1}])
def test_a_broken_config_gives_a_reason(lifetime):
    assert "the Pixi config" in read(pixi({}, lifetime=lifetime)).problems[0].cause
