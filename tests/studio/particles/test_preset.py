import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from studio.base.errors import InputError
from studio.base.model import validate
from studio.particles.keys import KEYS, Form, form_of
from studio.particles.preset import Preset
from studio.particles.simulation import Simulation
from tests.phaser.random_presets import random_preset

CIRCLE = {"shape": "circle", "x": 0, "y": 0, "radius": 5}


def test_a_preset_dumps_back_as_it_was_given():
    data = {
        "format": 2,
        "texture": "stars",
        "about": "",
        "config": {"speedY": {"max": 1, "min": -2.5}, "anim": "spin", "alpha": 1, "lifespan": 1000.0},
        "anims": [{"frames": [0, "b"], "key": "spin"}],
        "gravity_wells": [{"power": 2}],
    }
    data["accepted"] = ["fixed-tilt"]
    assert json.dumps(validate(Preset, data).model_dump()) == json.dumps(data)


@pytest.mark.parametrize(
    ("value", "form"),
    [
        (2.5, Form.FIXED),
        ([1], Form.LIST),
        ({"start": 0, "end": 1, "steps": 2, "ease": "Quad"}, Form.STEPPED),
        ({"start": 0, "end": 1, "min": 0, "max": 1, "random": True}, Form.EASED),
        ({"min": 0, "max": 1, "ease": "Quad"}, Form.RANGE),
        ({"random": [0, 1]}, Form.RANDOM_INT),
        ({"values": [0, 1]}, Form.CURVE),
        ({"start": 0}, None),
        (True, None),
        ("3", None),
    ],
)
def test_the_first_form_that_fits_wins(value, form):
    assert form_of(value) is form


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"lifeSpan": 5}, "config.lifeSpan: is not a known key; did you mean lifespan?"),
        ({"emitCallback": "f"}, "config.emitCallback: needs the game's own code"),
        ({"lifespan": "4000"}, "config.lifespan: should be a number, not '4000'"),
        ({"lifespan": -1}, "config.lifespan: should be from 0 to 3,600,000"),
        ({"x": float("nan")}, "config.x: should be from"),
        ({"x": 10**400}, "config.x: should be from"),
        ({"x": None}, "config.x: should be a number"),
        ({"x": []}, "config.x: has 0 entries"),
        ({"x": {"min": 1}}, "config.x: needs start and end"),
        ({"x": {"min": 1, "max": True}}, "config.x.max: should be a number"),
        ({"speed": {"values": [1, 2]}}, "config.speed: is fixed at birth"),
        ({"x": {"start": 1, "end": 1, "steps": 4}}, "config.x: steps from a value to itself"),
        ({"x": {"start": 0, "end": 1, "steps": 0}}, "config.x.steps: should be from 1"),
        ({"quantity": {"start": 5, "end": 1, "steps": 2, "yoyo": True}}, "grow without limit"),
        ({"x": {"start": 0, "end": 1, "ease": "Stepped", "easeParams": [0]}}, "divide by zero"),
        ({"x": {"values": [0, 1, 2, 3, 0], "interpolation": "catmull", "ease": "Elastic"}}, "overshoots"),
        ({"scaleX": {"values": [0, 1]}, "scale": {"start": 0, "end": 1}}, "config.scaleX: is a curve"),
        ({"y": {"values": [0, 1]}, "sortProperty": "y"}, "config.sortProperty: sorts by y"),
        ({"color": 0xFF0000}, "config.color: should be a list"),
        ({"blendMode": "add"}, "config.blendMode: should be one of NORMAL, ADD"),
        ({"emitting": 1}, "config.emitting: should be true or false"),
        ({"anim": "spin"}, "config.anim: 'spin' is not among"),
        ({"texture": "other"}, "config.texture: differs"),
        ({"frame": {"cycle": True}}, "config.frame.frames: is missing"),
        ({"bounds": {"x": 0, "y": 0, "w": 5}}, "config.bounds.height: is missing"),
        ({"emitZone": [{"source": {"x": 0}}]}, "config.emitZone.0.source.shape: should be one of"),
        ({"emitZone": {"type": "edge", "source": CIRCLE, "quantity": 0}}, "needs a quantity or stepRate"),
        ({"emitZone": {"type": "edge", "source": CIRCLE, "quantity": 0, "stepRate": 1e-9}}, "10,000 points"),
        ({"frequency": 1e-9}, "config.frequency: should be -1"),
        ({"timeScale": 0}, "config.timeScale: should be from 0.01"),
        ({"quantity": 5000, "frequency": 1}, "particles alive; the limit is 200,000"),
        ({"quantity": 100_000, "frequency": 1, "maxAliveParticles": 5}, "particles a frame"),
        ({"quantity": 2000, "advance": 60_000}, "config.advance: is too long"),
    ],
)
def test_a_bad_config_is_refused_with_its_key_and_the_reason(config, message):
    with pytest.raises(InputError) as refusal:
        validate(Preset, {"config": config}, "coins.json")
    assert str(refusal.value).startswith("coins.json: config")
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"anims": [{"key": "a", "frames": []}]}, "anims.0.frames"),
        ({"anims": [{"key": "a", "frames": [0], "frameRate": 0}]}, "anims.0.frameRate"),
        ({"anims": [{"key": "a", "frames": [0]}] * 2}, "anims.1.key"),
        ({"gravity_wells": [{"strength": 1}]}, "gravity_wells.0.strength"),
    ],
)
def test_bad_animations_and_wells_are_refused(parts, message):
    with pytest.raises(InputError, match=message):
        validate(Preset, {"config": {}} | parts)


@pytest.mark.parametrize("limit", [{"maxAliveParticles": 500}, {"stopAfter": 500}, {"duration": 100}])
def test_a_heavy_flow_that_limits_itself_is_accepted(limit):
    heavy = {"quantity": 100, "frequency": 1, "lifespan": 10_000}
    with pytest.raises(InputError):
        validate(Preset, {"config": heavy})
    assert validate(Preset, {"config": heavy | limit}).config == heavy | limit


def test_a_blend_mode_may_be_a_number():
    modes = [Preset(config=config).blend_mode for config in ({}, {"blendMode": 1}, {"blendMode": "SCREEN"})]
    assert modes == ["NORMAL", "ADD", "SCREEN"]


_WORDS = st.sampled_from(
    ["start", "end", "min", "max", "steps", "random", "values", "ease", "shape", "source", "frames", "edge"]
)
_JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 50) | st.floats() | _WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_WORDS, inner, max_size=3),
    max_leaves=6,
)


@settings(max_examples=300)
@given(st.integers(0, 50), st.sampled_from(list(KEYS)), _JUNK)
def test_any_value_is_either_refused_or_runs(seed, key, junk):
    data = random_preset(seed).model_dump()
    data["config"][key] = junk
    with suppress(InputError):
        state = Simulation(validate(Preset, data), "ab", seed=1, rate=60, x=0, y=0).at(3)
        assert {*state.frame} <= {0, 1}
