"""The lengths that are worked out from the timing table, against rounds that are really played."""

import random
from dataclasses import replace
from itertools import islice

import pytest

from studio.base.time import from_ms, to_ms
from studio.play.lengths.phase_length import phase_lengths
from studio.play.round_file import open_round_file
from studio.project.edits import edited
from studio.project.settings import TEMPLATES
from tests.outside import shared
from tests.own_flows import ROUND, coin_toss, renamed, with_a_pick
from tests.samples import played, sample
from tests.studio.flow.paying import paying

OPTIONS = {"normal": {}, "fast": {"fast": True}, "portrait": {"orientation": "portrait"}}


@pytest.mark.parametrize(
    ("bets", "ms", "when"),
    [
        (15, 3950, "at exactly 15× the bet"),
        (20, 6000, "above 15× the bet"),
        (30, 6450, "at exactly 30×"),
        (35, 8500, "above 30×"),
        (55, 11000, "above 50×"),
        (120, 13500, "above 100×"),
    ],
)
def test_a_big_win_lasts_as_its_tier_says_with_no_scenario_to_show_it(bets, ms, when):
    phase = played(paying(bets), sample("slot")).find_phase("big_win")
    assert phase.end - phase.start == from_ms(ms)
    assert f"{ms} ms {when}" in phase_lengths(replace(sample("slot"), scenarios={}))["big_win"].lines()


def retimed(template, seed):
    project, chance, changes = sample(template), random.Random(seed), {}
    for name, timing in project.timing.phases.items():
        for key in timing.durations:
            changes["timing", "phases", name, "durations", key] = chance.randrange(50, 1500)
        if chance.random() < 0.3:
            changes["timing", "phases", name, "loop"] = chance.choice(["loop", "until signal"])
    for name in project.vocabulary.popups:
        changes["timing", "phases", project.vocabulary.popups[name].phases[-1], "dismiss"] = chance.choice(
            ["timeout", "press"]
        )
    return edited(project, changes)


def counted(phase, reels):
    """How often the part that is added comes, by the phase's own marks."""
    marks = {name: len(times) for name, times in phase.marks.items()}
    if phase.name == "spin_start":
        return reels - 1
    return marks["reel_land"] - 1 if "reel_land" in marks else marks.get("each_win", marks.get("prize", 0))


def lasts_as_said(phase, cases, reels=5):
    if cases[0].when.startswith("at the least"):
        return cases[0].ticks <= phase.end - phase.start <= cases[1].ticks
    added = sum(each.ticks * counted(phase, reels) for each in cases if each.added)
    return phase.end - phase.start - added in ([each.ticks for each in cases if not each.added] or [0])


@pytest.mark.parametrize("game", ["cluster", "expwilds", "lines", "scatter", "ways"])
def test_real_rounds_last_as_is_said(game):
    project = sample("slot")
    file = open_round_file(shared(f"rounds/slot/{game}/books_base.jsonl.zst"), project.settings, None)
    lengths = phase_lengths(project)
    for entry in islice(file.entries(), 60):
        scenario = file.scenario(entry)
        for phase in played(scenario, project).phases:
            if cases := lengths[phase.name].normal.cases:
                assert lasts_as_said(phase, cases, len(scenario.round.spin.board)), (entry.id, phase.path)


@pytest.mark.parametrize("template", TEMPLATES)
@pytest.mark.parametrize("seed", range(4))
def test_every_phase_of_every_scenario_lasts_as_is_said(template, seed):
    project = retimed(template, seed) if seed else sample(template)
    lengths, seen = phase_lengths(project), set()
    for variant, options in OPTIONS.items():
        for scenario in project.scenarios:
            for phase in played(scenario, project, **options).phases:
                length = lengths[phase.name]
                if not (cases := getattr(length, variant).cases):
                    continue
                assert lasts_as_said(phase, cases), phase.path
                seen.add(phase.name)
                for mark in phase.marks if variant == "normal" else ():
                    if (fixed := length.fixed_time(mark)) is not None:
                        assert [each.time - phase.start for each in phase.marks[mark]] == [fixed]
    assert lengths.keys() - seen <= {"ready", "waiting", "betting", "recovery", "placeholder", "returned"}


