"""Whatever is done to a flow, it draws, takes one wager and ends on the server's amounts."""

import random
from copy import deepcopy
from dataclasses import replace

import pytest

from studio.base.errors import InputError
from studio.base.time import MS
from studio.flow.build import TimelineCache, build_timeline
from studio.flow.trace import trace
from studio.project.edits import edited
from studio.project.flow.steps import expressions_of
from studio.project.settings import TEMPLATES
from studio.timeline.log import Drop, Skip, Switch, Switches
from tests.samples import sample, take_of

ODD = [
    "null",
    "-1",
    "1e15",
    "[]",
    "[[0, 0], [99, 0]]",
    "'x'",
    "round",
    "reels.board",
    "[round]",
    "0.5",
    "event",
]


def wrecked(project, chance):
    """With a few steps dropped, copied from elsewhere, or given other expressions."""
    files = {path: file.model_dump(mode="json") for path, file in project.outline.files.items()}
    every = [*project.outline.steps()]
    texts = [text for _, step in every for _, text in expressions_of(step)]

    def holder(path):
        file = path[: 2 if path[0] == "modules" else 1]
        found = files[file]
        for key in path[len(file) : -1]:
            found = found[key]
        return found

    for path, step in sorted(chance.sample(every, chance.randint(1, 8)), key=lambda each: -every.index(each)):
        steps, ways, other = holder(path), [*expressions_of(step)], chance.choice(every)[1]
        if (kind := chance.random()) < 0.25:
            del steps[path[-1]]
        elif kind < 0.55 or not ways:
            moved = deepcopy(other.model_dump(mode="json"))
            moved |= {"stays": chance.choice(["no", "phase", "round"])} if "clip" in moved else {}
            steps.insert(
                path[-1], {"each": "[1, 2]", "stagger": 90, "steps": [moved]} if kind < 0.35 else moved
            )
        else:
            way = (*path, *chance.choice(ways)[0])
            holder(way)[way[-1]] = chance.choice(chance.choice([ODD, texts]))
    return edited(replace(project, timing=project.timing.model_copy(update={"cues": ()})), files)


def upset(take, chance, end):
    times = [chance.randrange(max(end, 1)) for _ in range(6)]
    entries = [Skip(at=times[0]), Skip(at=times[1]), Skip(at=times[2]), Drop(at=times[3]), Drop(at=times[4])]
    return take.with_entries(*chance.sample([*entries, Switch(at=times[5], switches=Switches(fast=True))], 3))


def ending(timeline):
    found = trace(timeline, "1")["final"]
    return found["win"], found["balance"], found["wagers"]


@pytest.mark.parametrize("template", TEMPLATES)
@pytest.mark.parametrize("seed", range(30))
def test_a_wrecked_flow_plays_and_pays_the_same_through_skips_and_reconnections(template, seed):
    chance, whole = random.Random(seed), sample(template)
    project = wrecked(whole, chance)
    for name in chance.sample(sorted(whole.scenarios), 3):
        take = take_of(whole, name, delay_ms=700)
        calm, expected = build_timeline(project, take), ending(build_timeline(whole, take))
        disturbed = build_timeline(project, upset(take, chance, calm.end))
        assert ending(calm) == ending(disturbed) == expected
        assert trace(calm, "1")["final"] == trace(disturbed, "1")["final"]
        for timeline in (calm, disturbed):
            for phase in timeline.phases[:60]:
                assert timeline.frame(chance.randint(phase.start, phase.end))


@pytest.mark.parametrize("template", TEMPLATES)
@pytest.mark.parametrize("seed", range(8))
def test_a_retimed_round_is_as_one_that_is_laid_out_afresh(template, seed):
    chance, project, cache = random.Random(seed), sample(template), TimelineCache()
    take = take_of(project, chance.choice(sorted(project.scenarios)), delay_ms=chance.choice([0, 900]))
    take = upset(take, chance, 9000 * MS) if seed % 2 else take
    for _ in range(8):
        name = chance.choice([each.name for each in cache(project, take).phases])
        row = project.timing.phases[name]
        choices = [{("durations", key): chance.choice([0, 40, 777, 3000])} for key in row.durations]
        choices += [{("loop",): "loop"}, {("dismiss",): "press"}, {("skippable_after_ms",): 300}]
        try:
            project = edited(
                project, {("timing", "phases", name, *key): v for key, v in chance.choice(choices).items()}
            )
        except InputError:
            continue
        retimed, fresh = cache(project, take), build_timeline(project, take)
        assert trace(retimed, "1") == trace(fresh, "1")
        for time in (chance.randint(fresh.start, fresh.end) for _ in range(6)):
            assert retimed.frame(time) == fresh.frame(time) and retimed.step_at(time) == fresh.step_at(time)


def test_a_flow_that_branches_on_a_duration_follows_its_change():
    steps = [{"phase": "look", "steps": [{"wait": "look_ms"}, {"wait": 50, "when": "look_ms > 600"}]}]
    project, cache = (
        edited(sample("slot"), {("flow", "routines", "after_stop", "steps"): steps}),
        TimelineCache(),
    )
    take = take_of(project, "no-win")
    for ms, expected in ((500, 500), (700, 750), (100, 100)):
        project = edited(project, {("timing", "phases", "look", "durations", "look_ms"): ms})
        phase = cache(project, take).find_phase("look")
        assert phase.end - phase.start == expected * MS
