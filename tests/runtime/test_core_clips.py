"""Python and JavaScript play the same clips, node for node."""

import json
import os
import random
from dataclasses import replace
from pathlib import Path

import pytest

from studio.base.time import NEVER, from_ms, to_ms
from studio.flow.build import build_timeline
from studio.flow.lone_clip import lone_take
from studio.flow.parts.reels.stamps import Place, Stamps
from studio.flow.parts.reels.symbols import Actor, Moment, Rest
from studio.presets.clip_library import clip_library
from studio.project.edits import edited
from studio.project.preset_library import library
from studio.project.settings import ORIENTATIONS, TEMPLATES
from studio.project.symbols import STATES, VALUE_STATES
from studio.rounds.slot import Symbol
from studio.timeline.clips.run import Stage
from studio.timeline.log import Skip, Switches
from tests.clip_making import keys, with_clip
from tests.runtime.core import differences, expected_nodes, run_in_node, show_of, uneven_steps
from tests.runtime.random_clips import write_odd_art
from tests.runtime.random_timing import random_timed_clip
from tests.samples import sample

SEEDS = int(os.environ.get("WINSTAGE_TIMED_CLIPS", 20))
RECORDED = json.loads(Path(__file__).with_name("recorded_cases.json").read_bytes())
PLAY = """async ({ file, clip, parameters, seed, moments, ...options }) => {
  const { show, seen, step } = await open(options, file);
  const marks = [];
  const run = show.play(clip, parameters, { seed }).on('*', ({ mark }) => marks.push(mark));
  const frames = moments.map(({ steps, skips }) => {
    const nodes = step(...steps);
    return skips ? (run.skip(), step(0)) : nodes;
  });
  step(1e6);
  return { frames, marks, sounds: seen.sounds, logged: seen.logged, done: await run.done };
}"""


