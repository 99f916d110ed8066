"""A game that signals a round's anchors gets the emitters, clips and sounds that the studio has."""

import os
import random

from studio.base.time import from_ms, to_ms
from studio.project.cue_terms import RETURN_WORDS
from studio.project.edits import edited
from tests.clip_making import BOX, keys, with_clip
from tests.markets import sample_in
from tests.runtime.core import differences, expected_nodes, run_in_node, show_of
from tests.samples import played, sample

SEEDS = int(os.environ.get("WINSTAGE_RANDOM_CUES", 12))
SIGNAL = """async ({ file, orientation, events }) => {
  const { show, seen, step } = await open({ orientation }, file);
  const frames = [];
  for (const [ms, what, ...given] of events) {
    const nodes = step(ms - seen.ms);
    if (what === 'look') frames.push(nodes);
    else show[what](...given);
  }
  return { frames, sounds: seen.sounds, logged: seen.logged };
}"""
SWELL = {
    "parameters": {"amount": {"type": "money", "sample": 1}},
    "sections": [
        {"name": "enter", "ms": 301},
        {"name": "hold", "ms": 403, "fill": "loop"},
        {"name": "leave", "ms": 207},
    ],
    "skip_to": "leave",
    "marks": {"beat": 411},
    "layers": {"box": BOX, "sum": {"text": {"words": "{amount}"}}},
    "tracks": {"box.x": keys((0, 0), (911, 300))},
}
NUDGE = {
    "sections": [{"name": "main", "ms": 613}],
    "layers": {"it": {"drives": ""}},
    "tracks": {"it.x": keys((0, None), (613, 40)), "it.angle": keys((0, 5), (613, 20))},
}


def with_random_rows(seed):
    chance, project = random.Random(seed), sample("slot")
    project = with_clip(NUDGE, name="nudge", project=with_clip(SWELL, "slot"))
    layers = {
        "holder": {"depth": 40, "holds_clips": True, "anchor": "focus"},
        "spray": {
            "depth": 41,
            "preset": next(iter(project.presets)),
            "anchor": "holder",
            "fly_to": "balance",
        },
    }
    anchors = ["reel_stop.start", "reel_stop.reel_land", "reel_stop.end", "line_win.start", "big_win.count"]
    choices = [
        *({"action": f"{verb}_emitter", "target": "spray"} for verb in ("start", "start", "stop", "hide")),
        *({"action": f"{verb}_sound", "target": "tier_up"} for verb in ("play", "loop", "stop")),
        *({"action": f"{verb}_clip", "target": "holder", "clip": "fx"} for verb in ("play", "play", "stop")),
        {"action": "play_clip", "target": "holder", "clip": "nudge"},
    ]
    rows = []
    for number in range(9):
        row = chance.choice(choices) | {"id": f"r{number}", "anchor": chance.choice(anchors)}
        rules = ["cut", "ring_out", *(("play_once", "play_each") if row["action"] == "play_sound" else ())]
        row |= {"offset_ms": chance.choice([0, -57, 131, 733]) + number, "on_skip": chance.choice(rules)}
        row["when"] = chance.choice([{}, {}, {}, {"orientation": "portrait"}])
        if row["anchor"].startswith(("line", "big")) and chance.random() < 0.3:
            row["when"] = {"tiers": chance.sample(project.win_tiers, 3)}
        rows.append(row)
        anchors.append(f"cue.{row['id']}")
        if (row["action"], row.get("clip")) == ("play_clip", "fx") and not row["anchor"].startswith("cue"):
            marked = {
                "id": f"m{number}",
                "anchor": f"cue.r{number}.{chance.choice(['beat', 'leave', 'end'])}",
            }
            rows.append(chance.choice(choices[:7]) | marked | {"offset_ms": chance.choice([-31, 0, 89])})
    edits = {("layout", "layers", name): layer for name, layer in layers.items()}
    return edited(project, edits | {("timing", "cues"): rows})


