import random
import tracemalloc
from dataclasses import astuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.base.errors import InputError
from studio.base.model import validate
from studio.particles import simulation
from studio.particles.actions import Action
from studio.particles.case import FRAME_NAMES, Case, simulate_case
from studio.particles.preset import Preset
from studio.particles.simulation import Simulation
from tests.phaser.browser import PACKAGES, record
from tests.phaser.compare import difference
from tests.phaser.random_presets import random_case


def simulate(config, frame_names=FRAME_NAMES, actions=()):
    return Simulation(Preset(config=config), frame_names, seed=1, rate=60, x=0, y=0, actions=actions)


def fresh(case):
    placement = case.emitter.model_dump()
    return Simulation(case, FRAME_NAMES, seed=case.seed, rate=case.step_hz, actions=case.calls, **placement)


@pytest.mark.parametrize(("package", "seeds"), [(PACKAGES[0], range(150)), (PACKAGES[1], range(150, 200))])
def test_random_cases_equal_real_phaser(package, seeds):
    cases = [random_case(seed) for seed in seeds]
    recorded = record(cases, package)
    assert sum(max(result["alive"]) > 5 for result in recorded) > len(cases) / 2
    for seed, case, theirs in zip(seeds, cases, recorded, strict=True):
        assert difference(simulate_case(validate(Case, case)), theirs) is None, f"random_case({seed})"


@given(st.integers(0, 10_000))
def test_seeking_in_any_order_equals_playing_in_order(seed):
    case = validate(Case, random_case(seed))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(simulation, "_SPACING_OF_FEW", 32)  # The cases are short.
        playing, seeking = fresh(case), fresh(case)
    played = [playing.at(step) for step in range(case.frames + 1)]
    for step in random.Random(seed).choices(range(case.frames + 1), k=25):
        np.testing.assert_array_equal(astuple(seeking.at(step)), astuple(played[step]))
    assert seeking.alive_counts(case.frames).tolist() == [len(state) for state in played]


def test_checkpoints_stay_within_their_memory_and_still_seek_exactly(monkeypatch):
    monkeypatch.setattr(simulation, "MAX_CHECKPOINT_BYTES", 2**20)
    config = {"speed": {"min": 0, "max": 99}, "quantity": 10}
    expected = simulate(config).at(1234)
    long = simulate(config)
    tracemalloc.start()
    long.at(6000)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2 * 2**20
    np.testing.assert_array_equal(astuple(long.at(1234)), astuple(expected))


def test_a_finished_emitter_can_be_asked_about_the_far_future():
    assert len(simulate({"duration": 100}).at(10**12)) == 0


def test_a_serial_follows_its_particle():
    flow = simulate({"speedX": 60, "particleBringToTop": False, "lifespan": 500})
    before, after = flow.at(100), flow.at(101)
    shared, was, now = np.intersect1d(before.serial, after.serial, return_indices=True)
    assert len(shared) == len(before) - 1
    assert after.x[now] - before.x[was] == pytest.approx(1)
    assert after.serial[0] == 100


def test_frames_are_found_by_name_and_missing_ones_show_the_first():
    frames = {"frames": ["c", "0", 0, 7, "gone", 1], "cycle": True}
    assert simulate({"frame": frames}, ["a", "0", "c", "1"]).at(6).frame.tolist() == [2, 1, 0, 0, 0, 3]


def test_bursts_may_outgrow_the_flow():
    bursts = simulate(
        {"emitting": False}, actions=[Action(40, "explode", (900,)), Action(41, "explode", (900,))]
    )
    assert bursts.alive_counts(42).tolist() == [0] * 40 + [900, 1800, 1800]


def test_bursts_past_the_limit_are_refused(monkeypatch):
    monkeypatch.setattr(simulation, "MAX_PARTICLES", 1000)
    bursts = simulate({}, actions=[Action(5, "explode", (2000,))])
    with pytest.raises(InputError, match="more than 1,000 particles"):
        bursts.at(5)
    assert len(bursts.at(4)) == 4
