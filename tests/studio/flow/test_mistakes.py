"""What is named before any round is what playing one would meet."""

import pytest

from studio.flow.mistakes import mistakes
from studio.project.edits import edited
from studio.project.settings import TEMPLATES
from tests.samples import played, sample

ROUND = ("flow", "routines", "round", "steps")


def in_phase(*steps):
    return {"phase": "own", "steps": [*steps]}


def with_step(step, **routines):
    """At the end of the slot's round."""
    changes = {("flow", "routines", name): {"steps": steps} for name, steps in routines.items()}
    return edited(sample("slot"), changes | {(*ROUND, 2): step})


@pytest.mark.parametrize("template", TEMPLATES)
def test_the_templates_have_none(template):
    assert mistakes(sample(template)) == []


@pytest.mark.parametrize(
    ("step", "way", "words"),
    [
        ({"set": {"a": "1 +"}}, (), "cannot be read"),
        ({"set": {"a": "mony(1)"}}, (), "no function 'mony'; did you mean 'money'?"),
        ({"set": {"a": "payot"}}, (), "no value 'payot'"),
        ({"set": {"a": "reels.widht"}}, (), "did you mean 'width'?"),
        ({"set": {"a": "switch.speed"}}, (), "no switch 'speed'"),
        ({"set": {"a": "layer('nowhere')"}}, (), "no stage layer 'nowhere'"),
        ({"set": {"a": "ms('no_win', 'other_ms')"}}, (), "no duration other_ms"),
        ({"set": {"a": "show_ms"}}, (), "only inside one"),
        ({"set": {"payout": 1}}, (), "cannot be set"),
        ({"choose": [{"when": "false"}, {"when": "a b"}]}, ("choose", 1), "cannot be read"),
        ({"call": "spinn"}, (), "no routine 'spinn'"),
        ({"call": "round"}, (), "round calls itself"),
        ({"do": "reels.fly"}, (), "no action 'fly'"),
        ({"do": "cards.deal"}, (), "no part 'cards'"),
        ({"wait": 100}, (), "must be inside a phase"),
        ({"clip": "jackpot"}, (), "must be inside a phase"),
        ({"mark": "here"}, (), "must be inside one"),
        ({"phase": "ready"}, (), "every game has"),
        ({"repeat": "true"}, (), "no press"),
        (in_phase({"clip": "nothing"}), ("steps", 0), "no clip 'nothing'"),
        (in_phase({"clip": "jackpot", "on": "nowhere"}), ("steps", 0), "no stage layer"),
        (in_phase({"clip": "jackpot", "at": "'nowhere'"}), ("steps", 0), "no stage layer"),
        (in_phase({"phase": "inner"}), ("steps", 0), "inside the phase own"),
        (in_phase({"wait_for": "press"}), ("steps", 0), "second wager"),
    ],
)
def test_a_wrong_step_is_named_where_a_round_would_fail(step, way, words):
    project = with_step(step)
    (found,) = mistakes(project)
    assert (found.path, words in found.cause) == ((*ROUND, 2, *way), True), found
    assert [each.path for each in played("no-win", project).faults] == [found.path]


def test_an_unknown_caption_is_named():
    (found,) = mistakes(with_step({"set": {"message": "caption('round_wim')"}}))
    assert "no caption 'round_wim'; did you mean 'round_win'?" in found.cause


def test_a_clip_that_would_show_its_sample_is_named():
    (found,) = mistakes(with_step(in_phase({"clip": "jackpot", "given": {"name": 1}})))
    assert "no parameter 'name'; it still needs jackpot" in found.cause
    (found,) = mistakes(with_step(in_phase({"clip": "flying_prize"})))
    assert "not given prize" in found.cause


def test_calls_are_followed():
    project = with_step({"call": "one"}, one=[{"call": "two"}], two=[{"call": "one"}])
    assert [each.cause.split(",")[:2] for each in mistakes(project)] == [
        ["one calls itself", " by way of two"],
        ["two calls itself", " by way of one"],
    ]
    assert not mistakes(with_step(in_phase({"call": "pause"}), pause=[{"wait": "rest_ms"}]))
    (found,) = mistakes(with_step(in_phase({"call": "rest"}), rest=[{"phase": "rest"}]))
    assert found.path == ("flow", "routines", "rest", "steps", 0)


def test_what_is_switched_off_or_dropped_is_no_mistake():
    assert not mistakes(with_step({"when": "module.gone", "call": "gone"}))
    assert not mistakes(edited(sample("slot"), {("modules", "cascade", "on"): False}))