def test_the_words_follow_the_tiers_the_table_and_the_popups_dismissal():
    changes = {
        ("settings", "big_win", "tiers", "big", "bets"): 12.5,
        ("timing", "phases", "big_win", "durations", "tier_ms"): 400,
        ("timing", "phases", "jackpot", "dismiss"): "press",
    }
    lengths = phase_lengths(edited(sample("slot"), changes))
    assert lengths["big_win"].lines()[:2] == ["3900 ms from 12.5× the bet", "4300 ms from 30×"]
    assert lengths["jackpot"].lines() == ["2600 ms, then until the player presses"]


def lengths_with(*steps, **durations):
    """Of a phase with these steps, and how long it lasts when the coin shows heads and tails."""
    project = edited(coin_toss(), {(*ROUND, 2): {"phase": "own", "steps": [*steps]}})
    project = edited(
        project, {("timing", "phases", "own", "durations", key): ms for key, ms in durations.items()}
    )
    phases = (played(name, project).find_phase("own") for name in ("heads", "tails"))
    return phase_lengths(project)["own"], [to_ms(each.end - each.start) for each in phases]


def test_each_way_through_a_phase_is_a_case():
    length, lasted = lengths_with(
        {"wait": "first_ms"},
        {"about": "it pays", "when": "payout", "wait": "2 * more_ms"},
        {"when": "payout", "wait": 5},
        {"mark": "done"},
        first_ms=300,
        more_ms=100,
    )
    assert (length.lines(), lasted) == (["505 ms if it pays", "300 ms otherwise"], [505, 300])
    assert length.moves("done")


def test_a_list_of_the_rounds_adds_its_steps_and_a_known_one_is_counted():
    assert phase_lengths(with_a_pick())["pick"].lines() == ["500 ms", "plus 500 ms for each pick"]
    length, lasted = lengths_with({"each": "range(3)", "steps": [{"wait": 40}]}, {"mark": "done"})
    assert (length.lines(), lasted, length.fixed_time("done")) == (["120 ms"], [120, 120], from_ms(120))


def test_staggered_clips_last_as_one_and_a_stagger_for_each_other():
    clip = {"clip": "jackpot", "length": 700}
    length, lasted = lengths_with({"each": "range(payout // 50 + 1)", "stagger": 30, "steps": [clip]})
    assert length.lines() == ["700 ms for one item", "plus 30 ms for each further item"]
    assert lasted == [820, 700]


def test_a_length_that_the_round_gives_is_timed_in_the_scenarios():
    length, lasted = lengths_with({"wait": "payout + 10"})
    assert (length.lines(), lasted) == (["10 ms in tails", "210 ms in heads"], [210, 10])
    bare = edited(coin_toss(), {(*ROUND, 2): {"phase": "own", "steps": [{"wait": "payout"}]}})
    assert phase_lengths(replace(bare, scenarios={}))["own"].lines() == ["as the round decides"]


def test_a_renamed_phase_keeps_its_lengths():
    names = {"big_win": "fanfare", "reel_stop": "halt", "spin_start": "go"}
    before, after = phase_lengths(sample("slot")), phase_lengths(renamed("slot", **names))
    assert {names.get(name, name): each for name, each in before.items()} == after


def test_a_placeholder_lasts_as_is_said():
    project = with_a_pick(presented=False)
    phase = played("picks", project).find_phase("placeholder")
    assert lasts_as_said(phase, phase_lengths(project)["placeholder"].normal.cases)


def test_reels_that_drop_in_last_as_is_said():
    project = edited(sample("slot"), {("flow", "parts", "reels", "motion", "style"): "drop_in"})
    lengths = phase_lengths(project)
    for phase in played("combined", project).phases:
        assert phase.name == "ready" or lasts_as_said(phase, lengths[phase.name].normal.cases), phase.path