def played(project, clip, chance, times=None, skips=False, arguments=None, **options):
    """The input of `PLAY`, and what it should give: all that `capture --clip` would show and sound."""
    options = {"orientation": "landscape", "fast": False, "seed": 48} | options
    parameters = {key: each.sample for key, each in project.clips[clip].parameters.items()} | (
        arguments or {}
    )
    changes = options | {"switches": Switches(fast=options["fast"])}
    take = lone_take(clip, parameters).model_copy(update=changes)
    run = (timeline := build_timeline(project, take)).clips[0].run
    if times is None:
        on_the_dot = chance.randrange(0, int(to_ms(run.length)) + 1, 50)
        times = sorted({0, on_the_dot, *(round(chance.uniform(0, to_ms(run.length)), 2) for _ in range(4))})
    skip = times[len(times) // 2] if skips else None
    if skips:
        timeline = build_timeline(project, take.model_copy(update={"log": (Skip(at=from_ms(skip)),)}))
    moments = [
        {"steps": uneven_steps(chance, ms - before), "skips": ms == skip}
        for before, ms in zip([0, *times], times, strict=False)
    ]
    expected = {
        "frames": [expected_nodes(timeline.frame(from_ms(ms)), project) for ms in times],
        "logged": [],
    }
    return {"clip": clip, "parameters": parameters, "moments": moments} | options, expected, timeline


def faults(case, expected, timeline, found):
    yield from differences(expected, found, f"{case['clip']} {case['orientation']}")
    marks = timeline.clips[0].run.marks
    comings = {name: iter(times) for name, times in marks.items()}
    assert sorted(found["marks"]) == sorted(name for name, times in marks.items() for _ in times), case
    times = [next(comings[name]) for name in found["marks"]]
    assert times == sorted(times), case
    if not any(moment["skips"] for moment in case["moments"]):
        sounds = [
            (round(to_ms(cue.start), 3), cue.key, cue.gain, cue.loop, cue.stop < NEVER)
            for cue in timeline.sounds
        ]
        heard = [
            (round(each["ms"], 3), each["key"], each["gain"], each["loop"], bool(each["stops"]))
            for each in found["sounds"]
        ]
        assert sorted(heard) == sorted(sounds), case


def assert_alike(folder, project, trials):
    results = run_in_node(folder, project, PLAY, [case for case, *_ in trials])
    found = [next(faults(*trial, result), None) for trial, result in zip(trials, results, strict=True)]
    assert not any(found), "\n".join(filter(None, found))
    assert sum(len(frame) for result in results for frame in result["frames"]) > len(trials)


def with_all_that_random_clips_use(folder):
    (folder / "art").mkdir()
    project = edited(sample("slot"), write_odd_art(folder))
    presets = {
        name: each.preset for name, each in library().items() if each.preset.texture in project.assets.assets
    }
    return replace(project, presets={**presets, **project.presets})


@pytest.mark.parametrize("template", TEMPLATES)
def test_the_templates_clips(template, tmp_path):
    project, chance = sample(template), random.Random(1)
    trials = [
        played(project, clip, chance, orientation=side) for clip in project.clips for side in ORIENTATIONS
    ]
    assert_alike(tmp_path, project, trials)


def test_the_librarys_clips(site, tmp_path):
    project, chance = site.studios["slot"].project, random.Random(2)
    names = [name for name in project.clips if name not in sample("slot").clips]
    assert len(names) >= len(clip_library())
    assert_alike(
        tmp_path,
        project,
        [played(project, clip, chance, orientation=side) for clip in names for side in ORIENTATIONS],
    )


def test_random_clips(tmp_path):
    project, chance = with_all_that_random_clips_use(tmp_path), random.Random(3)
    clips = {f"fx{seed}": random_timed_clip(seed, [*project.presets]) for seed in range(SEEDS)}
    project = edited(project, {("clips", name): clip for name, clip in clips.items()})
    trials = [
        played(
            project,
            clip,
            chance,
            skips=chance.random() < 0.3,
            fast=chance.random() < 0.3,
            orientation=side,
            seed=chance.getrandbits(32),
        )
        for clip in clips
        for side in ORIENTATIONS
    ]
    assert_alike(tmp_path, project, trials)


def test_both_sides_give_the_recorded_values(tmp_path):
    shows, cases, studios = {}, [], []
    for number, each in enumerate(RECORDED):
        project = edited(
            with_clip(each["clip"], "slot"), {("settings", "currency"): each.get("currency", {})}
        )
        shows[file := f"{number}.json"] = show_of(project)
        case, studio, _ = played(project, "fx", random.Random(4), each["ms"], **each.get("options", {}))
        cases.append(case | {"file": file})
        studios.append(studio)
    for each, *sides in zip(RECORDED, studios, run_in_node(tmp_path, shows, PLAY, cases), strict=True):
        for side in sides:
            frames = [
                {node["id"].rpartition(".")[2]: node | node["content"] for node in frame}
                for frame in side["frames"]
            ]
            found = {
                name: [frame[name.split(".")[0]][name.split(".")[1]] for frame in frames]
                for name in each["values"]
            }
            assert [*differences(each["values"], found, each["about"])] == []


def test_symbols_in_every_state(tmp_path):
    swell = {
        "layers": {"body": {"picture": {"asset": "symbols", "frame": "{symbol}", "width": 99, "height": 99}}}
    }
    swell["parameters"] = {"symbol": {"type": "symbol", "sample": "H1"}}
    swell["tracks"] = {"body.angle": keys((0, 0), (900, 40)), "body.scale": keys((0, 1), (900, 2))}
    rows = [
        {"multiplier": 3, "or_more": True, "frame": "H2"},
        {"symbol": "H1", "multiplier": 4, "frame": "H3", "clips": {"win": "fx", "dim": None}},
        {"prize": 2.5, "frame": "H4", "clips": {"idle": "fx"}},
        {"jackpot": "mini", "frame": "L1"},
    ]
    project = edited(with_clip(swell, "slot"), {("symbols", "rows"): rows})
    stage, cases, expected = Stage.of(project, "landscape"), [], []
    at, chance = stage.spots["symbols"].moved(30, -70), random.Random(5)
    for value in ({}, {"multiplier": 4}, {"multiplier": 7}, {"prize": 250}, {"jackpot": "Mini"}):
        for state in (each for each in STATES if each not in VALUE_STATES):
            name, ms = chance.choice(["H1", "H1", "WILD"]), chance.randrange(800)
            actor = Actor(Stamps(stage, 48), project, Symbol(name=name, **value), 100, (130, 120))
            moment = Moment(from_ms(ms), from_ms(ms), from_ms(800), Rest())
            nodes = sorted(actor.nodes(moment, state, None, Place("", 30, -70)), key=lambda node: node.depth)
            shown = expected_nodes(
                [node for node in nodes if "blank" not in node.id and node.alpha > 0], project
            )
            for node in shown:
                del node["id"]
                node["content"].pop("seed", None)
            options = value | {"bet": 100, "size": 120, "width": 130, "ms": 800, "place": [at.x, at.y]}
            cases.append([name, state, options, ms])
            expected.append(shown)
    script = """async (cases) => {
      const { show, step } = await open();
      return cases.map(([name, state, options, ms]) => {
        const [run, nodes] = [show.symbol(name, state, options), step(ms)];
        run.stop();
        return nodes;
      });
    }"""
    assert [*differences(expected, run_in_node(tmp_path, project, script, [cases])[0])] == []
