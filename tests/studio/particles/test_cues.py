import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.particles.cues import played
from studio.particles.limits import most_alive
from studio.particles.preset import Preset, longest_life_ms
from studio.particles.simulation import Simulation
from tests.phaser.random_presets import random_preset


def play(preset, stop_step=None, rate=60):
    made, actions = played(preset, stop_step)
    return Simulation(made, ["0"], seed=3, rate=rate, x=400, y=300, actions=actions)


def counts(config, stop_step=None):
    return play(Preset(config={"lifespan": 9000} | config), stop_step).alive_counts(200).tolist()


@pytest.mark.parametrize("switch", ["emitting", "active", "visible"])
@pytest.mark.parametrize("value", [True, False])
def test_the_spill_emits_240_coins_between_its_cues_whatever_its_switches_say(switch, value):
    alive = counts({"quantity": 3, "frequency": 25, switch: value}, 120)
    assert (alive[:3], alive[120], alive[-1]) == ([0, 0, 3], 240, 240)


def test_duration_and_stop_after_end_a_flow_before_its_stop():
    assert counts({"duration": 490}, 120)[-1] == 30
    assert counts({"stopAfter": 7}, 120)[-1] == 7
    assert counts({"duration": 490}, 10)[-1] == 10


def test_a_burst_explodes_once():
    assert set(counts({"frequency": -1, "quantity": 50}, 0)) == {50}


@pytest.mark.parametrize("frequency", [-1, 0])
def test_advance_runs_with_the_wells_in_place(frequency):
    preset = Preset(config={"advance": 490, "frequency": frequency}, gravity_wells=[{"x": 500, "power": 1}])
    state = play(preset).at(0)
    assert len(state) == (1 if frequency else 30)
    assert state.x[0] > 1


def test_a_burst_tests_its_death_zones_where_it_stands():
    around = {"type": "onLeave", "source": {"shape": "circle", "x": 400, "y": 300, "radius": 50}}
    assert counts({"frequency": -1, "quantity": 5, "deathZone": around})[0] == 5


@given(st.integers(0, 10_000), st.sampled_from([30, 60, 144]))
def test_no_particle_outlives_the_longest_life(seed, rate):
    preset = random_preset(seed)
    end = 70 + math.floor(longest_life_ms(preset) * rate / 1000)
    assert len(play(preset, 70, rate).at(end)) == 0


@given(st.integers(0, 10_000))
def test_the_limit_is_judged_on_an_upper_bound(seed):
    preset = random_preset(seed)
    assert play(preset).alive_counts(400).max() <= most_alive(preset.config)
