"""An effect whose end depends on the round ends when the game says so, and at no fixed time."""

from dataclasses import replace

import pytest

from studio.art.sheets import read_sheet
from studio.base.time import frame_at, frame_start, to_ms
from studio.exchange.export import export_preset
from studio.exchange.plays import plays_of
from studio.project.changes.emitters import add_emitter
from studio.project.edits import edited
from studio.project.preset_library import library
from studio.timeline.nodes import Particles
from studio.timeline.simulate import simulate
from tests.phaser.browser import PACKAGES, run_in_phaser
from tests.phaser.exported import LOAD, texture_of
from tests.samples import played, sample
from tests.studio.flow.paying import paying

FOUNTAIN = library()["fountain"]
PLAY = f"""async (job) => {{ {LOAD}
  reseed(job.seed);
  const handle = module.play(scene), alive = [];
  for (let frame = 0; frame <= job.frames; frame++) {{
    if (frame) scene.sys.step(0, 1000 / 60);
    if (frame === job.signalFrame) handle.signal('big_win.end', job.inMs);
    alive.push(handle.emitter?.alive.length ?? 0);
  }}
  return {{ alive, gone: handle.emitter === null }};
}}"""


def with_fountain(phase, template="slot"):
    project = edited(sample(template), {("presets", "fountain"): FOUNTAIN.preset})
    return edited(project, add_emitter(project, "fountain", "fountain", phase))


@pytest.mark.parametrize(
    ("template", "phase", "stop_ms"),
    [
        *(("slot", each, None) for each in ("big_win", "line_win", "total_win", "reel_stop", "modifier")),
        *(("slot", each, None) for each in ("hold_count", "respin", "bonus_outro", "spin_loop", "ready")),
        *(("cards", each, None) for each in ("hole", "flop", "betting")),
        ("slot", "bonus_intro", 2200),
        ("slot", "anticipation", 1560),
        ("cards", "win", 5000),
    ],
)
def test_a_stop_has_a_time_only_if_every_round_has_the_same(template, phase, stop_ms):
    project = with_fountain(phase, template)
    for scenarios in ({}, project.scenarios, *({name: each} for name, each in project.scenarios.items())):
        (play,) = plays_of(replace(project, scenarios=scenarios), "fountain")
        assert play.ends.get("stop") == stop_ms
        assert play.ends_after_signal[f"{phase}.end"]["stop"] == 0


def test_a_popup_that_waits_for_a_press_has_no_fixed_end():
    project = edited(sample(), {("timing", "phases", "win", "dismiss"): "press"})
    (play,) = plays_of(project, "coin_spill")
    assert (play.ends, play.ends_after_signal) == ({"stop": 2000}, {"win.end": {"hide": 0}})


def big_win(project, bets, ahead):
    """The counts that the studio shows, and the job that plays the same in Phaser."""
    timeline = played(paying(bets), project)
    phase, (cue,) = (
        timeline.find_phase("big_win"),
        [each for each in timeline.emitters if each.name == "fountain"],
    )
    frames, alive, simulation = frame_at(cue.hide - cue.start, 60) + 5, [], None
    for frame in range(frames + 1):
        nodes = [
            each for each in timeline.frame(phase.start + frame_start(frame, 60)) if each.layer == "fountain"
        ]
        if nodes and isinstance(particles := nodes[0].content, Particles):
            simulation = simulation or simulate(nodes[0], particles, read_sheet(FOUNTAIN.texture_file))
        alive.append(len(simulation.at(nodes[0].content.step)) if nodes else 0)
    length = phase.end - phase.start
    job = {"source": export_preset(project, "fountain", "js"), "seed": cue.seed, "frames": frames}
    job |= {"signalFrame": 0, "inMs": to_ms(length)} if ahead else {"signalFrame": frame_at(length, 60)}
    return alive, job | texture_of(FOUNTAIN.texture_file)


@pytest.mark.parametrize("package", PACKAGES)
def test_in_phaser_it_stops_with_the_big_win_of_each_tier(package):
    project = with_fountain("big_win")
    early = edited(project, {("timing", "cues", len(project.timing.cues) - 2, "offset_ms"): -1000})
    rounds = [big_win(project, 20, False), big_win(project, 120, False), big_win(early, 15, True)]
    results = run_in_phaser(PLAY, [job for _, job in rounds], package=package)
    for (alive, _), result in zip(rounds, results, strict=True):
        assert max(alive) > 10
        assert result == {"alive": alive, "gone": True}