def trial(project, scenario, chance, **options):
    """The game's calls, the studio's frames with nothing of the flow's, and the rows' sounds."""
    timeline, events = played(scenario, project, seed=7, **options), []
    for phase in (each for each in timeline.phases if each.start >= timeline.wagers[0]):
        given = {"seed": 7, "path": phase.path, "place": phase.focus, "tier": phase.tier} | dict(
            phase.amounts
        )
        given["atOrBelowStake"] = phase.at_or_below_stake
        given = {key: value for key, value in given.items() if value is not None}
        marks = [(mark, name) for name, own in phase.marks.items() for mark in own]
        for mark, name in sorted(marks, key=lambda each: (each[0].known_at, each[1] == "end")):
            if name == "end" and phase.skipped_at is not None:
                events += [(phase.skipped_at, "skip"), (phase.end, "signal", f"{phase.name}.end", given)]
            else:
                notice = {"inMs": to_ms(mark.time - mark.known_at)}
                events.append((mark.known_at, "signal", f"{phase.name}.{name}", given | notice))
    start = timeline.wagers[0]
    looks = sorted(
        start + from_ms(chance.randrange(int(to_ms(timeline.end - start))) + 0.5) for _ in range(40)
    )
    events = sorted([*events, *((time, "look") for time in (*looks, timeline.end))], key=lambda each: each[0])
    frames = []
    for time in looks:
        nodes = [*timeline._clip_nodes(time), *timeline._emitter_nodes(time)]
        frames.append(
            expected_nodes(
                sorted((each for each in nodes if each.alpha > 0), key=lambda each: each.depth), project
            )
        )
    for node in (node for frame in frames for node in frame):
        del node["id"]
        node["content"].pop("stopStep", None)  # The studio knows of a stop before it comes.
    sounds = [*timeline.cues.heard.sounds, *(cue for each in timeline.clips for cue in each.sounds())]
    sounds = [
        (round(to_ms(cue.start - start), 3), cue.key, cue.loop, cue.stop <= timeline.end)
        for cue in sounds
        if start <= cue.start <= timeline.end
    ]
    calls = [(to_ms(time - start), *call) for time, *call in events]
    return {"orientation": timeline.take.orientation, "events": calls}, frames, sorted(sounds)


def assert_alike(folder, projects, trials):
    shows = {f"{number}.json": show_of(project) for number, project in enumerate(projects)}
    results = run_in_node(
        folder, shows, SIGNAL, [case | {"file": f"{number}.json"} for number, (case, *_) in trials]
    )
    faults = []
    for (number, (_, frames, sounds)), found in zip(trials, results, strict=True):
        heard = sorted(
            [round(each["ms"], 3), each["key"], each["loop"], bool(each["stops"])] for each in found["sounds"]
        )
        faults += [*differences([frames, sounds], [found["frames"][:-1], heard], str(number))][:1]
        assert not [line for line in found["logged"] if "some wins only" not in line]
    assert not faults, "\n".join(faults)
    assert sum(len(frame) for _, (_, frames, _) in trials for frame in frames) > len(trials)


def test_the_templates_rows(tmp_path):
    projects, chance = [sample("cards"), sample("slot")], random.Random(1)
    trials = [
        (number, trial(projects[number], scenario, chance, skips_ms=skips))
        for number, scenario in ((0, "win"), (1, "big-win"), (1, "anticipation-miss"), (1, "expanding-wild"))
        for skips in ((), (2345,))
    ]
    assert_alike(tmp_path, projects, trials)


def test_rows_for_a_return_with_and_without_a_market(tmp_path):
    sounds = dict(zip(RETURN_WORDS, ("tick", "tier_up", "line_win", "total_win"), strict=True))
    rows = [
        {
            "id": name,
            "anchor": "line_win.start",
            "action": "play_sound",
            "target": key,
            "when": {"returns": name},
        }
        for name, key in sounds.items()
    ]
    rows.append(
        {"id": "coins", "anchor": "cue.celebrated", "action": "start_emitter", "target": "coin_spill"}
    )
    projects = [edited(each, {("timing", "cues"): rows}) for each in (sample("slot"), sample_in("slot"))]
    trials = [
        (number, trial(projects[number], scenario, random.Random(3)))
        for number in range(2)
        for scenario in ("line-win", "small-return")
    ]
    assert [len(sounds) for _, (_, _, sounds) in trials] == [2, 2, 2, 2]
    assert_alike(tmp_path, projects, trials)


def test_random_rows(tmp_path):
    projects, chance = [with_random_rows(seed) for seed in range(SEEDS)], random.Random(2)
    trials = [
        (number, trial(project, "big-win", chance, skips_ms=skips, orientation=side))
        for number, project in enumerate(projects)
        for skips, side in (((), "landscape"), ((chance.randrange(900, 3500) + 0.25,), "portrait"))
    ]
    assert_alike(tmp_path, projects, trials)
