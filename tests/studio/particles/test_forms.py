import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.particles.actions import Action
from studio.particles.forms import in_form, over_life
from studio.particles.keys import KEYS, Form, form_of, numbers_of
from studio.particles.preset import Preset
from studio.particles.simulation import Simulation

OFFERED = [form for form in Form if form is not Form.RANDOM_INT]


@given(
    st.lists(st.integers(-500, 500), min_size=1, max_size=5), st.lists(st.sampled_from(OFFERED), max_size=6)
)
def test_any_chain_of_forms_stays_valid_and_within_the_first_numbers(numbers, forms):
    value = numbers
    for steps, form in enumerate(forms, 1):
        value = in_form(value, form, KEYS["rotate"])
        assert form_of(Preset(config={"rotate": value}).config["rotate"]) is form
        assert all(min(numbers) <= number <= max(numbers) + steps for number in numbers_of(value))


def test_a_range_becomes_its_middle_and_a_fade_keeps_its_ease():
    assert in_form({"min": -350, "max": -100}, Form.FIXED, KEYS["speedY"]) == -225
    fade = {"start": 1, "end": 0, "ease": "Quint.easeIn"}
    assert in_form(fade, Form.CURVE, KEYS["alpha"]) == {"values": [1, 0.5, 0], "ease": "Quint.easeIn"}


@pytest.mark.parametrize("interpolation", ["linear", "bezier", "catmull"])
@pytest.mark.parametrize("ease", ["Linear", "Back.easeInOut"])
@pytest.mark.parametrize("values", [[0, 90, 20, 60], [10, 90, 40, 10]])
def test_the_drawn_curve_is_the_simulated_one(interpolation, ease, values):
    value = {"values": values, "interpolation": interpolation, "ease": ease}
    preset = Preset(config={"x": value, "lifespan": 1000, "frequency": -1})
    simulation = Simulation(preset, (), seed=1, rate=50, x=0, y=0, actions=[Action(0, "explode")])
    for step in range(1, 50):
        assert over_life(value, (step - 1) / 50) == pytest.approx(simulation.at(step).x[0], abs=1e-6)
