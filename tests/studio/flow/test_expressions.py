"""Expressions mean what Python's do, and reach nothing but JSON."""

import random

import pytest

from studio.flow.step_visits import visit
from studio.project.flow.expression import durations_in
from studio.project.flow.values import StepFault
from studio.project.scenario import Scenario
from tests.samples import take_of
from tests.studio.flow.own_flows import with_event

EVENT = {"type": "own", "from": 3, "picks": [{"prize": 250, "box": 1}, {"prize": 50, "box": 0}]}


@pytest.fixture(scope="module")
def value():
    project = with_event({"set": {"x": 1}})
    result = {"id": 1, "cost": 20, "payout": 400, "events": [EVENT], "readable": ["__class__", "model_dump"]}
    return visit(
        project, take_of(project, Scenario(round=result)), ("flow", "events", "own", "steps", 0)
    ).value


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("event['from'] * 2", 6),
        ("sum(pick.prize for pick in event.picks if pick.box > 0)", 250),
        ("sorted(event.picks, 'box')[0].prize", 50),
        ("'×' + 2.50 + ' pays ' + money(at_bet(250))", "×2.5 pays £0.50"),
        ("paid(999)", 400),
        ("[tier(0), tier(299), tier(300), tier(2000)]", ["none", "small", "big", "epic"]),
        ("get(event, 'absent', 9) + get(event, 'from', 9)", 12),
        ("[true, null, round(2.5), decimal(1250.504)]", [True, None, 3, "1,250.5"]),
        ("module.cascade and not module.absent and switch.order == 'win_first'", True),
        ("[in_row(n, 3, 200) for n in range(3)]", [(440, 360), (640, 360), (840, 360)]),
        ("in_row(7, 8, 200)", (940, 460)),
    ],
)
def test_an_expression_has_its_value(value, text, expected):
    assert value(text) == expected


def test_arithmetic_and_logic_agree_with_python(value):
    chance = random.Random(5)

    def made(depth):
        if not depth:
            return str(chance.choice([0, 1, 2, 7, 2.5, 40]))
        first, second, third = (made(chance.randrange(depth)) for _ in range(3))
        operator = chance.choice(["+", "-", "*", "/", "//", "%", "<", ">=", "==", "!=", "and", "or"])
        forms = f"({first} {operator} {second})", f"({first} if {second} else -{third})", f"(not {first})"
        return chance.choices(forms, (4, 1, 1))[0]

    for text in (made(4) for _ in range(300)):
        try:
            expected = eval(text)
        except ZeroDivisionError:
            with pytest.raises(StepFault, match="divides by 0"):
                value(text)
        else:
            assert value(text) == expected, text


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os')",
        "open('flow.json')",
        "event.__class__",
        "round.__class__",
        "round.model_dump",
        "round['__dict__']",
        "get(reels, 'show') or reels.show",
        "reels.scene",
        "_context",
        "[_context.show for _context in [1]]",
        "money.__globals__",
        "'{0.__class__}'.format(round)",
        "f'{round}'",
        "(lambda: 1)()",
        "(x := 1)",
        "[1 for event.x in [1]]",
        "len(*[[1]])",
        "caption(**event)",
        "9 ** 9 ** 9",
        "1 << 99999",
        "'a' * 999999999",
        "[1] * 999999999",
        "999999999999 * 999999999999",
        "1e999",
        "range(999999999)",
        "1) + (2",
        "-" * 900 + "'a'",
        "(" * 400 + ")" * 399,
        "\0",
    ],
)
def test_nothing_else_can_be_reached(value, text):
    with pytest.raises(StepFault):
        value(text)


def test_durations_are_found_by_their_names():
    text = "max(fly_ms, event.wait_ms) + ms('win', 'show_ms') + flight_ms_per_1000px + caption('a', in_ms=1)"
    assert durations_in(text) == ["fly_ms", "flight_ms_per_1000px"]
