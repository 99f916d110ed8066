"""The exported JavaScript in real Phaser, against what the studio's own timeline shows."""

import numpy as np
import pytest

from studio.art.sheets import read_sheet
from studio.base.time import frame_start, from_ms
from studio.exchange.export import export_preset
from studio.project.edits import edited
from studio.project.preset_library import library
from studio.timeline.nodes import Particles
from studio.timeline.simulate import simulate
from tests.phaser.browser import PACKAGES, run_in_phaser
from tests.phaser.compare import difference
from tests.phaser.exported import AWKWARD_TEXT, LOAD, playing, texture_of
from tests.phaser.random_presets import random_preset
from tests.samples import played, sample

PLAY = f"""async (job) => {{ {LOAD}
  const listeners = () => scene.events.listenerCount('preupdate') + scene.events.listenerCount('shutdown');
  const before = listeners();
  reseed(job.seed);
  const handle = module.play(scene, {{ orientation: job.orientation }});
  const result = {{ alive: [], samples: [] }};
  for (let frame = 0; frame <= job.frames; frame++) {{
    // Without drawing, but for the sort that drawing does.
    if (frame) scene.sys.step(0, 1000 / job.rate);
    if (frame === job.skip) handle.skip();
    const emitter = handle.emitter;
    if (frame && emitter?.sortCallback) emitter.depthSort();
    result.alive.push(emitter?.visible ? emitter.alive.length : 0);
    if (emitter) result.place = [emitter.x, emitter.y, emitter.scaleX, emitter.depth];
    if (!job.sampled.includes(frame)) continue;
    result.samples.push({{ frame, particles: emitter ? rowsOf(emitter) : [] }});
  }}
  return {{ ...result, left: scene.children.length + listeners() - before }};
}}"""
SPILL = library()["f048_table"]


def with_rows(project, **changes):
    rows = {row.id: at for at, row in enumerate(project.timing.cues)}
    paths = {
        ("timing", "cues", rows[id], key): value for id, row in changes.items() for key, value in row.items()
    }
    return edited(project, paths)


def at_rate(rate, project):
    return edited(project, {("settings", "display_hz"): rate})


def cases():
    """Each one's project and atlas, and how it is played."""
    for name, entry in library().items():
        yield name, playing(entry.preset), entry.texture_file, {}
    spill, atlas = playing(SPILL.preset), SPILL.texture_file
    for rate in (24, 30, 50, 75, 120, 144):
        yield f"{rate} Hz", at_rate(rate, spill), atlas, {}
    late = with_rows(spill, coins_start={"offset_ms": 310}, coins_stop={"offset_ms": 1015})
    yield "cues between frames", at_rate(30, late), atlas, {}
    yield "portrait", spill, atlas, {"orientation": "portrait"}
    yield "skipped", spill, atlas, {"skip_ms": 1500}
    rings = with_rows(spill, coins_start={"on_skip": "ring_out"}, coins_hide={"offset_ms": 1000})
    yield "rings out after a skip", rings, atlas, {"skip_ms": 1500}
    named = edited(
        spill, {("presets", "coin_spill", "about"): AWKWARD_TEXT, ("settings", "name"): AWKWARD_TEXT}
    )
    yield "awkward text", named, atlas, {}
    scaled = edited(
        sample(), {("layout", "layers", "coin_spill", "landscape"): {"x": -240, "y": -60, "scale": 0.8}}
    )
    for seed in range(25):
        yield f"random {seed}", playing(random_preset(seed), scaled), atlas, {}


def in_the_studio(project, atlas, orientation="landscape", skip_ms=None):
    win = played(project=project, orientation=orientation).find_phase("win").start
    skips = [] if skip_ms is None else [win / from_ms(1) + skip_ms]
    timeline = played(project=project, orientation=orientation, skips_ms=skips)
    rate, sheet = project.settings.display_hz, read_sheet(atlas)
    frames, names = round(6.2 * rate), list(sheet.frames)
    sampled = sorted({0, 1, 2, *range(5, frames, rate // 2), 2 * rate + 1})
    shown, simulation = {"alive": [], "samples": []}, None
    for frame in range(frames + 1):
        nodes = timeline.frame(win + frame_start(frame, rate))
        rows, count = [], 0
        for node in (
            node for node in nodes if isinstance(node.content, Particles) and node.layer == "coin_spill"
        ):
            simulation = simulation or simulate(node, node.content, sheet)
            state, seed = simulation.at(node.content.step), node.content.seed
            count, shown["place"] = len(state), [node.x, node.y, node.zoom, node.depth]
            if frame in sampled:
                numbers = (
                    state.x,
                    state.y,
                    state.scale_x,
                    state.scale_y,
                    state.angle,
                    state.alpha,
                    state.tint,
                )
                rows = [[*row, names[at]] for row, at in zip(np.transpose(numbers), state.frame, strict=True)]
        shown["alive"].append(count)
        if frame in sampled:
            shown["samples"].append({"frame": frame, "particles": rows})
    job = {"source": export_preset(project, "coin_spill", "js"), "seed": seed, "rate": rate, "frames": frames}
    job |= {"sampled": sampled, "orientation": orientation, "skip": skip_ms and skip_ms * rate // 1000}
    return shown, job | texture_of(atlas)


@pytest.fixture(scope="module")
def studio_side():
    return {name: in_the_studio(project, atlas, **options) for name, project, atlas, options in cases()}


@pytest.mark.parametrize("package", PACKAGES)
def test_exported_code_gives_the_particles_that_the_timeline_shows(studio_side, package):
    results = run_in_phaser(PLAY, [job for _, job in studio_side.values()], package=package)
    faults = {}
    for (name, (ours, _)), theirs in zip(studio_side.items(), results, strict=True):
        assert name.startswith("random") or max(theirs["alive"]) > 10, name
        assert (theirs["place"], theirs["left"]) == (ours["place"], 0), name
        faults[name] = difference(ours, theirs)
    assert {name: fault for name, fault in faults.items() if fault} == {}


def test_a_new_start_replaces_the_last_emitter_and_a_shutdown_ends_it():
    script = f"""async (job) => {{ {LOAD}
      const [first, second] = [module.play(scene), module.play(scene)];
      const running = [first.emitter, second.emitter].map(Boolean);
      scene.sys.shutdown();
      return [...running, Boolean(second.emitter)];
    }}"""
    job = {"source": export_preset(sample(), "coin_spill", "js")} | texture_of(SPILL.texture_file)
    assert run_in_phaser(script, [job]) == [[False, True, False]]
